import io
import json
import re
import shutil
from pathlib import Path

import pytest

import alehouse
from alehouse import Record, Voice
from alehouse.cli.playing import game as host
from alehouse.core.catalogue import find

SHORT = "play buccaneers --rule target=3 --seed 1"
WIPE = "\x1b[3J"


@pytest.mark.parametrize("name", alehouse.game_names())
def test_a_person_plays_each_game_to_its_end_by_number(run, name):
    short = {"buccaneers": "target=3", "booty": "turn_limit=8", "race": "days=8", "pig": "target=9"}
    rule = f"--rule {short[name]}" if name in short else ""
    result = run(f"play {name} --seats you,random --seed 1 --save g.json {rule}", typed=Last())
    assert (result.code, result.err) == (0, "")
    assert Record.read("g.json").replay().over
    assert " won" in result.words or "shared the win" in result.words


class Last(io.StringIO):
    """A player who reads the saved game, and types the number of its last legal move."""

    def readline(self):
        return f"{len(Record.read('g.json').replay().state.moves())}\n"


def test_bots_need_no_input_and_leave_no_file(run):
    result = run(SHORT, "--seats", "easy,medium,medium", typed=None)
    assert result.code == 0
    assert "Easy (bot), Medium 2 (bot) and Medium 3 (bot)" in result.words
    assert result.words.endswith(" won.")
    assert not list(Path().iterdir())


def test_a_seed_repeats_a_game(run):
    one, same, other = (run(f"play buccaneers --seats easy,random --seed {n}") for n in (1, 1, 2))
    assert one.out == same.out != other.out


def test_everything_that_happened_is_told_once_and_in_order(run):
    result = run(SHORT, "--seats", "random:Anna,random:Ben", "--save", "g.json")
    voice = Voice(["Anna", "Ben"])
    texts = [e.text for step in Record.read("g.json").steps() for e in step.told(None, voice)]
    log = [line[2:] for line in result.out.split("\n\n")[1].splitlines()]
    assert " ".join(log).split() == " ".join(texts).split()


def test_a_move_is_taken_by_notation_and_a_wrong_one_changes_nothing(run):
    run("play booty --seed 1 --save g.json")
    before = Record.read("g.json")
    move = str(before.replay().state.moves()[-1])
    result = run(
        "play --resume g.json", typed="dance\n999\n0\n\n\x1b[2J\nhelp\nrules\nmoves\nboard\n"
    )
    assert len(re.findall(r"(?m)^> .*\nNo: ", result.out)) == 4
    assert "House rules" in result.out
    assert "\x1b" not in result.out
    assert Record.read("g.json") == before
    run("play --resume g.json", typed=f"  {move.upper()} \n")
    assert Record.read("g.json").moves[len(before.moves)] == move


@pytest.mark.parametrize("typed", ["", "QUIT\n1\n", None])
def test_leaving_saves_to_a_new_file_and_says_how_to_resume(run, typed):
    Path("alehouse-booty-1.json").write_text("mine")
    result = run("play booty", typed=typed)
    assert result.code == 0
    assert "alehouse play --resume alehouse-booty-2.json" in result.out
    assert Path("alehouse-booty-1.json").read_text() == "mine"
    assert Record.read("alehouse-booty-2.json").replay().state.actor == 0


def test_a_resumed_game_keeps_its_names_and_seats(run):
    run("play booty --seats random:Hook,you:Anna --seed 1 --save g.json", typed="1\n")
    before = Record.read("g.json")
    result = run("play --resume g.json", typed="1\n")
    after = Record.read("g.json")
    assert "Hook (bot) and Anna (you)" in result.words
    assert (after.names, after.played_by) == (before.names, before.played_by)
    assert after.moves[: len(before.moves)] == before.moves != after.moves


def test_a_bot_can_take_over_a_resumed_seat(run):
    run("play booty --seats you:Anna,random --seed 1 --save g.json")
    before = Record.read("g.json")
    run("play booty --resume g.json --seats random,random --save h.json")
    after = Record.read("h.json")
    assert Record.read("g.json") == before
    assert after.replay().over
    assert after.played_by[-1].model_dump() == {
        "seat": 0,
        "player": "random",
        "from_move": len(before.moves),
    }


