"""Rules of Discord's that SimCord does not hold a request to. Each function yields the breaches."""

import re
from collections.abc import Iterator

import emoji
from simcord.components import walk_components

from . import Json

NAME = re.compile(r"[-_'\w]{1,32}")
MOST_OPTIONS = 25
LONGEST_COMMAND = 8000


def of_components(components: list[Json]) -> Iterator[str]:
    for component in walk_components(components):
        options = component.get("options", [])
        for holder in (component, *options):
            sign = holder.get("emoji")
            if sign and not sign.get("id") and not emoji.is_emoji(sign["name"]):
                yield f"{sign['name']!r} is not an emoji"
        most = component.get("max_values", 1)
        if options and most > len(options):
            yield f"max_values is {most}, with {len(options)} options"
        defaults = [it for it in options if it.get("default")] + component.get("default_values", [])
        if len(defaults) > most:
            yield f"max_values is {most}, with {len(defaults)} defaults"


def of_commands(commands: list[Json]) -> Iterator[str]:
    yield from _of_siblings(commands)
    for command in commands:
        if _length(command) > LONGEST_COMMAND:
            yield f"/{command['name']} has {_length(command)} characters"


def _of_siblings(siblings: list[Json]) -> Iterator[str]:
    locales = {locale for it in siblings for locale in it.get("name_localizations") or {}}
    for locale in ("", *sorted(locales)):
        names = [
            str((it.get("name_localizations") or {}).get(locale, it["name"])) for it in siblings
        ]
        for name in dict.fromkeys(names):
            if not NAME.fullmatch(name) or name != name.lower():
                yield f"{name!r} cannot name a command or an option"
            if names.count(name) > 1:
                yield f"{name!r} is given twice"
    for it in siblings:
        options, choices = it.get("options") or [], it.get("choices") or []
        texts = _versions(it, "description") + [x for c in choices for x in _versions(c, "name")]
        if not all(1 <= len(text) <= 100 for text in texts):
            yield f"a text of {it['name']!r} is empty or over 100 characters"
        if max(len(options), len(choices)) > MOST_OPTIONS:
            yield f"{it['name']!r} has over {MOST_OPTIONS} options or choices"
        required = [bool(option.get("required")) for option in options]
        if required != sorted(required, reverse=True):
            yield f"{it['name']!r} has a required option after an optional one"
        yield from _of_siblings(options)


def _versions(part: Json, key: str) -> list[str]:
    return [str(part.get(key, "")), *(part.get(f"{key}_localizations") or {}).values()]


def _length(part: Json) -> int:
    """Of a text's translations, Discord counts the longest."""
    own = sum(max(map(len, _versions(part, key))) for key in ("name", "description", "value"))
    return own + sum(map(_length, (part.get("options") or []) + (part.get("choices") or [])))
