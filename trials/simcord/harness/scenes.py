"""Servers for a walk to start from. Each is many right clicks away from an empty one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from . import Json, avalon, season
from .screen import Screen, action_of
from .server import Server
from .walk import Sighting, Walk

SEASON = ("/castlists", "/season")
SWAP = ("/swap", "/castlists", "/backlog")
SPARE_ROLES = {"Lagoon": 0x1ABC9C, "Summit": 0x9B59B6, "Harbour": 0x3498DB}


@dataclass(frozen=True)
class Scene:
    prepare: Callable[[Server, Walk], Awaitable[object]]
    commands: tuple[str, ...]


async def empty(server: Server, walk: Walk) -> None:
    server.roles(SPARE_ROLES)


async def previewed(server: Server, walk: Walk) -> Screen:
    await season.found(server)
    return await season.preview_swap(server, server.roles(SPARE_ROLES)[:2], "First tribes")


async def day_one(server: Server, walk: Walk) -> None:
    await season.set_up(server, ["Ember", "Tide"])


async def doubtful(server: Server, walk: Walk) -> None:
    await season.found(server)
    server.state.members[server.members[0].id].role_ids.clear()
    await season.preview_swap(server, server.roles(SPARE_ROLES)[:2], "First tribes")


async def ceremony(server: Server, walk: Walk) -> None:
    await server.click(server.host, await previewed(server, walk), "see.Confirm")


async def swapped(server: Server, walk: Walk) -> None:
    await season.hold_ceremony(server, await previewed(server, walk))


async def voted_out(server: Server, walk: Walk) -> None:
    await swapped(server, walk)
    for player in server.members[:2]:
        await season.vote_out(server, player)


async def scheduled(server: Server, walk: Walk) -> None:
    await server.fill(server.host, await previewed(server, walk), "plan.Ask", time="2h")


async def draft(server: Server, walk: Walk) -> None:
    captains = await server.click(server.host, await previewed(server, walk), "dft.Ask")
    await server.choose(server.host, captains, "dft.Start", *server.members[:2])
    await server.post_with("dft.Show")


def verifiable(source: str) -> Callable[[Server, Walk], Awaitable[None]]:
    async def prepare(server: Server, walk: Walk) -> None:
        sources = await server.click(server.host, await previewed(server, walk), "ver.Ask")
        await server.choose(server.host, sources, f"ver.Commit.{source}", *server.members[:2])
        await server.post_with("ver")

    return prepare


async def lobby(server: Server, walk: Walk) -> Screen:
    return await avalon.open_lobby(server, [server.host, *server.members[:4]])


async def lobby_pages(server: Server, walk: Walk) -> None:
    opened = await lobby(server, walk)
    timers = await walk.use(Sighting(server, opened, opened.control("avl.Timers")), server.host)
    for control in timers.controls:
        await walk.use(Sighting(server, timers, control), server.host)
    await walk.use(Sighting(server, opened, opened.control("avl.AskToRemove")), server.host)


async def seat_offered(server: Server, walk: Walk) -> None:
    await dealt(server, walk)
    seats = await server.command(server.members[5], "avalon substitute")
    await walk.use(Sighting(server, seats, seats.control("avt.Offer")), server.members[5])
    await server.post_with("avt.Agree")


async def dealt(server: Server, walk: Walk) -> None:
    await server.click(server.host, await lobby(server, walk), "avl.Start")
    await server.post_with("avp.Choose")


def played(**menus: list[str]) -> Callable[[Server, Walk], Awaitable[None]]:
    """A game to its end, with these chosen in the lobby. Every team is approved and succeeds."""

    async def prepare(server: Server, walk: Walk) -> None:
        players = [server.host, *server.members[:4]]
        step = await lobby(server, walk)
        for menu, values in menus.items():
            step = await server.choose(server.host, step, f"avl.Choose.{menu}", *values)
        await server.click(server.host, step, "avl.Start")
        while move := _move(step := await server.post("a step", _is_step, step)):
            is_for_all = step.find("avp.Vote") or step.find("avp.Skip") or not step.pinged(players)
            for player in players if is_for_all else step.pinged(players):
                screen = await walk.use(Sighting(server, step, move), player)
                while further := _move(screen):
                    screen = await walk.use(Sighting(server, screen, further), player)

    return prepare


def _move(screen: Screen) -> Json | None:
    """The first control that makes a move or leads to one."""
    moves = (it for it in screen.controls if action_of(it["custom_id"]).startswith("avp."))
    return next((it for it in moves if action_of(it["custom_id"]) != "avp.Role"), None)


def _is_step(screen: Screen) -> bool:
    return bool(_move(screen) or screen.find("avt.Rematch") or "wins" in screen.text)


async def rotation(server: Server, walk: Walk) -> None:
    [brush] = server.roles({"Brush": 0xF1C40F})
    options = {"name": "drawer", "turn": "1h", "role": brush, "rounds": 20}
    await server.command(server.host, "rotation start", **options)
    table = await server.post_with("rot.Do.Join")
    for player in [server.host, *server.members[:3]]:
        await server.click(player, table, "rot.Do.Join")
    await server.command(server.host, "rotation next")
    await server.post_with("rot.Do.Next", table)


SCENES = (
    Scene(ceremony, SWAP),
    Scene(swapped, SWAP),
    Scene(previewed, SWAP),
    Scene(doubtful, SWAP),
    Scene(day_one, SWAP),
    Scene(scheduled, SWAP),
    Scene(draft, SWAP),
    Scene(verifiable("Open"), SWAP),
    Scene(verifiable("Sealed"), SWAP),
    Scene(voted_out, SEASON),
    Scene(played(Rules=["lady"], Cards=["excalibur", "quiz"]), ("/avalon",)),
    Scene(dealt, ("/avalon",)),
    Scene(seat_offered, ("/avalon",)),
    Scene(lobby_pages, ("/avalon",)),
    Scene(rotation, ("/rotation",)),
    Scene(empty, ("/",)),
)
