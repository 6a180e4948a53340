import csv
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import alehouse

SMALL = "lab buccaneers --seats easy,random --games 60 --vary target=2,6 --seed 7"
FIRST = """
class Bot:
    def choose(self, view):
        return view.moves()[0]
"""


def shape(document):
    if isinstance(document, dict):
        return {key: shape(value) for key, value in document.items()}
    return [shape(document[-1])] if isinstance(document, list) else None


def test_a_seed_gives_the_same_bytes_on_any_number_of_workers(run):
    alone, pooled = (run(f"{SMALL} --json --workers {count}") for count in (1, 3))
    assert alone.code == pooled.code == 0
    assert alone.out == pooled.out != run(f"{SMALL} --json --workers 1 --seed 8").out
    assert "120 of 120 games" in pooled.err
    sample = Path(__file__).parents[1] / "fixtures" / "lab" / "format-1.json"
    assert shape(json.loads(alone.out)) == shape(json.loads(sample.read_text()))


def test_it_says_what_differs_and_what_is_noise(run):
    said = run(f"{SMALL} --workers 1").words
    assert re.search(
        r"target=6 against target=2 .*Turns per game went up, from \d\.\d+ to \d", said
    )
    assert re.search(r"Within noise: [^.]*choices per decision", said)


def test_it_warns_of_unfinished_games(run):
    said = run("lab booty --seats random,random --games 2 --move-limit 40 --workers 1").words
    assert "2 of 2 games reached the limit of 40 moves" in said


