"""Run the studies of docs/rulings.md in the lab, and write their tables into that page."""

import argparse
import json
import re
import subprocess
import sys
from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

import alehouse
from alehouse.core.rules import parse_rules
from alehouse.lab import executors, words
from alehouse.lab.entrants import level
from alehouse.lab.job import Job, Variant
from alehouse.lab.results import Figure, Results, results
from alehouse.lab.run import run

PAGE = Path(__file__).parents[1] / "docs" / "rulings.md"
SEED = 1
DEFAULT = ""
"""A variant is written as its house rules, with spaces between them."""


@dataclass(frozen=True)
class Study:
    game: str
    games: int
    variants: tuple[str, ...] = (DEFAULT,)
    columns: dict[str, str] | None = None
    """Headings, each with its measure, or `measure/part`."""
    shared: str = ""
    players: int = 2
    skill: bool = True
    bot: str = "medium"

    def load(self, variant: str) -> alehouse.Game:
        rules = parse_rules(f"{self.shared} {variant}".split())
        return alehouse.load(self.game, self.players, rules)

    def job(self) -> Job:
        variants = tuple(Variant(name, self.load(name)) for name in self.variants)
        return Job(
            variants,
            (level(self.bot, variants[0].game),) * self.players,
            self.games,
            SEED,
            skill=self.skill,
        )


BUCCANEERS = Study(
    "buccaneers",
    500,
    (
        DEFAULT,
        "shields_score=false",
        "raid_collapses=true",
        "green=4,0,1,1",
        "green=2,2,1,1",
        "green=2,1,1,2",
        "red=1,1,1,3",
        "black=0,1,1,4",
        "target=5",
        "target=15",
    ),
    {
        "Seat 1 wins": "seat_wins/Seat 1",
        "Turns": "turns",
        "Busts": "busts",
        "Collapses": "collapses",
        "Skill": "skill",
    },
)
BOOTY = Study(
    "booty",
    80,
    (
        DEFAULT,
        "rows=7",
        "rows=8",
        "rows=10",
        "columns=4",
        "columns=8",
        "sword=seven",
        "wasted_moves=true",
        "diagonals=true",
        "coins=5",
    ),
    {
        "Starter wins": "starter_wins",
        "Turns": "turns",
        "Plunders": "plunders",
        "Timed out": "timed_out",
    },
    shared="turn_limit=60",
    skill=False,
    bot="easy",
)
CAREFUL_BOOTY = replace(
    BOOTY,
    games=200,
    variants=(DEFAULT, "rows=7", "columns=8", "sword=seven", "diagonals=true", "coins=5"),
    columns={"Turns": "turns", "Plunders": "plunders", "Timed out": "timed_out"},
    bot="medium",
)
SEATS = [Study("buccaneers", 600, players=count, skill=False) for count in range(3, 7)]
SOLVED = (DEFAULT, "shields_score=false", "raid_collapses=true", "target=5", "target=15")


def outcome(study: Study, options: argparse.Namespace) -> Results:
    study = replace(study, games=study.games * options.scale)
    name = f"{study.game}-{study.players}-{len(study.variants)}-{study.games}.json"
    kept = options.keep and options.keep / name
    if kept and kept.exists():
        return msgspec.json.decode(kept.read_bytes(), type=Results)
    job = study.job()
    with executors.pool(options.workers) as executor:
        found = results(job, deque(run(job, executor), maxlen=1).pop())
    if kept:
        kept.write_bytes(msgspec.json.encode(found))
    return found


def table(head: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (head, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(head), *lines[1:]])


def named(variant: str) -> str:
    return f"`{variant}`" if variant else "default"


def cell(figure: Figure | None) -> str:
    if figure is None:
        return ""
    mark = {"differs": "**", "unsure": "*"}.get(figure.change and figure.change.verdict, "")
    reach = max(figure.high - figure.value, figure.value - figure.low)
    return f"{mark}{words.amount(figure)}{mark} ±{words.number(reach, figure)}"


def method(study: Study, options: argparse.Namespace) -> str:
    rules = f", with `{study.shared}`" if study.shared else ""
    return f"{study.games * options.scale:,} games a row, among `{study.bot}` bots{rules}."


def rules_table(study: Study, options: argparse.Namespace) -> str:
    rows = [
        [named(each.name), *(cell(each.figure(*key.split("/"))) for key in study.columns.values())]
        for each in outcome(study, options).variants
    ]
    return f"{method(study, options)}\n\n{table(['Rules', *study.columns], rows)}"


def seats_table(studies: list[Study], options: argparse.Namespace) -> str:
    seats = [f"Seat {seat + 1}" for seat in range(studies[-1].players)]
    rows = []
    for study in studies:
        (found,) = outcome(study, options).variants
        rows.append([str(study.players), *(cell(found.figure("seat_wins", s)) for s in seats)])
    return f"{method(studies[0], options)}\n\n{table(['Players', *seats], rows)}"


def first_seat_wins(variant: str) -> float:
    rules = [f"--rule={rule}" for rule in variant.split()]
    command = [sys.executable, "-m", "alehouse", "solve", "buccaneers", "--json", *rules]
    return json.loads(subprocess.check_output(command))["first_seat_wins"]


def solved_table() -> str:
    rows = [[named(name), f"{first_seat_wins(name):.2%}"] for name in SOLVED]
    return table(["Rules", "Seat 1 wins"], rows)


def main() -> None:
    blocks = {
        "buccaneers": lambda: rules_table(BUCCANEERS, options),
        "buccaneers_solved": solved_table,
        "buccaneers_seats": lambda: seats_table(SEATS, options),
        "booty": lambda: rules_table(BOOTY, options),
        "careful_booty": lambda: rules_table(CAREFUL_BOOTY, options),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=blocks, default=blocks)
    parser.add_argument("--scale", type=int, default=1, help="multiplies the numbers of games")
    parser.add_argument("--workers", type=int, default=executors.cores())
    parser.add_argument("--keep", type=Path, help="a folder to keep results in, and reuse them")
    options = parser.parse_args()
    for name in options.only:
        block = f"<!-- {name} -->\n\n{blocks[name]()}\n\n<!-- end -->"
        page = PAGE.read_text(encoding="utf-8")
        PAGE.write_text(re.sub(rf"(?s)<!-- {name} -->.*?<!-- end -->", block, page), "utf-8")


if __name__ == "__main__":
    main()
