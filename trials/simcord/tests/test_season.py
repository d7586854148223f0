"""A season, through a lost connection and a crash in the middle of a ceremony."""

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
        old = await season.found(server)
        new = server.roles({"Lagoon": 0x1ABC9C, "Summit": 0x9B59B6})
        preview = await season.preview_swap(server, new, "First tribes")
        await season.confirm_at_once(server, preview)
        await crash_at_a_reveal(world, server)
        await world.progress.until("roles", lambda: not any(map(server.holders, old)))
        assert reveals(server, preview) == [it.id for it in server.members]
