"""Kills servers at random moments under play, and checks that nothing acknowledged is lost.

It needs the extras `test` and `postgres`, and PostgreSQL's programs: it starts its own database.
"""

import argparse
import sys
import tempfile
from contextlib import closing
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.crashes import Ordeal
from support.postgres import Postgres


def report(name: str, database: str | None, kills: int) -> None:
    with tempfile.TemporaryDirectory() as data:
        ordeal = Ordeal(data, database).run(kills)
    print(
        f"{name}: {kills} kills, which cut off {ordeal.retries} posts. All {ordeal.moves:,} "
        f"acknowledged moves are there once, and all {len(ordeal.games)} games reached their end.",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    options = parser.parse_args()
    if options.only != "postgresql":
        report("SQLite, one server", None, options.kills)
    if options.only != "sqlite":
        with closing(Postgres()) as postgres:
            report("PostgreSQL, two servers", postgres.url, options.kills)
