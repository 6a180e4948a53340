import json
from pathlib import Path
from random import Random

import pytest

import alehouse
from alehouse import InputError, Match, Record
from alehouse.core.match import MAX_MOVES

FIXTURES = Path(__file__).parents[1] / "fixtures" / "record-1"
ENDINGS = json.loads((FIXTURES / "endings.json").read_text())


@pytest.fixture(scope="module")
def match():
    game = alehouse.load("buccaneers", rules={"target": 3})
    return Match(game).run([alehouse.bot("random", game, 1)] * 2, Random(1))


@pytest.fixture
def document(match):
    return json.loads(Record.of(match, ["Zoë", "Ben"]).dumps())


@pytest.mark.parametrize("name", ["buccaneers", "booty", "race"])
def test_a_record_of_format_1_still_replays_to_the_same_end(name):
    state = Record.read(FIXTURES / f"{name}.json").replay().state
    table = state.view(None).to_json()
    seen = {"winners": list(state.winners), **table}
    assert {key: seen[key] for key in ENDINGS[name]} == ENDINGS[name]


def test_a_record_spells_out_every_rule(match, document):
    assert set(document["rules"]) == set(match.game.Rules.model_fields)
    assert (document["format"], document["names"]) == (1, ["Zoë", "Ben"])


def test_only_the_game_its_players_and_its_moves_are_needed():
    record = Record.parse('{"game": "buccaneers", "players": 2, "moves": [], "comment": "hi"}')
    assert record.replay().state == alehouse.load("buccaneers").start()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_reads_the_same_after_an_editor_had_it(match, document, tmp_path, encoding):
    path = tmp_path / "game.json"
    text = json.dumps(document, ensure_ascii=False, indent=4).upper()
    text = text.replace("TRUE", "true").replace("FALSE", "false").replace("NULL", "null")
    path.write_text(text, encoding, newline="\r\n")
    record = Record.read(path)
    assert record.names == ("ZOË", "BEN")
    assert record.replay().state == match.state


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2, "moves": 0}, "format '2' needs a newer Alehouse"),
        ({"revision": 99}, "revision 99"),
        ({"game": "chess"}, "unknown game"),
        ({"players": 10**9}, "2 to 6 players"),
        ({"names": ["Anna"]}, "1 name for 2 players"),
        ({"names": ["Anna", "x" * 41]}, "names, item 2: can't be longer than 40"),
        ({"played_by": [{"seat": 2, "player": "easy"}]}, "no seat 2"),
        ({"rules": {"target": 0}}, "target"),
        ({"moves": ["dance"]}, "move 1, 'dance'"),
        ({"moves": [4]}, "moves, item 1"),
        ({"moves": ["x"] * (MAX_MOVES + 1)}, "limit of 100,000"),
    ],
)
def test_a_wrong_record_gets_the_file_and_the_cause(document, change, cause):
    with pytest.raises(InputError, match=f"^game.json: .*{cause}"):
        Record.parse(json.dumps(document | change), "game.json")


def test_a_move_after_the_end_is_refused_by_its_number(document):
    document["moves"].append("stop")
    with pytest.raises(InputError, match=f"move {len(document['moves'])}, .*the game is over"):
        Record.parse(json.dumps(document))


def test_a_record_cut_off_anywhere_says_so(match):
    text = Record.of(match).dumps().rstrip()
    for length in range(1, len(text), 3):
        with pytest.raises(InputError, match=r"line \d+: the file is cut off"):
            Record.parse(text[:length])


def test_names_lose_control_codes_and_keep_their_letters(document):
    document["names"] = ["\x1b]0;An\x07na\u202e\x9b", "\x1b[32m[b]Zoe\u0308\n👩‍🚀\ud800"]
    assert Record.parse(json.dumps(document)).names == ("]0;Anna", "[b]Zoë 👩‍🚀")
