"""A season from an empty server to its winner, through a lost connection and a crash."""

import os

import pytest

from harness import season
from harness.server import Server
from harness.world import simulation


def reveals(server, after):
    """The name in each message since `after` that names exactly one player."""
    later = [it.text for it in server.posted() if it.message.id > after.message.id]
    named = [[it for it in server.members if it.user.global_name in text] for text in later]
    return sorted(players[0].id for players in named if len(players) == 1)


async def crash_at_a_reveal(world, server):
    """Kills the bot once Discord has its third reveal, and before it hears so."""
    posts = []

    async def count(screen):
        posts.extend([screen] if not screen.message.is_ephemeral else [])
        if len(posts) == 4:
            world.bridge.before_reply = None
            await world.bot.close()
            world.progress.changed()

    world.bridge.before_reply = count
    await world.progress.until("the crash", lambda: world.bot.has_exited)
    await world.start_bot()


@pytest.mark.parametrize(
    ("library", "database"), [("twilight", "sqlite"), ("poise", "sqlite"), ("poise", "postgres")]
)
async def test_a_season(library, database):
    url = os.environ["SHOWRUNNER_POSTGRES_URL"] if database == "postgres" else "sqlite:bot.db"
    async with simulation(library, url) as world:
        await world.start_bot()
        server = Server(world, members=8)
        host, players = server.host, server.members
        old = await season.maroon(server, ["Ember", "Tide"])
        assert [len(server.holders(tribe)) for tribe in old] == [4, 4]
        world.bridge.gateway.cut()
        await world.bridge.gateway.connected()

        new = server.roles({"Lagoon": 0x1ABC9C, "Summit": 0x9B59B6})
        preview = await season.preview_swap(server, new, "First tribes")
        await season.confirm_at_once(server, preview)
        await crash_at_a_reveal(world, server)
        await world.progress.until("roles", lambda: not any(map(server.holders, old)))
        summary = await server.post("the summary", lambda it: "is complete" in it.text, preview)
        assert reveals(server, preview) == [it.id for it in players]

        await server.click(host, await server.command(host, "season roles"), "open.MakeFinishRoles")
        await season.vote_out(server, players[0])
        await server.post("the vote", lambda it: "is out of the game" in it.text, summary)
        await world.progress.until(
            "the pre-jury's role", lambda: server.holders(server.role("Pre-jury")) == players[:1]
        )
        hub = await server.command(host, "castlists")
        question = await server.choose(host, hub, "edit.VoteOut", *players[1:6])
        await server.click(host, question, "edit.Confirm")

        question = await server.command(host, "season finale", winner=players[7])
        await server.click(host, question, "edit.Announce")
        await server.post("the winner", lambda it: "wins Driftwood Cay" in it.text, summary)
        await world.progress.until(
            "the winner's role", lambda: server.holders(server.role("Winner")) == players[7:]
        )
        assert [it for tribe in new for it in server.holders(tribe) if it in players[:6]] == []
        picture = await server.command(players[0], "season picture")
        assert [file["filename"] for file in picture.message.attachments] == ["cast.png"]
