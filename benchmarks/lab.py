"""The lab's speed, as ratios within one run: workers, the cost of measuring, and growth."""

import argparse
import multiprocessing
import resource
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import alehouse
from alehouse.games.buccaneers.bots import solver
from alehouse.games.buccaneers.rules.island import Island
from alehouse.lab import executors
from alehouse.lab.entrants import level
from alehouse.lab.job import Job, Variant
from alehouse.lab.play import play, seating, trial_seating
from alehouse.lab.results import Results, results
from alehouse.lab.run import run

REPEATS = 3


def job_for(name: str, bot: str, games: int, skill: bool = True) -> Job:
    game = alehouse.load(name, rules=alehouse.load(name).table_rules)
    return Job((Variant(name, game),), (level(bot, game),) * 2, max(2, games), seed=1, skill=skill)


def run_job(job: Job, workers: int) -> Results:
    with executors.pool(workers) as executor:
        return results(job, deque(run(job, executor), maxlen=1).pop())


def timed(job: Job, workers: int) -> tuple[float, float, int, Results]:
    wall, cpu = time.perf_counter(), time.process_time()
    found = run_job(job, workers)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.perf_counter() - wall, time.process_time() - cpu, peak, found


def afresh(function, *args):
    """In a new process, so that it inherits neither warm caches nor a peak of memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *args).result()


def workers(scale: float) -> None:
    job = job_for("race", "medium", round(400 * scale), skill=False)
    (one, _, _, alone), (two, _, _, pooled) = (afresh(timed, job, count) for count in (1, 2))
    print(
        f"Two workers: {one / two:.2f} times one ({one:.1f} s and {two:.1f} s with the pool's "
        f"start, {job.games} races of medium); same results: {alone == pooled}"
    )


def bare(job: Job) -> int:
    """The very same games, trials of skill too, with nobody watching."""
    moves = 0
    for number in range(job.games):
        tables = seating(job.entrants, number, job.seed), trial_seating(job, number)
        for seats, rng in filter(None, tables):
            players = [entrant.make(job.game, seed) for entrant, seed in seats]
            moves += len(alehouse.Match(job.game).run(players, rng, job.move_limit).moves)
    return moves


def measured(job: Job) -> int:
    tallies = play(job, range(job.games))
    results(job, tallies)
    return tallies[0].moves


def measuring(scale: float) -> None:
    """`random` is the hardest case, since it spends no time thinking."""
    cases = [("buccaneers", "random", 150), ("booty", "random", 60), ("race", "random", 100)]
    for name, bot, games in (*cases, ("buccaneers", "medium", 150)):
        job = job_for(name, bot, round(games * scale))
        assert bare(job) == measured(job), "these are not the same games"
        best = {bare: float("inf"), measured: float("inf")}
        for way in [*best] * REPEATS:
            started = time.process_time()
            way(job)
            best[way] = min(best[way], time.process_time() - started)
        print(f"Every measure on, {name} {bot}: {best[measured] / best[bare]:.2f} times bare play")


def grown(job: Job) -> list[tuple[float, float, int, Results]]:
    run_job(replace(job, seed=0), 1)  # fills the game's own tables
    return [timed(replace(job, games=job.games * times), 1) for times in (1, 10)]


def growth(scale: float) -> None:
    job = job_for("booty", "random", round(150 * scale))
    (_, few, before, _), (_, many, after, _) = afresh(grown, job)
    print(
        f"Ten times {job.games} games of booty: {many / few:.1f} times the CPU time, and "
        f"{after / before:.2f} times the peak memory ({after / 1024:.0f} MB)"
    )


def exactness(scale: float) -> None:
    job = job_for("buccaneers", "best", round(1000 * scale), skill=False)
    found = run_job(job, 2).variants[0].figure("seat_wins", "Seat 1")
    exact = solver.solution(job.game).chance(Island(), Island())
    print(
        f"Best against best, first seat: {found.value:.1%} ({found.low:.1%} to {found.high:.1%}) "
        f"of {job.games:,}; the solver has {exact:.2%}"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (workers, measuring, growth, exactness)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of games")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    for name in options.only:
        parts[name](options.scale)
