"""A real server whose worker is stuck in a hint."""

import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support.server import Command, client_of, refusal, sit_down, wait_for


@pytest.fixture
def stuck(tmp_path):
    """The server, its frozen worker, and the answer to the hint that the worker was given."""
    with (
        ThreadPoolExecutor() as thread,
        Command(tmp_path, "serve") as server,
        client_of(server.url) as client,
    ):
        url, (anna, _) = sit_down(client, rules={"target": 2})
        asking = thread.submit(client.get, f"{url}/hint", headers=anna)

        def quick_workers():
            children = psutil.Process(server.process.pid).children()
            return [child for child in children if child.cmdline()[-1].endswith("main(2)")]

        (worker,) = wait_for(quick_workers)
        worker.suspend()
        yield server, worker, asking


def test_a_hint_survives_its_worker(stuck):
    server, worker, asking = stuck
    worker.kill()
    assert asking.result(120).json()["moves"]
    assert server.errors() == ""


@pytest.mark.parametrize("twice", [False, True])
def test_ctrl_c_answers_a_pending_hint_and_logs_no_traceback(stuck, twice):
    server, worker, asking = stuck
    server.process.send_signal(signal.SIGINT)
    if twice:
        listening = psutil.Process(server.process.pid).net_connections
        wait_for(lambda: psutil.CONN_LISTEN not in [each.status for each in listening()])
        server.process.send_signal(signal.SIGINT)
    assert refusal(asking.result(120)) == (503, "stopping")
    assert server.process.wait(120) == 0
    assert "Traceback" not in server.errors()
    assert not worker.is_running()
