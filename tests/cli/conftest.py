import io
from dataclasses import dataclass

import pytest

from alehouse.cli import main


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def words(self):
        """The output, whatever its wrapping."""
        return " ".join(self.out.split())


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("ALEHOUSE_LANG", raising=False)


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs `alehouse` in this process, with `typed` as its input."""

    def run(command, *more, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed) if isinstance(typed, str) else typed)
        with pytest.raises(SystemExit) as exit:
            main([*command.split(), *more])
        return Result(exit.value.code, *capsys.readouterr())

    return run
