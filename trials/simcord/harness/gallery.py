"""Draws each distinct screen of a walk, in each language, singly and on contact sheets."""

import asyncio
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.async_api import Browser

from .drawing import WIDTH, Easel, chromium
from .scenes import SCENES
from .screen import Screen, action_of
from .server import Server
from .walk import Walk
from .world import simulation

LANGUAGES = {"en": "en-US", "es": "es-ES"}
COLUMNS = 3
SHEET_HEIGHT = 1900
CAPTION_HEIGHT = 16
BACKGROUND = "#313338"


def _features(screen: Screen) -> set[object]:
    """Its controls, and its sentences without the names and numbers that vary."""
    text = re.sub(r"<[^>]*>|`[^`]*`", "", screen.text)
    sentences = (re.findall(r"\b[a-záéíóú][^\W\d]*\b", it) for it in re.split(r"[\n.]", text))
    actions = (action_of(control["custom_id"]) for control in screen.controls)
    return {*(frozenset(words) for words in sentences), *actions}


def distinct(screens: Sequence[Screen]) -> list[Screen]:
    """Few screens that between them show every feature, in the order in which they appeared."""
    features = {screen: _features(screen) for screen in screens}
    unseen, chosen = set[object]().union(*features.values()), set()
    while unseen:
        best = max(screens, key=lambda screen: len(features[screen] & unseen))
        chosen.add(best)
        unseen -= features[best]
    return [screen for screen in screens if screen in chosen]


def sheets(pictures: Sequence[Image.Image]) -> Iterator[Image.Image]:
    columns: list[list[tuple[int, int]]] = [[]]
    top = 0
    for number, picture in enumerate(pictures):
        if top and top + CAPTION_HEIGHT + picture.height > SHEET_HEIGHT:
            columns.append([])
            top = 0
        columns[-1].append((number, top))
        top += CAPTION_HEIGHT + picture.height
    for first in range(0, len(columns), COLUMNS):
        sheet = Image.new("RGB", (COLUMNS * WIDTH, SHEET_HEIGHT), BACKGROUND)
        for place, column in enumerate(columns[first : first + COLUMNS]):
            for number, top in column:
                ImageDraw.Draw(sheet).text((place * WIDTH + 4, top), f"{number:03}", "yellow")
                sheet.paste(pictures[number], (place * WIDTH, top + CAPTION_HEIGHT))
        yield sheet


async def draw(browser: Browser, language: str, locale: str) -> list[Image.Image]:
    async with simulation("twilight") as world:
        await world.start_bot()
        world.bridge.locale = locale
        walk = Walk(world, seed=1, slip_rate=0, avoided={"lang.Pick"})
        servers = [Server(world, members=8) for _ in SCENES]
        for server, scene in zip(servers, SCENES, strict=True):
            languages = await server.command(server.host, "game-language")
            await server.choose(server.host, languages, "lang.Pick", language)
            await scene.prepare(server, walk)
            await walk.wander(server, scene.commands, random_steps=15)
        await world.bot.close()

        easel = Easel(browser, servers, locale)
        forms = {form.action: form for server in servers for form in server.forms}
        screens = distinct(world.bridge.screens)
        return await easel.screens(screens) + await easel.forms(list(forms.values()))


async def main(folder: Path) -> None:
    async with chromium() as browser:
        for language, locale in LANGUAGES.items():
            pictures = await draw(browser, language, locale)
            (folder / language).mkdir(parents=True, exist_ok=True)
            for number, picture in enumerate(pictures):
                picture.save(folder / language / f"{number:03}.png", compress_level=1)
            for number, sheet in enumerate(sheets(pictures)):
                sheet.save(folder / f"{language}-sheet-{number:02}.png", compress_level=1)
            print(f"{len(pictures)} screens in {folder / language}")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
