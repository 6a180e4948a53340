import pytest
from support.browser import INSECURE_HOST
from support.server import serve


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A server at which Pig's die always shows 6."""
    data = tmp_path_factory.mktemp("data")
    with serve(data, chance=["die 6"] * 1000, allowed_hosts=[INSECURE_HOST]) as running:
        yield running
