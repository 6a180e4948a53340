"""What the layers' contracts can't see: words."""

import re
from pathlib import Path

import alehouse

SOURCE = Path(alehouse.__file__).parent
GAMES = "|".join(folder.name for folder in (SOURCE / "games").glob("[!_]*"))


def test_nothing_outside_the_games_folder_names_a_game():
    shared = [
        path
        for path in SOURCE.rglob("*")
        if path.suffix in (".py", ".html", ".css", ".js")
        and not {"games", "vendor"} & set(path.relative_to(SOURCE).parts)
    ]
    assert shared
    naming = [path for path in shared if re.search(rf"(?i)\b({GAMES})\b", path.read_text("utf-8"))]
    assert not naming
