"""Runs the example bots' binaries against SimCord, a Discord simulator from another project."""

from pathlib import Path
from typing import Any

Json = dict[str, Any]

REPOSITORY = Path(__file__).resolve().parents[3]
