"""A simulated Discord with one bot on it."""

import asyncio
import contextlib
import signal
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord

from .bot import Bot
from .bridge import TOKEN, Bridge
from .progress import Progress

# All that docs/bots.md says a bot contacts, besides the API and the gateway.
OTHER_HOSTS = ("api.drand.sh:443", "cdn.discordapp.com:443")


@dataclass
class World:
    env: simcord.Env
    bridge: Bridge
    bot: Bot
    progress: Progress

    async def start_bot(self) -> None:
        sessions, gateway = self.bridge.gateway.sessions, self.bridge.gateway
        await self.bot.start()
        await self.progress.until("the bot to sign in", lambda: gateway.sessions > sessions)

    async def crash_bot(self) -> None:
        assert await self.bot.exit(signal.SIGKILL) == -signal.SIGKILL
        await self.start_bot()


@contextlib.asynccontextmanager
async def simulation(library: str, database: str = "sqlite:bot.db") -> AsyncIterator[World]:
    """The bot is not yet started. A fault that nobody waited on is raised at the end."""
    progress = Progress()

    async def refuse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """As the bot's HTTPS proxy, this learns what it would have fetched from elsewhere."""
        asked = (await reader.readline()).decode().split()
        if asked and asked[1] not in OTHER_HOSTS:
            progress.fault(f"the bot tried to reach {asked[1]}")
        writer.close()

    async with contextlib.AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # SimCord needs a discord.py client. This one does nothing.
        idle = discord.Client(intents=discord.Intents.none())
        env = await stack.enter_async_context(simcord.run(idle))
        env.backend.bot_user.name = "Showrunner"
        bridge = await stack.enter_async_context(Bridge(env.backend, progress))
        dead_end = await stack.enter_async_context(await asyncio.start_server(refuse, "127.0.0.1"))
        settings = {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": f"http://{bridge.address}",
            "DISCORD_GATEWAY_URL": f"ws://{bridge.address}",
            "DATABASE_URL": database,
            "HTTPS_PROXY": "http://{}:{}".format(*dead_end.sockets[0].getsockname()),
        }
        bot = Bot(library, settings, folder, progress)
        stack.push_async_callback(bot.close)
        try:
            yield World(env, bridge, bot, progress)
            progress.check()
        except Exception as error:
            error.add_note("\n".join(["The last steps:", *bridge.steps[-12:]]))
            error.add_note("\n".join(["The end of the bot's log:", *bot.log[-20:]]))
            raise
