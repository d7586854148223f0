"""The steps of a season, as its host takes them."""

from simcord import RoleHandle

from .screen import Screen
from .server import Server


async def found(server: Server) -> list[RoleHandle]:
    tribes = [server.guild.create_role(name, color=0xE67E22) for name in ("Ember", "Tide")]
    for number, member in enumerate(server.members):
        server.state.members[member.id].role_ids.append(tribes[number % 2].id)
    for tribe in tribes:
        await server.command(server.host, "season add-tribe", role=tribe)
    return tribes


async def preview_swap(server: Server, tribes: list[RoleHandle], archive: str) -> Screen:
    """By the form, or by the panel where the bot's library cannot read that form."""
    host = server.host
    hub = await server.command(host, "castlists")
    if server.world.bot.library == "twilight":
        answers = {"vanity_roles": ["no"], "auto_randomize": ["yes"]}
        answers |= {"odd_player_behaviour": ["randomise"]}
        return await server.fill(
            host, hub, "swap.Begin", new_tribe_roles=tribes, archive_name=archive, **answers
        )
    panel = await server.click(host, hub, "swap.Begin")
    panel = await server.choose(host, panel, "swap.Tribes", *tribes)
    panel = await server.fill(host, panel, "swap.AskName", archive_name=archive)
    return await server.click(host, panel, "see.Show")
