"""`--lang`. Pig is not translated, so all that changes in it is the terminal's own."""

import io
import re

import pytest
from support.coach import THROWN_AWAY, pig
from support.languages import english_in

from alehouse import Record
from alehouse.cli.output import common
from alehouse.core.events import Voice
from alehouse.language import PSEUDO, speaking

TYPED = ["help", "rules", "quit", "hint", "moves", "board", "roll", "hold", "play", "resume"]


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_game_leaves_no_english_of_the_terminals_own(run):
    typed = "help\n9\nhint\nquit\n"
    played = run(
        f"play pig --seats you:Anna,easy --seed 1 --save g.json --lang {PSEUDO}", typed=typed
    )
    lines = [line for line in played.out.splitlines() if not re.search("│|--lang", line)]
    pigs_own = ["Anna", "Pig", "Scores", "At stake", "g.json"]
    assert not english_in(lines, allowed=[*TYPED, *pigs_own])


@pytest.mark.parametrize(
    ("command", "given"),
    [
        ("play", "buccaneers booty race pig resume"),
        ("play g.json", "resume g.json"),
        ("play --resume gone.json", "gone.json"),
        ("play --resume g.json --rule a=b", "rule rules preset"),
        ("play race --resume g.json", "g.json pig race"),
        ("play --resume g.json --seats you", "seats"),
        ("play pig --seats you:Anna,you:anna", "Anna"),
        ("play pig --seats you:,you", "you"),
        ("rules --export here", "buccaneers booty race pig"),
        ("rules pig --export here", "Pig"),
        ("print", "buccaneers booty race"),
        ("print pig", "Pig buccaneers booty race"),
        ("replay gone.json", "gone.json"),
    ],
)
def test_an_error_leaves_no_english(run, command, given):
    THROWN_AWAY.write("g.json")
    result = run(command, "--lang", PSEUDO)
    assert result.code == 1
    assert not english_in([result.err], allowed=["alehouse", *given.split()])


@pytest.mark.parametrize("language", ["nl", "fr"])
def test_what_must_be_typed_is_named_in_english(run, language):
    result = run(f"play pig --seed 1 --save g.json --lang {language}", typed="help\nquit\n")
    assert re.search(r"help, rules (of|ou) quit\. .* hint\.", result.words)
    assert f"play --resume g.json --lang {language}" in result.words
    assert Record.read("g.json").names == ("Player 1", "Medium")


@pytest.mark.parametrize(
    ("answer", "agreed"), [("o", True), ("OUI", True), ("y", True), ("n", False)]
)
def test_a_question_takes_the_readers_yes_and_the_english_one(run, answer, agreed):
    pig("roll", "die 6", "roll", "die 6", names=("Anna", "Ben")).write("g.json")
    result = run("play --resume g.json --fast --lang fr", typed=Terminal(f"hold\n{answer}\n"))
    assert "avec le coach\xa0? (o/n)" in result.out
    assert ("Anna\xa0: chances de gagner" in result.out) == agreed


def test_a_reviews_plot_stays_aligned_under_longer_labels(run):
    THROWN_AWAY.write("g.json")
    lines = run("review g.json --lang fr").out.splitlines()
    assert "100\xa0% ┤" in "".join(lines)
    edges = [found.start() for line in lines if (found := re.search("[┤│└]", line))]
    assert edges == [6] * 10


@pytest.mark.parametrize("command", ["review g.json", "replay g.json", "rules race", "rules"])
def test_json_stays_english(run, command):
    THROWN_AWAY.write("g.json")
    assert run(command, "--json", "--lang", "fr").out == run(command, "--json").out


def test_a_shared_win_agrees_with_who_reads_it():
    class Drawn:
        actor = None

        def winners_without(self, resigned):
            return 0, 1

    with speaking("nl"):
        told = [
            common.outcome(Drawn(), Voice.here(["Anna", "Ben"], you)).plain for you in (1, None)
        ]
    assert told == ["Je deelde de winst met Anna!", "Anna en Ben deelden de winst."]


def test_french_can_be_read_in_ascii(run, monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(screen := io.BytesIO(), "ascii"))
    pig(names=("Zoë", "Ben")).write("g.json")
    run("replay g.json --lang fr")
    assert b"A table : Zoe et Ben." in screen.getvalue()
    assert b"n'est pas terminee" in screen.getvalue()
