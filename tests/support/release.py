"""Describes the public surface, in the form in which `tests/fixtures/release-N` keeps it.

To pin a new release, run this file with a new folder as its argument.
"""

import hashlib
import inspect
import json
import sys
import tempfile
from itertools import islice
from pathlib import Path
from random import Random

import typer.main
from fastapi.routing import iter_route_contexts

import alehouse
from alehouse.cli import app
from alehouse.web.app import create_app
from alehouse.web.server.settings import Settings

STRETCH = 20
"""The steps that share a digest, so that a failure says where to look."""
LONGEST = 600
GAMES = [
    ("buccaneers", 2, {}),
    ("buccaneers", 3, {"target": 6, "raid_collapses": True, "red": [1, 0, 4, 1]}),
    ("buccaneers", 6, {"target": 4, "shields_score": False, "green": [2, 2, 1, 1]}),
    ("buccaneers", 2, {"target": 5, "green": [2, 0, 2, 2], "blue": [1, 1, 3, 1]}),
    ("booty", 2, {"turn_limit": 30}),
    ("booty", 2, {"rows": 6, "columns": 4, "coins": 4, "diagonals": True}),
    ("booty", 2, {"columns": 8, "coins": 7, "sword": "seven", "wasted_moves": True}),
    ("race", 2, {}),
    ("race", 4, {"days": [24], "rolled_black": True, "black_route": "any"}),
    ("race", 3, {"days": [16, 16], "taxi_only": True, "identical": "colour"}),
    ("race", 2, {"days": [12, 24], "market": False, "dice_master": False}),
    ("race", 3, {"days": [32], "three_beers": True, "identical": "both"}),
]
MEMBERS = {
    "Bot": "__init__ choose decide",
    "Event": "kind seat facts secret text seen_by to_json",
    "Game": "__init__ start parse word prompt describe minutes text revision secrets Rules",
    "HouseRules": "read from_file changed",
    "Match": "__init__ over play steps run",
    "Record": "of read parse dumps write load_game steps replay player",
    "State": "game actor winners moves chances read play step view"
    " _moves _chances _apply _allows _why_not _view _table",
    "Step": "before move after events told",
    "View": "game actor seat winners moves to_json sample acting",
    "Voice": "names you name who whom whose",
}


def parameters(thing):
    if not inspect.isroutine(thing):
        return []
    return [
        f"{p.name}: {p.kind.description}" + ("" if p.default is p.empty else f" = {p.default!r}")
        for p in inspect.signature(thing).parameters.values()
    ]


def names():
    """Each public name, and each documented member of a class, with its parameters."""
    found = {name: getattr(alehouse, name) for name in alehouse.__all__}
    for owner, members in MEMBERS.items():
        found |= {f"{owner}.{name}": getattr(found[owner], name) for name in members.split()}
    return {name: parameters(thing) for name, thing in found.items()}


def commands():
    """Each command's arguments and flags, with the variable that stands in for one."""
    group = typer.main.get_command(app)
    return {
        name: [
            " ".join([*param.opts, *param.secondary_opts, *filter(None, [param.envvar])])
            for param in command.params
        ]
        for name, command in {"": group, **group.commands}.items()
    }


def routes(server):
    return sorted(
        f"{method} {route.path}"
        for route in iter_route_contexts(server.routes)
        for method in getattr(route, "methods", None) or ["ANY"]
    )


def shapes(server):
    """The fields of all that the API takes and gives."""
    schemas = server.openapi()["components"]["schemas"]
    return {name: list(schema.get("properties", ())) for name, schema in schemas.items()}


def seen(step):
    """All that a program can learn of a step, but for its wording, which is private."""
    state = step.after
    seats = (None, *range(state.game.players))
    return [
        [[event.kind, event.seat, event.facts, event.secret] for event in step.events],
        [[event.facts for event in step.told(seat)] for seat in seats],
        [state.view(seat).to_json() for seat in seats],
        [repr(state.actor), state.winners, [str(move) for move in state.moves()]],
        [[str(move), round(odds, 12)] for move, odds in state.chances()],
    ]


def keys_of(value):
    if isinstance(value, dict):
        return set(value) | keys_of(list(value.values()))
    return set().union(*map(keys_of, value)) if isinstance(value, list) else set()


def only(keys, value):
    """Answers may gain fields, so those that the release lacked are left out."""
    if isinstance(value, dict):
        return {key: only(keys, item) for key, item in value.items() if key in keys}
    return [only(keys, item) for item in value] if isinstance(value, list) else value


def digests(steps, keys):
    return [
        hashlib.sha256(repr(only(keys, list(map(seen, stretch)))).encode()).hexdigest()[:12]
        for stretch in (steps[at : at + STRETCH] for at in range(0, len(steps), STRETCH))
    ]


class Erratic(alehouse.Bot):
    """Plays well enough to get far, and at random often enough to get everywhere."""

    def decide(self, view, moves):
        level = self.rng.choice(["random", "medium", "medium", "medium"])
        return alehouse.bot(level, self.game, self.rng.getrandbits(32)).choose(view)


def played(seed, name, players, rules):
    game, rng = alehouse.load(name, players, rules), Random(seed)
    steps = list(islice(alehouse.Match(game).steps([Erratic(game, rng)] * players, rng), LONGEST))
    keys = keys_of(list(map(seen, steps)))
    return {
        "game": name,
        "players": players,
        "rules": rules,
        "moves": "; ".join(str(step.move) for step in steps),
        "keys": " ".join(sorted(keys)),
        "digests": " ".join(digests(steps, keys)),
    }


def surface(data):
    server = create_app(Settings(data=Path(data)))
    return {
        "names": names(),
        "commands": commands(),
        "routes": {"": routes(server)},
        "shapes": shapes(server),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        games = [played(seed, *game) for seed, game in enumerate(GAMES * 4)]
        pinned = {"surface": surface(scratch), "games": games}
    for file, document in pinned.items():
        with (Path(sys.argv[1]) / f"{file}.json").open("x", encoding="utf-8") as out:
            print(json.dumps(document, indent=1), file=out)