def test_a_game_is_saved_elsewhere_if_its_folder_goes(run):
    class Vandal(io.StringIO):
        def readline(self):
            shutil.rmtree("games")
            return ""

    Path("games").mkdir()
    result = run("play booty --save games/g.json", typed=Vandal())
    assert "can't write games/g.json" in result.err
    assert Record.read("alehouse-booty-1.json").moves


def test_the_limit_of_moves_leaves_a_game_unfinished(run, monkeypatch):
    monkeypatch.setattr(host, "MAX_MOVES", 5)
    result = run("play buccaneers --seats random,random")
    assert "limit of 5 moves. The game is unfinished" in result.words


def test_a_forced_move_is_made_for_a_person(run, monkeypatch):
    state = type(alehouse.load("buccaneers").start())
    moves = state._moves
    monkeypatch.setattr(
        state, "_moves", lambda it: moves(it)[:1] if len(moves(it)) > 2 else moves(it)
    )
    result = run(SHORT, "--save", "g.json", typed=Last())
    turns = [step for step in Record.read("g.json").steps() if step.before.actor == 0]
    forced = [step for step in turns if len(step.before.moves()) == 1]
    assert result.out.count("Your only move") == len(forced) > 0
    assert result.out.count("\n> ") == len(turns) - len(forced)


def test_table_rules_are_preselected_only_for_people(run, monkeypatch):
    monkeypatch.setattr(find("buccaneers"), "table_rules", {"target": 2})

    def target(options):
        result = run(f"play buccaneers --seed 1 --save g.json {options}")
        assert find("buccaneers").caveat in result.words
        return Record.read("g.json").rules["target"], "--rule target=10 undoes" in result.words

    assert target("") == (2, True)
    assert target("--rule target=4") == (4, False)
    assert target("--seats easy,easy") == (10, False)


def test_two_people_never_share_a_screen(run, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    shown = []
    monkeypatch.setattr("alehouse.cli.output.common.board", lambda view, *_: f"<seat {view.seat}>")
    monkeypatch.setattr(
        find("booty"),
        "word",
        lambda _, event, voice: shown.append(voice.you) or f"<to {voice.you}>",
    )
    result = run("play booty --seats you:Anna,you:Ben --seed 1", typed=Terminal("1\n" * 40))
    screens = result.out.split(WIPE)
    assert len(screens) > 6
    for screen in screens[:-1]:
        owner = 0 if "Pass the keyboard to Anna" in screen else 1
        assert f"<seat {1 - owner}>" not in screen
        assert f"<to {1 - owner}>" not in screen
        assert f"<to {owner}>" in screen.partition("nobody else can see")[2]
    assert "<" not in screens[-1]
    steps = list(Record.read("alehouse-booty-1.json").steps())
    events = sum(len(step.events) for step in steps)
    assert max(shown.count(0), shown.count(1)) == events


def test_names_are_never_markup_or_control_codes(run):
    result = run(SHORT, "--save", "g.json", "--seats", "random:[/b]:beer:,random:\x1b[31m[red]Ben")
    for out in result.out, run("replay g.json").out:
        assert "│ [/b]:beer: " in out
        assert "│ [red]Ben " in out
        assert "\x1b" not in out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play", "name a game"),
        ("play chess", "unknown game 'chess': choose"),
        ("play booty --seats you,meduim", "'meduim': choose you, random, easy, medium or best"),
        ("play booty --seats you", "is for 2 players, not '1'"),
        ("play booty --seats you:,easy", "can't be empty"),
        ("play booty --seats you:Al,you:al", "two seats are called"),
        ("play booty --seats you:Sam,you:Ѕam\u200d", "two seats are called"),
        ("play booty --seats you:\u3164,easy", "can't be empty or invisible"),
        ("play booty --seats you,easy:You", "choose another name"),
        ("play booty --rule colour=red", "unknown house rule 'colour': choose"),
        ("play booty --rules gone.toml", "can't read gone.toml"),
        ("play booty --save gone/g.json", "can't write gone/g.json"),
        ("play booty --save .", "can't write ."),
        ("play --resume gone.json", "can't read gone.json"),
        ("play race --resume g.json", "is a game of booty"),
        ("play --resume g.json --rule rows=8", "keeps its house rules"),
        ("play --resume g.json --seats you,easy,easy", "has 2 seats"),
        ("play --resume resigned.json", "the game was resigned"),
    ],
)
def test_bad_input_gets_one_line_before_play_starts(run, command, cause):
    record = {"game": "booty", "players": 2, "moves": []}
    Path("g.json").write_text(json.dumps(record))
    Path("resigned.json").write_text(json.dumps(record | {"ended": {"how": "resigned"}}))
    result = run(command)
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert cause in result.err


