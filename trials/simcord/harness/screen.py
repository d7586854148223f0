"""What a member was shown, and its controls by the actions in their custom ids."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from simcord import MemberActor
from simcord.backend.models import Message
from simcord.components import walk_components
from simcord.enums import ComponentType
from simcord.results import InteractionResult

from . import Json

REFUSAL_RED = 0xED4245


def action_of(custom_id: str) -> str:
    """Leaves out the seal and every number: `sr:rot:g2aa:{"Do":[27,"Join"]}` is `rot.Do.Join`."""
    _, area, _, token = custom_id.split(":", 3)
    return ".".join([area, *_words(json.loads(token))])


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str) and not value.isdigit():
        yield value
    elif isinstance(value, dict):
        yield from _words([list(pair) for pair in value.items()])
    elif isinstance(value, list):
        for item in value:
            yield from _words(item)


@dataclass(frozen=True, eq=False)
class Screen:
    """A message as it was at one moment."""

    message: Message

    @property
    def text(self) -> str:
        parts = walk_components(self.message.components)
        texts = [it["content"] for it in parts if it["type"] == ComponentType.TEXT_DISPLAY]
        return "\n".join(texts) or self.message.content

    @property
    def controls(self) -> list[Json]:
        """Those that can be used."""
        parts = walk_components(self.message.components)
        return [it for it in parts if "custom_id" in it and not it.get("disabled")]

    @property
    def is_refusal(self) -> bool:
        accents = [it.get("accent_color") for it in self.message.components]
        return self.message.is_ephemeral and accents == [REFUSAL_RED] and not self.controls

    def pinged(self, members: list[MemberActor]) -> list[MemberActor]:
        return [it for it in members if it.id in self.message.ping_user_ids]

    def find(self, action: str) -> Json | None:
        """The first control whose action is `action`, or a case of it."""
        for control in self.controls:
            if f"{action_of(control['custom_id'])}.".startswith(f"{action}."):
                return control
        return None

    def control(self, action: str) -> Json:
        control = self.find(action)
        offered = [action_of(it["custom_id"]) for it in self.controls]
        assert control, f"{action} is not among {offered} in:\n{self.text}"
        return control


@dataclass(frozen=True, eq=False)
class Form:
    """A modal that is open."""

    opened: InteractionResult
    modal: Json

    @property
    def action(self) -> str:
        return action_of(self.modal["custom_id"])

    @property
    def fields(self) -> list[Json]:
        return [it for it in walk_components(self.modal["components"]) if "custom_id" in it]
