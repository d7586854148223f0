"""Members who try every command, and every control that any of them is shown.

A control is known by its action, so a new screen is visited as soon as something leads to it. What
has never worked comes first, and of that whatever is on the last screen, which takes the walk down
a chain of screens before its buttons go stale. What calls things off comes last. With nothing new
left, a step is drawn at random. The seed fixes the members' choices but not the bot's own draws, so
two runs can part ways; a failure lists the steps that led to it.
"""

import random
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from discord import ButtonStyle
from simcord import MemberActor
from simcord.interactions import command_leaves

from . import Json
from .choices import Choices
from .screen import Form, Screen, action_of
from .server import Server
from .world import World

TRIES_IN_A_SCENE = 2
ENDINGS = ("Discard", "Leave", "End", "StartNext", "NameNext")


@dataclass(frozen=True)
class Sighting:
    server: Server
    screen: Screen
    control: Json

    @property
    def action(self) -> str:
        return action_of(self.control["custom_id"])

    @property
    def calls_off(self) -> bool:
        return self.control.get("style") == ButtonStyle.danger.value or self.action.endswith(
            ENDINGS
        )


class Walk:
    def __init__(
        self, world: World, seed: int, slip_rate: float = 0.15, avoided: Collection[str] = ()
    ) -> None:
        self.used: Counter[str] = Counter()
        self.accepted: Counter[str] = Counter()
        self.offered: dict[str, Sighting] = {}
        """The latest sighting of each action."""
        self.commands = {
            f"/{' '.join(path)}": leaf.get("options") or []
            for command in world.env.backend.commands[None].values()
            for path, leaf in command_leaves(command)
        }
        self._world = world
        self._rng = random.Random(seed)
        self._slip_rate = slip_rate
        self._avoided = avoided
        self._servers: dict[int, Server] = {}
        self._screens_seen = 0

    async def wander(self, server: Server, commands: tuple[str, ...], random_steps: int) -> None:
        """Goes on until nothing is new. It types only commands that begin as one of `commands`."""
        self._servers[server.channel.id] = server
        suited = [name for name in self.commands if name.startswith(commands)]
        before = self.used.copy()
        last: Screen | None = None

        def is_new(name: str) -> bool:
            return not self.accepted[name] and self.used[name] - before[name] < TRIES_IN_A_SCENE

        while True:
            self._look_around()
            near = [Sighting(server, last, it) for it in last.controls] if last else []
            near = [it for it in near if it.action not in self._avoided]
            far = [
                it
                for it in self.offered.values()
                if it.server is server or not self.used[it.action]
            ]
            new_near, new_far = ([it for it in some if is_new(it.action)] for some in (near, far))
            gentle = [it for it in new_near if not it.calls_off]
            gentle = gentle or [it for it in new_far if not it.calls_off]
            if gentle:
                last = await self.use(self._rng.choice(gentle))
            elif new_commands := list(filter(is_new, suited)):
                last = await self._command(server, new_commands[0], server.host)
            elif new_far:
                last = await self.use(self._rng.choice(new_near or new_far))
            elif random_steps:
                random_steps -= 1
                last = await self._random_step(server, near, far, suited)
            else:
                return

    def _look_around(self) -> None:
        screens = self._world.bridge.screens
        for screen in screens[self._screens_seen :]:
            if server := self._servers.get(screen.message.channel_id):
                sightings = (Sighting(server, screen, control) for control in screen.controls)
                self.offered |= {
                    it.action: it for it in sightings if it.action not in self._avoided
                }
        self._screens_seen = len(screens)

    async def _random_step(
        self, server: Server, near: list[Sighting], far: list[Sighting], commands: list[str]
    ) -> Screen:
        roll = self._rng.random()
        controls = near if roll < 0.6 else far if roll < 0.7 else []
        if controls:
            return await self.use(self._rng.choice(controls))
        who = server.host if self._rng.random() < 0.7 else self._rng.choice(server.members)
        return await self._command(server, self._rng.choice(commands), who)

    async def _command(self, server: Server, name: str, who: MemberActor) -> Screen:
        options = self._choices(server).for_command(self.commands[name])
        answer = await server.answer(who.slash(server.channel, name[1:], **options))
        return await self._follow(server, who, name, answer)

    async def use(self, sighting: Sighting, who: MemberActor | None = None) -> Screen:
        server, screen, control = sighting.server, sighting.screen, sighting.control
        who = who or self._user_of(sighting)
        values = self._choices(server).for_control(control)
        answer = await server.answer(server.use(who, server.as_it_was(screen), control, values))
        return await self._follow(server, who, sighting.action, answer)

    def _user_of(self, sighting: Sighting) -> MemberActor:
        """On a public message, whoever it calls on or the host tries first, and later anyone."""
        server, screen = sighting.server, sighting.screen
        everyone = [server.host, *server.members]
        able = [it for it in everyone if screen.message.visible_to(it.id)]
        if len(able) > 1 and not self.used[sighting.action]:
            able = screen.pinged(everyone) or [server.host]
        return self._rng.choice(able)

    async def _follow(
        self, server: Server, who: MemberActor, name: str, answer: Screen | Form
    ) -> Screen:
        """Counts the step, and fills in the form if it opened one."""
        self.used[name] += 1
        if isinstance(answer, Form):
            values = self._choices(server).for_form(answer.fields)
            submitted = await server.answer(who.submit_modal(answer.opened, values))
            screen = await self._follow(server, who, answer.action, submitted)
        else:
            screen = answer
        self.accepted[name] += not screen.is_refusal
        return screen

    def _choices(self, server: Server) -> Choices:
        return Choices(server, self._rng, self._slip_rate)
