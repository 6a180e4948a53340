"""The companion's rules, and that its board offers only what they allow."""

import ast
import html
import re
from pathlib import Path
from random import Random

import pytest
from support.languages import english_in, read_out
from support.race import COMPANION_EVENTS

import alehouse
from alehouse import CHANCE, IllegalMove
from alehouse.core.errors import InputError
from alehouse.core.events import Voice
from alehouse.core.match import draw
from alehouse.drawing.board import Scene
from alehouse.games.race import companion
from alehouse.games.race.companion import Companion
from alehouse.games.race.companion.board import CompanionBoard
from alehouse.language import PSEUDO, speaking

MARKET = ("level black 2", "level yellow 3", "level red 2", "level brown 3")
DICE = ("red:1", "red:2", "red:4", "red:4", "red:6", "yellow:1", "yellow:2", "yellow:3", "yellow:4")


def start(players=2, **rules):
    return Companion(players, Companion.Rules.read(rules)).start()


def play(state, *entries):
    for entry in entries:
        state = state.play(entry)
    return state


def laid_out(*entries, **rules):
    rolls = (f"roll {die}" for die in DICE)
    return play(start(real_dice=True, **rules), *MARKET, *rolls, *entries)


def seen(state):
    return state.view(None).to_json()


def holding(*dice, **rules):
    return laid_out(*(f"die board {die} to p1 {die}" for die in dice), **rules)


def test_it_is_no_game_to_play():
    assert Companion.name not in alehouse.game_names()
    with pytest.raises(InputError, match="unknown game"):
        alehouse.load(Companion.name)


def test_it_imports_nothing_of_the_reconstruction():
    imported = set()
    for path in Path(companion.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0)
                imported |= {f"{getattr(node, 'module', '')}.{name.name}" for name in node.names}
    used = {found[1] for name in imported if (found := re.search(r"games\.race\.(\w+)", name))}
    assert used == {"companion", "expansions"}


def test_a_fare_moves_the_market():
    state = laid_out("taxi 2 pay 6 yellow lower red")
    assert seen(state)["market"] == {"black": 2, "yellow": 4, "red": 1, "brown": 3}


def test_a_drawn_market_has_two_colours_on_3():
    state = start(dice_master=False).play("draw")
    assert len(state.chances()) == 6
    assert list(seen(state.play("open black red"))["market"].values()) == [3, 2, 3, 2]


def test_a_market_may_be_wrong_while_it_is_corrected():
    state = laid_out("level red 3", "p1 bike 4 take red:4")
    with pytest.raises(IllegalMove, match="add up to 11, not 10"):
        state.play("taxi 1 pay 2 black lower red")
    assert (
        seen(play(state, "level brown 2", "taxi 1 pay 2 black lower red"))["market"]["black"] == 3
    )


def test_spent_dice_go_back_after_the_trips_die_is_taken():
    dice = seen(holding("red:1").play("p1 bike 4 using red:1 take red:4"))["dice"]
    assert (dice["held"], dice["unrolled"]) == ([["red:4"], []], ["red"])


def test_with_taxis_only_black_dice_are_earned_and_spent_on_the_taxi():
    state = laid_out("p1 taxi 3 15-28 pay 6 red lower brown take black:3", taxi_only=True)
    state = state.play("p1 taxi 3 using black:3 pay 4 black lower red")
    assert seen(state)["dice"]["board"].count("black:3") == 3


def test_a_stranded_hitchhiker_takes_an_x_which_returns_as_a_3():
    state = laid_out(
        "roll black:x", "roll black:3", "roll black:3", "p2 stranded", rolled_black=True
    )
    assert seen(state)["dice"]["held"] == [[], ["black:x"]]
    assert seen(state.play("p2 exchange black:x"))["dice"]["board"].count("black:3") == 3


def test_the_end_scoring_needs_no_trip():
    state = holding("red:1", "red:2", "yellow:1", "black:3")
    state = play(state, "p1 exchange yellow:1+RED:1+black:3", "p2 sets 2")
    assert seen(state)["points"] == [15 + 3, 30]


def said(state, entry):
    return [event.text for event in state.step(entry).told(None, Voice.here(["Anna", "Ben", "Cy"]))]


def test_the_winner_is_named_once_everyone_has_a_score():
    state = play(holding("red:1", "yellow:1", "black:3"), "p1 sets 1", "score p2 120")
    assert (seen(state)["totals"], seen(state)["places"]) == ([None, 120], None)
    assert said(state, "score p1 97") == [
        "Base game: Anna with 97.",
        "Anna wins with 121 points. Then: Ben with 120.",  # a set that is still held scores 9
    ]
    assert seen(state.play("score p1 97"))["winners"] == [0]


def test_equal_totals_share_a_place_even_below_zero():
    state, entry = start(3, dice_master=False), "score p3 -1 p1 -20 p2 -1"
    assert seen(state.play(entry))["places"] == [3, 1, 1]
    assert said(state, entry)[1] == "Ben and Cy share the win with −1 point. Then: Anna with −20."


