"""A Discord server whose members act, and wait for the bot's answer."""

import copy
import dataclasses
import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import discord
from simcord import ChannelHandle, InteractionResult, MemberActor, ResponseMessage, RoleHandle

from . import REPOSITORY, Json
from .screen import Form, Screen
from .world import World

NAMES = [
    "Amara",
    "Bastian",
    "Chloé",
    "Dev",
    "Elif",
    "Farid",
    "Greta",
    "Hugo",
    "Inés",
    "Jonah",
    "Kaito",
    "Lucía",
]


def _invited_permissions() -> int:
    """The bot is given what the manual's invitation asks for, and no more."""
    link = re.search(r"permissions=(\d+)", (REPOSITORY / "docs/discord.md").read_text("utf-8"))
    assert link, "docs/discord.md has no invitation link"
    return int(link[1])


class Server:
    """It begins with one channel, a host who is not its owner, and members with no roles."""

    def __init__(self, world: World, members: int) -> None:
        self.world = world
        self.forms: list[Form] = []
        self.guild = world.env.create_guild("Driftwood Cay")
        self.state = world.env.backend.get_guild(self.guild.id)
        for role in self.state.roles.values():
            if role.managed:
                role.permissions = _invited_permissions()
        self.channel = self.guild.create_text_channel("camp")
        crew = self.guild.create_role("Crew", permissions=discord.Permissions(manage_roles=True))
        self.host = self.add_member("Morgan", crew)
        self.members = [self.add_member(name) for name in NAMES[:members]]

    def add_member(self, name: str, *roles: RoleHandle) -> MemberActor:
        user = self.world.env.create_user(name.lower(), global_name=name)
        return self.guild.add_member(user, roles=roles)

    def roles(self, colours: dict[str, int]) -> list[RoleHandle]:
        return [self.guild.create_role(name, color=colour) for name, colour in colours.items()]

    def role(self, name: str) -> RoleHandle:
        """One that the bot made."""
        return self.guild.roles[name]

    def holders(self, role: RoleHandle) -> list[MemberActor]:
        present = self.state.members
        return [
            it for it in self.members if it.id in present and role.id in present[it.id].role_ids
        ]

    def posted(self, channel: ChannelHandle | None = None) -> list[Screen]:
        """What everyone sees in a channel now, oldest first."""
        messages = self.world.env.backend.messages[(channel or self.channel).id].values()
        return [Screen(message) for message in messages if not message.is_ephemeral]

    def now(self, screen: Screen) -> Screen:
        """The same message, with every edit since."""
        message = screen.message
        return Screen(self.world.env.backend.get_message(message.channel_id, message.id))

    def as_it_was(self, screen: Screen) -> Screen:
        """A screen that has since been replaced comes back, as if it had been opened twice."""
        backend, message = self.world.env.backend, screen.message
        if self.now(screen).message.components == message.components:
            return screen
        twin = dataclasses.replace(copy.deepcopy(message), id=backend.snowflake())
        backend.messages[twin.channel_id][twin.id] = twin
        return Screen(twin)

    async def post(
        self, what: str, fits: Callable[[Screen], object], after: Screen | None = None
    ) -> Screen:
        """Waits for a public message that fits, and gives the newest."""
        since = after.message.id if after else 0

        def newest() -> Screen | None:
            later = (it for it in reversed(self.posted()) if it.message.id > since)
            return next(filter(fits, later), None)

        return await self.world.progress.until(f"a message with {what}", newest)

    async def post_with(self, action: str, after: Screen | None = None) -> Screen:
        return await self.post(action, lambda screen: screen.find(action), after)

    async def answer(self, acting: Awaitable[InteractionResult]) -> Screen | Form:
        """An acknowledgement is not yet an answer: that is a message or a form."""
        result = await acting
        record, bridge = result._interaction, self.world.bridge
        await self.world.progress.until(
            "the answer to an interaction", lambda: record.modal or record.token in bridge.answers
        )
        if not record.modal:
            return bridge.answers[record.token]
        self.forms.append(Form(result, record.modal))
        return self.forms[-1]

    async def accepted(self, acting: Awaitable[InteractionResult]) -> Screen:
        answer = await self.answer(acting)
        assert isinstance(answer, Screen), f"the answer is a form: {answer.modal}"
        assert not answer.is_refusal, answer.text
        return answer

    def use(
        self, who: MemberActor, screen: Screen, control: Json, values: Sequence[Any] | None = None
    ) -> Awaitable[InteractionResult]:
        """SimCord checks that the member can see the control, and could have chosen so."""
        message = ResponseMessage(self.world.env, screen.message)
        if values is None:
            return who.click(message, custom_id=control["custom_id"])
        return who.select(message, values, custom_id=control["custom_id"])

    async def command(self, who: MemberActor, name: str, /, **options: Any) -> Screen:
        return await self.accepted(who.slash(self.channel, name, **options))

    async def click(self, who: MemberActor, screen: Screen, action: str) -> Screen:
        return await self.accepted(self.use(who, screen, screen.control(action)))

    async def choose(self, who: MemberActor, screen: Screen, action: str, *values: Any) -> Screen:
        return await self.accepted(self.use(who, screen, screen.control(action), values))

    async def fill(self, who: MemberActor, screen: Screen, action: str, /, **values: Any) -> Screen:
        """Clicks a button that opens a form, and submits that."""
        form = await self.answer(self.use(who, screen, screen.control(action)))
        assert isinstance(form, Form), form.text
        return await self.accepted(who.submit_modal(form.opened, values))
