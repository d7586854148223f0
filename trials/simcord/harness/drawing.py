"""Pictures of screens, by SimCord's preview page in one headless Chromium."""

import contextlib
import copy
import dataclasses
import io
import os
import shutil
from collections.abc import AsyncIterator, Sequence

from PIL import Image, ImageDraw
from playwright.async_api import Browser, async_playwright
from simcord import ChannelHandle
from simcord.preview import Preview

from .screen import Form, Screen
from .server import Server

WIDTH = 700
# A preview shows at most 50 messages, and these have to fit in its height without scrolling.
AT_ONCE = 16
TALLEST_SCREEN = 1100
AVATAR_COLOURS = ("#5865f2", "#757e8a", "#3ba55c", "#faa61a", "#ed4245", "#eb459f")
CHROMIUM_FLAGS = (
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
)


@contextlib.asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not path:
        raise SystemExit("Chromium is not installed; install it, or set CHROMIUM to its path")
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


def _avatars() -> dict[str, tuple[str, bytes]]:
    """Plain figures stand in for Discord's default avatars, which cannot be fetched here."""
    avatars = {}
    for number, colour in enumerate(AVATAR_COLOURS):
        image, file = Image.new("RGB", (256, 256), colour), io.BytesIO()
        pen = ImageDraw.Draw(image)
        pen.ellipse((84, 48, 172, 136), "white")
        pen.ellipse((44, 150, 212, 330), "white")
        image.save(file, "PNG")
        name = f"{number}.png"
        avatars[f"https://cdn.discordapp.com/embed/avatars/{name}"] = name, file.getvalue()
    return avatars


class Easel:
    """Draws what was shown on any of `servers`, as the first one's host would see it."""

    def __init__(self, browser: Browser, servers: Sequence[Server], locale: str) -> None:
        self._browser = browser
        self._locale = locale
        self._server = servers[0]
        self._env = self._server.world.env
        # A mention is drawn as a name only in its own server, so they all become one.
        for other in servers[1:]:
            self._server.state.members |= other.state.members
            self._server.state.roles |= other.state.roles
            self._env.backend.get_channel(other.channel.id).guild_id = self._server.guild.id

    async def screens(self, screens: Sequence[Screen]) -> list[Image.Image]:
        pictures = []
        for start in range(0, len(screens), AT_ONCE):
            pictures += await self._batch(screens[start : start + AT_ONCE])
        return pictures

    async def _batch(self, screens: Sequence[Screen]) -> list[Image.Image]:
        channel = self._server.guild.create_text_channel("camp")
        ids = [self._repost(screen, channel) for screen in screens]
        height = TALLEST_SCREEN * len(ids)
        async with self._preview(channel, height) as preview:
            page = await self._browser.new_page(
                viewport={"width": 2 * WIDTH, "height": 800}, locale=self._locale
            )
            await page.goto(preview.url)
            await page.wait_for_function("() => window.simcordPreview?.ready", timeout=120_000)
            await page.set_viewport_size({"width": 2 * WIDTH, "height": height + 200})
            messages = (page.locator(f'.channel-message[data-message-id="{id}"]') for id in ids)
            boxes = [box for message in messages if (box := await message.bounding_box())]
            assert len(boxes) == len(ids), "the preview left a message out"
            area = boxes[0].copy()
            area["height"] = boxes[-1]["y"] + boxes[-1]["height"] - area["y"]
            whole = Image.open(io.BytesIO(await page.screenshot(clip=area, timeout=120_000)))
            await page.close()
        spans = ((box["y"] - area["y"], box["height"]) for box in boxes)
        return [whole.crop((0, top, whole.width, top + height)) for top, height in spans]

    def _repost(self, screen: Screen, channel: ChannelHandle) -> int:
        backend = self._env.backend
        message = copy.deepcopy(screen.message)
        message = dataclasses.replace(
            message, id=backend.snowflake(), channel_id=channel.id, edited_timestamp=None
        )
        message.interaction_metadata = None
        if message.is_ephemeral:
            message.interaction_metadata = {"user": {"id": str(self._server.host.id)}}
        backend.messages[channel.id][message.id] = message
        return message.id

    async def forms(self, forms: Sequence[Form]) -> list[Image.Image]:
        channel = self._server.guild.create_text_channel("camp")
        pictures = []
        async with self._preview(channel, 800) as preview:
            page = await self._browser.new_page(viewport={"width": 2 * WIDTH, "height": 1000})
            for form in forms:
                record = form.opened._interaction
                record.user_id, record.channel_id = self._server.host.id, channel.id
                record.source_message_id, record.modal_consumed = None, False
                await preview.show(form.opened)
                await page.goto("about:blank")
                await page.goto(preview.url)
                await page.wait_for_function("() => window.simcordPreview?.ready")
                pictures.append(await page.locator(".modal-dialog").screenshot())
            await page.close()
        return [Image.open(io.BytesIO(picture)) for picture in pictures]

    def _preview(self, channel: ChannelHandle, height: int) -> Preview:
        return self._env.preview(
            channel,
            viewers=[self._server.host],
            layout="channel",
            display="fixed",
            width=WIDTH,
            height=height,
            locale=self._locale,
            assets=_avatars(),
        )
