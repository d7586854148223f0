"""The steps of a season, as its host takes them."""

from simcord import MemberActor, RoleHandle

from .screen import Screen
from .server import Server


async def found(server: Server) -> list[RoleHandle]:
    tribes = server.roles({"Ember": 0xE67E22, "Tide": 0x3498DB})
    for number, member in enumerate(server.members):
        server.state.members[member.id].role_ids.append(tribes[number % 2].id)
    for tribe in tribes:
        await server.command(server.host, "season add-tribe", role=tribe)
    return tribes


async def set_up(server: Server, tribes: list[str]) -> Screen:
    """Day one on an empty server, up to the marooning."""
    host = server.host
    setup = await server.command(host, "season setup", name="Driftwood Cay")
    setup = await server.choose(host, setup, "open.Cast", *server.members)
    for name in tribes:
        setup = await server.fill(host, setup, "open.AskForTribe", name=name)
    return setup


async def maroon(server: Server, tribes: list[str]) -> list[RoleHandle]:
    setup = await set_up(server, tribes)
    await hold_ceremony(server, await server.click(server.host, setup, "hub.Maroon"))
    return [server.role(name) for name in tribes]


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


async def confirm_at_once(server: Server, preview: Screen) -> Screen:
    """Starts a ceremony that does not wait between reveals, and takes the old roles away."""
    preview = await server.choose(server.host, preview, "see.Pace", "0")
    if preview.find("see.OldRoles"):
        preview = await server.choose(server.host, preview, "see.OldRoles", "true")
    return await server.click(server.host, preview, "see.Confirm")


async def hold_ceremony(server: Server, preview: Screen) -> None:
    await confirm_at_once(server, preview)
    await server.world.progress.until(
        "the host's controls to turn into the hub",
        lambda: server.now(preview).find("hub.Pick"),
    )


async def vote_out(server: Server, player: MemberActor) -> Screen:
    question = await server.command(server.host, "season vote-out", player=player)
    return await server.click(server.host, question, "edit.Announce")
