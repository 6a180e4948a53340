"""For an owner of the box: a map to edit, and the way to bring it back."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from alehouse.games.race.house_rules import RaceRules
from alehouse.games.race.map import export_map, parse_map


def export(rules: RaceRules, folder: Path | str) -> list[Path]:
    """Write the map of these rules as files for a spreadsheet and a text editor."""
    return export_map(rules.map, folder)


def upload(files: Mapping[str, bytes]) -> dict[str, Any]:
    """The house rules that a map's files stand for, as JSON values."""
    return {"map": parse_map(files).model_dump(mode="json")}