def test_the_result_is_told_again_only_when_it_changes():
    state = play(holding("red:1"), "score p1 0 p2 2")
    assert len(said(state, "level red 3")) == 1
    assert said(state, "p1 exchange red:1")[1] == "Ben wins with 2 points. Then: Anna with 0."
    assert said(state, "score p2 3") == [
        "Ben's base-game score was corrected from 2 to 3.",
        "Anna and Ben share the win with 3 points.",
    ]
    undo = f"undo {seen(state)['entries'] + 1}"
    assert said(state.play("score p2 none"), undo) == [
        "Undone: Ben's base-game score was cleared.",
        "Anna wins with 3 points. Then: Ben with 2.",
    ]
    assert seen(state.play("score p2 none"))["winners"] == []


def test_scores_are_worded_in_every_language():
    state, texts = start(3, dice_master=False), []
    with speaking(PSEUDO):
        for entry in ("score p1 1", "score p1 2 p2 2 p3 0", "score p3 5", "score p1 none"):
            step = state.step(entry)
            state = step.after
            texts += [state.game.word(event, Voice.here()) for event in step.told(None)]
            texts += [*read_out(drawn(state, Random(1))), state.game.prompt(state.view(None))]
    assert not english_in(texts)


def test_the_owners_dice_are_the_ones_rolled():
    state = start(bike_colour="brown", bike_dice=2, bike_faces="2,7,7,7")
    assert {str(move): odds for move, odds in state.chances()} == {
        "roll brown:2": 0.25,
        "roll brown:7": 0.75,
    }


def test_undo_takes_a_roll_back_with_its_entry():
    before = play(start(market=False), *(f"roll {die}" for die in DICE), "p1 bike 4 take red:4")
    after = play(before, "p1 exchange red:4", "roll red:5")
    step = after.step("undo 2")
    assert step.after == before
    assert step.told(None)[0].text == "Undone: Player 1 exchanged a red 4 for 1 red beer."


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("taxi 2 pay 4 yellow lower red", "the fare is 6 yellow beers, not 4"),
        ("taxi 2", "which colour pays"),
        ("taxi 1 pay 2 red lower red", "lower another colour"),
        ("p1 bike 2 pay 4 red lower black", "has no fare"),
        ("p1 bike 5 take red:5", "can't take a red 5"),
        ("p1 train 4 take red:4", "can't take a red 4"),
        ("p1 hitch 3 take black:3", "can't take a black 3"),
        ("p1 taxi 3 15-28 pay 6 red lower brown take black:3", "can't take a black 3"),
        ("p1 train 3 using red:1", "can't shorten"),
        ("p1 bike 1 using red:1 take red:1", "can't take"),
        ("p1 bike 4 using red:4 take red:4", "doesn't hold a red 4"),
        ("bike 4 take red:4", "whose trip"),
        ("p3 bike 4", "no player 3"),
        ("p1 bike 0", "from 1 to 20"),
        ("p2 exchange red:1", "doesn't hold"),
        ("p1 exchange blue:1", "doesn't hold blue 1"),
        ("p1 stranded", "no black die with an X"),
        ("roll red:3", "no red die is to be rolled"),
        ("die board red:2 to board red:9", "have no 9"),
        ("die board red:2 to board yellow:2", "keeps its colour"),
        ("die p2 red:2 to board red:2", "a red 2 doesn't lie there"),
        ("level red 5", "from 1 to 4"),
        ("open black red", "only a draw"),
        ("draw", "no market to set up"),
        ("p1 sets 100", "from 0 to 99"),
        ("score p1 1000", "from −999 to 999"),
        ("score p1 -1000", "from −999 to 999"),
        ("score p1 4 p1 none", "once"),
        ("score p1 4 p3 5", "no player 3"),
        ("score p1 4.5", "whole numbers"),
        ("score", "whole numbers"),
        ("undo 3", "not the last entry"),
        ("p1 bike ٤", "not an entry"),
    ],
)
def test_a_wrong_entry_is_refused_with_the_reason(entry, reason):
    with pytest.raises(IllegalMove, match=reason):
        holding("red:1").play(entry)
    with speaking(PSEUDO), pytest.raises(IllegalMove) as refused:
        holding("red:1").play(entry)
    assert not english_in([str(refused.value)], allowed=[entry, "blue"])


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"market": False, "dice_master": False}, "or both"),
        ({"market": False, "taxi_only": True}, "which is off"),
        ({"dice_master": False, "rolled_black": True}, "which is off"),
        ({"taxi_only": True, "rolled_black": True}, "a hitchhike that can fail"),
        ({"bike_colour": "yellow"}, "different colours"),
        ({"bike_faces": "1,0"}, "bike_faces"),
    ],
)
def test_a_set_up_that_cant_be_played_is_refused(rules, reason):
    with pytest.raises(InputError, match=reason):
        start(**rules)


