import shlex
import sys

import pytest

import alehouse
from alehouse.lab.executors import cluster
from alehouse.tables.storage.database import engine_for, postgres_at


@pytest.mark.parametrize(
    ("module", "library", "use"),
    [
        ("distributed", "dask[distributed]>=", lambda: cluster("tcp://127.0.0.1:1").__enter__()),
        ("psycopg", "psycopg[binary]>=", lambda: engine_for(postgres_at("postgresql:///tables"))),
        ("pyspiel", "open-spiel>=", alehouse.register_openspiel),
    ],
)
def test_a_missing_extra_is_met_with_a_command_that_installs_it(module, library, use, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "alehouse.adapters.open_spiel", raising=False)
    monkeypatch.setattr(sys, "executable", "/My Games/python")
    with pytest.raises(alehouse.InputError, match=f"^{module} is missing") as error:
        use()
    python, *command = shlex.split(str(error.value).partition("run: ")[2])
    assert [python, *command[:3]] == ["/My Games/python", "-m", "pip", "install"]
    assert any(word.startswith(library) for word in command)
    assert not any("alehouse" in word or "extra" in word for word in command)
