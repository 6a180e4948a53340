"""Jobs for the lab, written as briefly as on the command line."""

import alehouse
from alehouse.lab import executors
from alehouse.lab.entrants import read_entrants
from alehouse.lab.job import Job, read_variants
from alehouse.lab.results import results
from alehouse.lab.run import run


def job_of(game, seats, games, *varied, rules=None, seed=1, **more):
    entrants = read_entrants(seats, alehouse.load(game))
    variants, baseline = read_variants(varied, alehouse.load(game, len(entrants), rules))
    return Job(variants, entrants, games, seed, baseline, **more)


def run_job(job, executor=executors.ALONE):
    *_, tallies = run(job, executor)
    return results(job, tallies)
