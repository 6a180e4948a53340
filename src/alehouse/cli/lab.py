"""`alehouse lab`: play many games among bots, and say what a rule does to them."""

from pathlib import Path
from typing import Annotated

import typer

from alehouse.cli.options import AsJson, GameName, PresetName, Rule, RulesFile, Seed, load_game

Seats = Annotated[
    str | None,
    typer.Option(
        "--seats",
        metavar="BOT,BOT",
        help="random, easy, medium, best, a level such as level2, "
        "or your own as in mybot.py:Bot. The seats rotate.",
        show_default="medium,medium",
    ),
]
Games = Annotated[int, typer.Option("--games", metavar="N", min=1, help="For each variant.")]
Vary = Annotated[
    list[str] | None,
    typer.Option(
        "--vary",
        metavar="NAME=A,B",
        help="Values of a house rule to compare; put / between lists. Repeat it to combine rules.",
    ),
]
Csv = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Write the figures for a spreadsheet.")
]
Out = Annotated[
    Path | None, typer.Option("--out", metavar="FILE.html", help="Write a report with plots.")
]
Workers = Annotated[
    int | None,
    typer.Option(
        "--workers", metavar="N", min=1, max=1024, help="Processes.", show_default="one a core"
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask scheduler's workers."),
]
MoveLimit = Annotated[
    int | None,
    typer.Option(
        "--move-limit",
        metavar="N",
        min=1,
        help="A game this long, chance's moves included, counts as unfinished.",
        show_default="10000",
    ),
]
NoSkill = Annotated[
    bool, typer.Option("--no-skill", help="Leave out the extra games that measure skill.")
]

Examples = Annotated[
    Path | None,
    typer.Option(
        "--examples", metavar="DIR", help="Save each variant's typical, shortest and longest game."
    ),
]

INTERRUPTED = 130


def lab(
    game: GameName = None,
    seats: Seats = None,
    games: Games = 200,
    vary: Vary = None,
    rule: Rule = None,
    rules: RulesFile = None,
    preset: PresetName = None,
    seed: Seed = None,
    as_json: AsJson = False,
    csv: Csv = None,
    out: Out = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    move_limit: MoveLimit = None,
    no_skill: NoSkill = False,
    examples: Examples = None,
) -> None:
    """Measure what house rules do to a game, by playing it many times among bots."""
    import secrets
    import sys
    from contextlib import redirect_stdout

    from alehouse.cli.output import experiment
    from alehouse.core.catalogue import game_names, load
    from alehouse.core.errors import InputError
    from alehouse.core.match import MAX_MOVES
    from alehouse.lab.entrants import level, read_entrants
    from alehouse.lab.job import MOVE_LIMIT, Job, read_variants
    from alehouse.lab.results import results
    from alehouse.language import listing

    if not game:
        raise InputError(f"name a game: {listing(game_names(), 'or')}")
    if scheduler is not None and workers:
        raise InputError("the scheduler has its own workers: leave out --workers")
    if move_limit and move_limit > MAX_MOVES:
        raise InputError(f"--move-limit can be at most {MAX_MOVES}")
    experiment.check_files(csv, out)
    usual = load(game)
    entrants = (level("medium", usual),) * usual.players
    with redirect_stdout(sys.stderr):  # a bot's file may print as it loads
        seated = entrants if seats is None else read_entrants(seats, usual)
    base = load_game(game, len(seated), rule, rules, preset)
    variants, baseline = read_variants(vary or (), base)
    if vary and len(variants) == 1:
        typer.echo("--vary gives the same game each way, so nothing is compared.", err=True)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    job = Job(variants, seated, games, seed, baseline, move_limit or MOVE_LIMIT, not no_skill)

    if examples:
        experiment.check_folder(examples)
    tallies, trouble = experiment.run_job(job, workers, scheduler)
    if tallies:
        experiment.publish(results(job, tallies), job.game, as_json, csv, out)
    if trouble:
        raise trouble
    if tallies and examples:
        experiment.save_examples(job, tallies, examples)
    if not tallies or tallies[0].games < games:
        raise typer.Exit(INTERRUPTED)