def test_names_stay_text_in_the_csv_and_the_report(run):
    name = "=1+1 $x$ <img src=x>&.py"
    Path(name).write_text(FIRST)
    command = "lab buccaneers --games 4 --rule target=2 --workers 1 --csv a.csv --out a.html"
    assert run(command, "--seats", f"{name}:Bot,random").code == 0
    with Path("a.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert f"'{name}:Bot" in [row["part"] for row in rows]
    assert all(float(row["low"]) <= float(row["value"]) <= float(row["high"]) for row in rows)
    page = Path("a.html").read_text(encoding="utf-8")
    assert "<img" not in page
    assert re.search(r"<text[^>]*>[^<]*\$x\$ &lt;img src=x&gt;&amp;", page)
    assert not re.search(r"""(href="|url\(["']?)(?!#|data:|["'])""", page)  # it stands alone


def test_a_bot_of_ones_own_repeats_and_may_print(run):
    Path("mine.py").write_text(
        "import random, alehouse\nprint('loading')\n"
        "class Bot(alehouse.Bot):\n"
        "    def decide(self, view, moves):\n"
        "        print('hmm')\n"
        "        return str(random.choice(moves)).upper()\n"
    )
    command = "lab buccaneers --seats mine.py:Bot,easy --games 6 --seed 1 --json --workers 1"
    assert json.loads(run(command).out) == json.loads(run(command).out)


@pytest.mark.parametrize(
    ("deed", "told"),
    [
        ("return 1 / 0", "raised ZeroDivisionError: division by zero (mine.py, line 5)"),
        ("raise SystemExit", "raised SystemExit (mine.py, line 5)"),
        ("return 'raid 9'", "played the illegal move 'raid 9'"),
        ("return None", "played the illegal move 'None'"),
    ],
)
def test_a_faulty_bot_is_named_with_a_record_that_reproduces_it(run, deed, told):
    Path("mine.py").write_text(
        "\nclass Bot:\n    def choose(self, view):\n"
        "        if view.to_json()['at_stake'] == 3:\n"
        f"            {deed}\n        return view.moves()[0]\n"
    )
    command = "lab buccaneers --seats easy,mine.py:Bot --seed 1 --workers"
    result = run(command, "1")
    assert result.code == 1
    assert f"mine.py:Bot {told}" in result.err
    record = alehouse.Record.read(result.err.split()[-1])
    state = record.replay().state
    assert record.names[state.actor] == "mine.py:Bot"
    assert state.view(state.actor).to_json()["at_stake"] == 3
    if deed == "return None":
        assert alehouse.Record.read(run(command, "2").err.split()[-1]) == record


def test_a_bot_that_takes_its_worker_down_is_no_traceback(run):
    Path("mine.py").write_text(f"import os\n{FIRST.replace('view.moves()[0]', 'os._exit(3)')}")
    result = run("lab buccaneers --seats mine.py:Bot,easy --workers 2")
    assert result.code == 1
    assert "a worker process died" in result.err


@pytest.mark.parametrize(
    ("more", "complaint"),
    [
        ("--seats you,easy", "unknown level 'you'"),
        ("--seats easy", "is for 2 players"),
        ("--seats gone.py:Bot,easy", "can't read gone.py"),
        ("--seats mine.py:Nobody,easy", "no class 'Nobody'"),
        ("--seats broken.py:Bot,easy", "can't be loaded: SyntaxError"),
        ("--out nowhere/a.html", "no such folder"),
        ("--out a --csv a", "the same file"),
        ("--preset nope", "unknown preset 'nope'"),
    ],
)
def test_bad_input_is_refused_before_any_game(run, more, complaint):
    Path("mine.py").write_text(FIRST)
    Path("broken.py").write_text("class Bot(")
    result = run(f"lab booty {more}")
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert complaint in result.err


def test_ctrl_c_reports_what_has_finished_and_leaves_no_worker():
    # The bot's fortieth game never ends, so the run can't finish first.
    Path("mine.py").write_text(
        "import itertools, sys, time\nmade = itertools.count()\n"
        f"{FIRST}    def __init__(self):\n"
        "        if next(made) == 40:\n"
        "            print('stuck', flush=True)\n            time.sleep(600)\n"
    )
    command = "lab buccaneers --seats mine.py:Bot,easy --games 9999 --workers 2 --json --csv a.csv"
    with subprocess.Popen(
        [sys.executable, "-m", "alehouse", *command.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert "stuck" in process.stderr.readline()
        workers = psutil.Process(process.pid).children()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    found = json.loads(out)
    assert (process.returncode, found["complete"]) == (130, False)
    assert 0 < found["variants"][0]["games"] <= 80
    assert "Traceback" not in err
    assert Path("a.csv").exists()
    _, alive = psutil.wait_procs(workers, timeout=1)
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)


@pytest.mark.parametrize("name", ["buccaneers", "booty", "race"])
def test_presets_are_listed_and_set_their_rules(run, name):
    presets = json.loads(run(f"rules {name} --json").out)["presets"]
    assert "quick" in [preset["name"] for preset in presets]
    for preset in presets:
        assert preset["about"] in run(f"rules {name}").words
        listed = json.loads(run(f"rules {name} --json --preset {preset['name']}").out)
        values = {rule["name"]: rule["value"] for rule in listed["house_rules"]}
        assert preset["rules"].items() <= values.items()


def test_a_rule_overrides_a_preset(run):
    run("play booty --seats random,random --fast --preset Quick --rule turn_limit=2 --save a.json")
    rules = alehouse.Record.read("a.json").load_game().rules
    assert rules.changed() == {"coins": 5, "turn_limit": 2}


def test_a_run_that_can_show_little_says_so(run):
    result = run("lab buccaneers --seats easy,easy --games 2 --workers 1 --vary target=10")
    assert "nothing is compared" in result.err
    assert "With only 2 games the intervals are rough" in result.words
    assert "--out is HTML" in run("lab buccaneers --out report.pdf").err


@pytest.mark.parametrize("games", [3, 6])
def test_a_gulf_in_a_few_games_is_what_the_findings_open_with(run, games):
    options = f"--games {games} --no-skill --seed 1 --workers 1"
    said = run(f"lab buccaneers --seats easy,easy --vary target=1,30 {options}").words
    findings = said.partition("target=30 against target=1 ")[2]
    assert re.match(rf"[\w ]+ may have gone up, .*? It takes more than {games} games to", findings)
    assert "Turns per game may have gone up" in findings


def test_examples_are_games_of_the_run_itself(run):
    def saved(folder, workers):
        figures = json.loads(run(f"{SMALL} --json --workers {workers} --examples {folder}").out)
        return figures, {path.name: path.read_text() for path in Path(folder).iterdir()}

    figures, files = saved("alone", 1)
    assert (len(files), files) == (6, saved("new/pooled", 2)[1])
    lengths = [turns for turns, games in figures["variants"][1]["lengths"] for _ in range(games)]
    for kind, at in [("shortest", 0), ("typical", 30), ("longest", -1)]:
        record = alehouse.Record.parse(files[f"buccaneers-2-target-6-{kind}.json"])
        kinds = [event.kind for step in record.steps() for event in step.events]
        assert kinds.count("bust") + kinds.count("banked") == lengths[at]
        assert record.rules["target"] == 6
    Path("file").touch()
    assert "it is a file, not a folder" in run(f"{SMALL} --examples file").err
