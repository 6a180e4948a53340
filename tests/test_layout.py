"""What the layers' contracts can't see."""

import graphlib
import re
from pathlib import Path

import grimp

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


def test_no_package_is_in_a_circle_with_its_own_modules():
    """`lint-imports` finds only the circles among siblings."""
    graph = grimp.build_graph("alehouse", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) > 100
