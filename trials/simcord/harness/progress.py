"""Waiting for conditions, and what ends every wait early."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Only a failing run waits this long.
PATIENCE_SECONDS = 25


class Progress:
    """Whatever changes the simulation reports here, and so wakes those who wait."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self._changed = asyncio.Event()

    def changed(self) -> None:
        self._changed.set()

    def fault(self, description: str) -> None:
        self.faults.append(description)
        self.changed()

    def check(self) -> None:
        if self.faults:
            raise AssertionError("\n".join(self.faults))

    async def until(self, what: str, condition: Callable[[], T | None]) -> T:
        """The first true value of `condition`."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while True:
                    self.check()
                    if value := condition():
                        return value
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"waited {PATIENCE_SECONDS} s for {what}") from None
