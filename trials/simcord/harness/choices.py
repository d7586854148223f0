"""What a member might type or choose: mostly what is asked for, and sometimes a slip."""

import json
import random
from collections.abc import Sequence
from typing import Any

from simcord import RoleHandle
from simcord.enums import ComponentType, OptionType

from . import Json
from .server import Server

NAMES = ("Coral", "Monsoon", "Lantern", "Kestrel")
# For the options and fields that a name would not do for, and that give no example.
FITTING = {
    "castlist": ("Active Castlist",),
    "category": ("Gender", "City"),
    "colour": ("#3498db", "green"),
    "emoji": ("🌊", "🔥"),
    "episode": ("1", "2"),
    "pronouns": ("she/her", "they/them"),
    "season": ("1",),
    "start": ("2040-03-01 20:00 -05:00",),
    "strength": ("4", "7.5"),
    "teams": ("Red, Blue",),
    "time": ("2h 30m",),
    "timezone": ("Europe/Madrid", "-5"),
    "turn": ("1h", "2d"),
}
SLIPS = (
    " ",
    "0",
    "-1",
    "@everyone",
    "**a_b** `c",
    "# <@1>",
    "若菜 👩‍👩‍👧",
    "שלום",
    "9" * 30,
    "ñ" * 4000,
)
SMALL_NUMBERS = 4
SELECTED_AT_MOST = 3


class Choices:
    def __init__(self, server: Server, rng: random.Random, slip_rate: float) -> None:
        self._server = server
        self._rng = rng
        self._slip_rate = slip_rate

    def for_command(self, options: list[Json]) -> dict[str, Any]:
        given = [it for it in options if it.get("required") or self._rng.random() < 0.3]
        return {option["name"]: self._for_option(option) for option in given}

    def for_form(self, fields: list[Json]) -> dict[str, Any]:
        given = [it for it in fields if it.get("required", True) or self._rng.random() < 0.6]
        return {field["custom_id"]: self.for_control(field) for field in given}

    def for_control(self, control: Json) -> Any:
        """`None` for a button."""
        match control["type"]:
            case ComponentType.BUTTON:
                return None
            case ComponentType.TEXT_INPUT:
                return self._text(control["custom_id"], control)
            case ComponentType.STRING_SELECT:
                return self._some([option["value"] for option in control["options"]], control)
            case ComponentType.USER_SELECT:
                return self._some(self._people(), control)
            case ComponentType.ROLE_SELECT:
                return self._some(self._roles(), control)
            case ComponentType.CHANNEL_SELECT:
                return [self._server.channel]
        raise NotImplementedError(f"no member knows how to use {control}")

    def _for_option(self, option: Json) -> Any:
        if option.get("choices"):
            return self._rng.choice(option["choices"])["value"]
        match option["type"]:
            case OptionType.STRING:
                return self._text(option["name"], option)
            case OptionType.INTEGER:
                least, most = (
                    option.get("min_value", -(2**53) + 1),
                    option.get("max_value", 2**53 - 1),
                )
                small = max(least, 1) + self._rng.randrange(SMALL_NUMBERS)
                return self._rng.choice((least, most)) if self._slips() else min(small, most)
            case OptionType.BOOLEAN:
                return self._rng.random() < 0.5
            case OptionType.USER:
                return self._rng.choice(self._people())
            case OptionType.ROLE:
                return self._rng.choice(self._roles())
            case OptionType.CHANNEL:
                return self._server.channel
            case OptionType.ATTACHMENT:
                return "playerData.json", b"\xff{" if self._slips() else self._castbot_file()
        raise NotImplementedError(f"no member knows how to give {option}")

    def _slips(self) -> bool:
        return self._rng.random() < self._slip_rate

    def _text(self, name: str, field: Json) -> str:
        example = [field["placeholder"]] if field.get("placeholder") else NAMES
        text = self._rng.choice(SLIPS if self._slips() else FITTING.get(name, example))
        return text[: field.get("max_length")]

    def _some(self, offered: Sequence[Any], select: Json) -> list[Any]:
        least, most = select.get("min_values", 1), min(select.get("max_values", 1), len(offered))
        if not self._slips():
            least = max(least, min(2, most))
            most = max(least, min(most, SELECTED_AT_MOST))
        return self._rng.sample(offered, self._rng.randint(least, most))

    def _people(self) -> Sequence[Any]:
        server = self._server
        return (
            [*server.members, server.host, server.guild.owner] if self._slips() else server.members
        )

    def _roles(self) -> list[RoleHandle]:
        """A slip offers @everyone, the hosts' role and the bot's too."""
        guild, slips = self._server.guild, self._slips()
        roles = self._server.state.roles.values()
        return [RoleHandle(guild._env, guild, it) for it in roles if slips or not it.permissions]

    def _castbot_file(self) -> bytes:
        tribes = {str(self._rng.choice(self._roles()).id): {"castlist": "default"}}
        return json.dumps({str(self._server.guild.id): {"players": {}, "tribes": tribes}}).encode()
