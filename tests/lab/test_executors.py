import os
import signal

import psutil
import pytest
from distributed import LocalCluster
from support.lab import job_of, run_job

from alehouse.core.errors import InputError
from alehouse.lab import executors
from alehouse.lab.results import results
from alehouse.lab.run import run


def test_a_cluster_that_loses_a_worker_midway_gives_the_same_results(tmp_path):
    bot = tmp_path / "first.py"
    bot.write_text("class Bot:\n    def choose(self, view):\n        return view.moves()[0]\n")
    job = job_of("buccaneers", f"{bot}:Bot,easy", 200, "target=3,4")
    bot.unlink()  # the workers need no copy
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            local_directory=tmp_path,
        ) as cluster,
        executors.cluster(cluster.scheduler_address) as executor,
    ):
        victim, killed_at = psutil.Process(cluster.workers[0].pid), None
        for tallies in run(job, executor):
            if killed_at is None and tallies[0].games >= 20:
                os.kill(victim.pid, signal.SIGKILL)
                killed_at = tallies[0].games
        victim.wait(30)
    assert killed_at < job.games
    assert results(job, tallies) == run_job(job)


def test_an_address_that_is_none_is_named():
    with pytest.raises(InputError, match="can't reach a Dask scheduler at 'pigeon://"):
        executors.cluster("pigeon://127.0.0.1").__enter__()
