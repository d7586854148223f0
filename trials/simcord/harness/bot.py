"""A bot's binary, as a process that can reach nothing but this one."""

import asyncio
import os
import re
import signal
import socket
from collections.abc import Mapping
from pathlib import Path

from . import REPOSITORY
from .progress import PATIENCE_SECONDS, Progress

LIBRARIES = ("twilight", "poise")
# Whatever these say went wrong inside the bot, whether or not a member could tell.
ALARMING = re.compile(r"panicked| ERROR showrunner|cannot answer|dropping|cannot (read|parse)")


class NotIsolated(RuntimeError):
    pass


def require_isolation() -> None:
    """Both client libraries fall back to Discord's real addresses when another fails them."""
    others = [name for _, name in socket.if_nameindex() if name != "lo"]
    if others:
        raise NotIsolated(
            f"a bot is started only where loopback is the one interface, and here is "
            f"{', '.join(others)} too; run this through .ci/simcord"
        )


def binary(library: str) -> Path:
    folder = os.environ.get("SHOWRUNNER_BOTS", REPOSITORY / "target" / "debug")
    return Path(folder, f"example-{library}-bot")


class Bot:
    def __init__(
        self, library: str, settings: Mapping[str, str], folder: Path, progress: Progress
    ) -> None:
        self.library = library
        self.settings = dict(settings)
        self.log: list[str] = []
        self._folder = folder
        self._progress = progress
        self._process: asyncio.subprocess.Process | None = None
        self._may_exit = False

    async def start(self) -> None:
        require_isolation()
        self._may_exit = False
        self._process = await asyncio.create_subprocess_exec(
            binary(self.library),
            cwd=self._folder,
            env=self.settings,
            stdin=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
            limit=1 << 20,
        )
        self._watcher = asyncio.create_task(self._watch(self._process))

    @property
    def has_exited(self) -> bool:
        return self._watcher.done()

    async def _watch(self, process: asyncio.subprocess.Process) -> int:
        assert process.stderr
        async for raw in process.stderr:
            line = raw.decode(errors="replace").rstrip()
            self.log.append(line)
            if ALARMING.search(line):
                self._progress.fault(f"the bot logged: {line}")
            if "simcord_interaction_" in line or self.settings["DISCORD_TOKEN"] in line:
                self._progress.fault(f"the bot logged a token: {line}")
        status = await process.wait()
        if not self._may_exit:
            self._progress.fault(f"the bot exited with status {status}")
        return status

    async def exit(self, sent: signal.Signals | None = None) -> int:
        """Waits for it to exit, by itself or on a signal, and gives its status."""
        self._may_exit = True
        if sent and self._process and self._process.returncode is None:
            self._process.send_signal(sent)
        return await asyncio.wait_for(asyncio.shield(self._watcher), PATIENCE_SECONDS)

    async def close(self) -> None:
        if self._process:
            await self.exit(signal.SIGKILL)