def test_every_kind_of_event_is_worded_unless_it_is_silent():
    state, told = start(real_dice=True, rolled_black=True), []
    for entry in (
        *("draw", "open black red", "level red 2", "roll red:4", "roll black:x", "p2 stranded"),
        *("p1 bike 4 take red:4", "die p1 red:4 to p1 red:5", "p1 exchange red:5", "p1 sets 1"),
        *("score p1 5 p2 7", "undo 10", "undo 9"),
    ):
        step = state.step(entry)
        state, told = step.after, [*told, *step.told(None)]
    assert {event.kind for event in told} == COMPANION_EVENTS.kinds.keys()
    assert all(bool(event.text) != COMPANION_EVENTS.read(event).silent for event in told)
    assert told[-1].to_json() == {
        "kind": "undid",
        "seat": 0,
        "facts": {"kind": "sets_set", "facts": {"sets": 1}},
        "text": "Undone: Player 1's sets were corrected to 1.",
    }


@pytest.mark.parametrize(
    ("entry", "dutch", "french"),
    [
        (
            "p1 bike 4 using red:1 take red:4",
            "Anna reisde 3 TE met de fiets, gebruikte een rode 1 en pakte een rode 4.",
            "Anna a voyagé 3 UT à vélo, utilisé un 1 rouge et pris un 4 rouge.",
        ),
        (
            "taxi 1 pay 2 black lower brown",
            "Iemand reisde 1 TE met de taxi en betaalde 2 zwarte. Zwart steeg, bruin zakte.",
            "Quelqu’un a voyagé 1 UT en taxi et payé 2 noires. Le noir a monté, le brun a baissé.",
        ),
        (
            "p1 exchange black:3",
            "Anna ruilde een zwarte 3 voor 1 zwart biertje.",
            "Anna a échangé un 3 noir contre 1 bière noire.",
        ),
        (
            "p1 exchange black:3+red:1",
            "Anna ruilde een zwarte 3 en een rode 1 voor 2 zwarte of rode biertjes.",
            "Anna a échangé un 3 noir et un 1 rouge contre 2 bières noires ou rouges.",
        ),
        (
            "die p1 red:1 to p2 red:5",
            "De rode 1 van Anna werd op 5 gedraaid en aan Ben gegeven.",
            "Le 1 rouge d’Anna a été tourné sur 5 et donné à Ben.",
        ),
    ],
)
def test_an_entry_is_told_in_dutch_and_french(entry, dutch, french):
    state = holding("red:1", "black:3")
    (event,) = state.step(entry).told(None)
    for language, said in (("nl", dutch), ("fr", french)):
        with speaking(language):
            assert state.game.word(event, Voice.here(["Anna", "Ben"])) == said


def drawn(state, rng):
    """The board's markup, with a time and something to correct picked."""
    board, scene = CompanionBoard(state.game), Scene(state.view(None), Voice.here())
    markup = "".join(board.draw(scene).parts.values())
    fixes = re.findall(r'data-pick="(fix:[^"]+)"', markup)
    for pick in (f"time:{rng.randint(1, 4)}", rng.choice(fixes or ["fix:nothing"])):
        markup += "".join(board.detail(scene, pick).values())
    return markup


def offered(markup):
    """The entries on the board's buttons."""
    buttons = re.findall(r'<button[^>]* data-move="([^"]+)"([^>]*)>', markup)
    return [html.unescape(entry) for entry, rest in buttons if "disabled" not in rest]


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"dice_master": False, "three_beers": True},
        {"market": False, "rolled_black": True, "real_dice": True},
        {"taxi_only": True, "identical": "colour", "train_colour": "brown", "bike_dice": 2},
    ],
)
def test_every_button_is_legal_no_die_is_lost_and_all_can_be_undone(rules):
    rng, state, before = Random(1), start(3, **rules), []
    dice = sum(kind.count for kind in state.game.rules.dice.kinds) * state.game.rules.dice_master
    for _ in range(50):
        while state.actor is CHANCE:
            state = state.play(draw(state, rng))
        pool = state.pieces.pool
        assert sum(map(len, (pool.board, pool.aside, pool.unrolled, *pool.held))) == dice
        entries = offered(drawn(state, rng))
        assert [str(state.read(entry)) for entry in entries] == entries
        before.append(state)
        telling = [entry for entry in entries if re.search("take|using|pay|draw|roll", entry)]
        chosen = rng.choice(telling if telling and rng.random() < 0.8 else entries)
        step = state.step(chosen)
        assert all(event.text for event in step.told(None))
        if chosen.startswith("undo"):
            del before[-2:]
        state = step.after
    while state.actor is CHANCE:
        state = state.play(draw(state, rng))
    while before:
        state = state.play(f"undo {len(before)}")
        assert state == before.pop()


@pytest.mark.parametrize(
    "rules",
    [{"rolled_black": True, "real_dice": True}, {"taxi_only": True, "train_colour": "brown"}],
)
def test_no_english_is_left_on_the_board_or_in_the_log(rules):
    rng, state = Random(1), start(**rules)
    game = state.game
    with speaking(PSEUDO):
        texts = read_out(CompanionBoard(game).still())
        for _ in range(25):
            if state.actor is CHANCE:
                step = state.step(draw(state, rng))
            else:
                markup = drawn(state, rng)
                texts += [*read_out(markup), game.prompt(state.view(None))]
                step = state.step(rng.choice(offered(markup)))
            state = step.after
            texts += [game.word(event, Voice.here()) for event in step.told(None)]
    assert not english_in(texts)