def test_a_games_own_words_are_listed_and_cost_no_turn(run):
    typed = "help\nMAP\nway  Orval\nway paris\n\n"
    result = run("play race --seed 1 --save g.json", typed=typed)
    assert "way PLACE Find the fastest way" in result.words
    assert "40 Westvleteren" in result.words
    assert "Orval #28" in result.words
    assert "No: there is no place 'paris'" in result.words
    assert result.out.count("Day 1 of 3") == 2
    run("play race --seed 1 --save plain.json")
    assert Record.read("g.json").moves == Record.read("plain.json").moves


def test_a_run_of_moves_is_told_as_one_sentence_before_the_next_question(run):
    result = run("play race --seed 3 --save g.json", typed="bike 1\ntaste\n")
    told = result.words.split("> bike 1")[1].split("Day 1 of 3")[0]
    assert "You cycled to Cantillon in 1 TU; got there first and took the bottle." in told
    assert told.count("Medium") == 1
    assert "> taste │ You tasted at Cantillon" in result.words


def test_a_new_game_replaces_only_a_finished_one(run):
    run(SHORT, "--save", "g.json", typed="quit\n")
    unfinished = Path("g.json").read_text()
    assert run("play --resume g.json --save g.json", typed="quit\n").err == ""
    bots = SHORT, "--seats", "easy,easy", "--save", "g.json"
    assert "is now in g-old-1.json" in run(*bots).err
    assert run(*bots).err == ""
    Path("g.json").write_text("my notes")
    assert "is now in g-old-2.json" in run(*bots).err
    assert [path.read_text() for path in sorted(Path().glob("g-old*"))] == [unfinished, "my notes"]
    assert "--resume g.json" in run("play g.json").err


@pytest.mark.parametrize(("answer", "ended"), [("y", True), ("n", False)])
def test_a_number_that_would_throw_a_day_away_asks_first(run, answer, ended):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    start = "play race --seats you,you --seed 1 --save"
    run(start, "a.json", typed="quit\n")
    number = len(Record.read("a.json").replay().state.moves())
    result = run(start, "b.json", typed=Terminal(f"{number}\n{answer}\nquit\n"))
    assert "End your day with 24 TU unused?" in result.out
    assert ("end" in Record.read("b.json").moves) == ended


def test_a_board_can_be_read_in_ascii(run, monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(screen := io.BytesIO(), "ascii"))
    run("play booty --seats easy,easy --rule turn_limit=2")
    assert b"@ coin" in screen.getvalue()
    assert len(re.findall(rb"\d \|[ .@oP^v\[\]]+\|", screen.getvalue())) == 9


def test_a_level_of_the_ladder_plays_resumes_and_enters_the_lab(run):
    run("play buccaneers --seats you,Level2 --seed 1 --save g.json", typed="quit\n")
    assert (record := Record.read("g.json")).names[1] == "Level 2"
    assert (record.player(1), run("play --resume g.json", typed="quit\n").code) == ("level2", 0)
    said = run("lab buccaneers --seats level2,level3 --games 4 --workers 1").words
    assert "Wins for one level3 bot against easy" in said
