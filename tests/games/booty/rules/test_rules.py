import pytest
from support.booty import after, conserved, looks_like, position, random_steps

import alehouse
from alehouse import CHANCE, IllegalMove, InputError, Voice

DEAL = [f"card {name}" for name in ["1", "2", "3", "4", "sword", "1", "2", "3", "5", "6"]]

BOARD = """
    . . . . . o
    . . . . . .
    . . . o . .
    . . . . . .
    o o . . . .
    . . o . o .
"""

GUARDED = """
    . . . . . o
    . . P . . .
    . . . o . .
    . . . . . .
    o o . . . .
    . . o . o .
"""

HELD = """
    . . . . . o
    . . . . . .
    . . . o . .
    . . . . . .
    o @ . . . .
    . . o . o .
"""

WEDGED = BOARD.replace("o o . . . .", "o o P . . .")


def stops(state, card, column):
    prefix = f"play {card} {column}"
    return [str(move).split()[2] for move in state.moves() if str(move).startswith(prefix)]


def told(state, move, seat=0):
    return [event.text for event in state.step(move).told(seat, Voice(("Anna", "Ben"), seat))]


def test_a_coin_starts_on_each_jolly_roger():
    state = alehouse.load("booty").start()
    table = state.view(None).to_json()
    assert table["coins"] == table["jolly_rogers"] == ["a1", "b9", "c1", "d9", "e1", "f9"]
    assert (table["booty"], table["pirate"], table["deck"]) == ([7, 7], None, 27)
    odds = {str(move): round(27 * chance) for move, chance in state.chances()}
    assert odds == {f"card {n}": 4 for n in range(1, 7)} | {"card sword": 3}


@pytest.mark.parametrize(
    ("turned_up", "starter"), [("5 4", 0), ("6 sword", 1), ("4 4 1 2", 1), ("5 5 6 6 2 1", 0)]
)
def test_the_higher_card_starts_and_a_tie_is_drawn_again(turned_up, starter):
    shown = turned_up.split()
    state = after(alehouse.load("booty").start(), *DEAL, *(f"card {name}" for name in shown))
    assert state.actor == starter
    assert state.view(None).to_json()["discards"] == sorted(shown)
    assert state.view(1).to_json()["hand"] == ["1", "2", "3", "5", "6"]


def test_ties_can_use_up_the_deck_while_a_card_is_turned_up():
    deal = [f"card {name}" for name in "1111222233"]
    ties = [f"card {name}" for name in [*"33444455556666", "sword", "sword"]]
    state = after(alehouse.load("booty").start(), *deal, *ties, "card sword")
    conserved(state)
    table = state.view(0).to_json()
    assert (table["turned_up"], table["deck"], table["discards"]) == (["sword"], 16, [])
    assert table["known"][1] == ["2", "2", "2", "3", "3"]
    assert state.play("card 6").actor == 0


def test_a_card_moves_a_coin_by_its_number_or_to_the_edge():
    state = position(BOARD)
    assert stops(state, 1, "d") == ["d3", "d5"]
    assert stops(state, 4, "a") == ["a1", "a6"]
    assert stops(state, 3, "c") == ["c4"]


def test_a_coin_stops_before_the_pirate_and_cannot_move_from_under_him():
    assert stops(position(GUARDED), 4, "c") == ["c4"]
    assert stops(position(GUARDED), "sword", "c") == ["c2", "c3", "c4"]
    assert not [move for move in position(HELD).moves() if move.square.column == 1]


def test_a_sword_arm_is_one_to_six_or_by_house_rule_seven():
    for sword, squares in [("wild", ["a2", "a3", "a4", "a5", "a6", "a7"]), ("seven", ["a8"])]:
        game = alehouse.load("booty", rules={"sword": sword})
        assert stops(after(game.start(), *DEAL, "card 5", "card 4"), "sword", "a") == squares


def test_wasted_moves_push_a_coin_against_what_it_touches():
    state = position(GUARDED, wasted_moves=True)
    assert stops(state, 2, "e") == ["e1", "e3"]
    assert stops(state, 1, "d") == ["d3", "d5"]
    assert stops(state.play("play 3 c4"), 1, "c") == ["c3", "c4"]
    assert told(state, "play 2 e1") == ["You wasted a 2 on the coin on e1."]


def test_three_in_a_row_are_plundered_and_their_owners_bury():
    state = after(position(BOARD), "play 4 f2")
    assert told(state, "play 1 c2", seat=1) == [
        "Anna slid c1 to c2 with a 1.",
        "Anna plundered 3 coins: a2, b2 and c2!",
        "Anna buried 2 coins on a1 and c1, leaving 8.",
        "You buried 1 coin on b6, leaving 6.",
    ]
    state = state.play("play 1 c2")
    looks_like(
        state,
        """
        . o . . . .
        . . . . . .
        . . . o . .
        . . . . . .
        . . . . . o
        o . o . o .
        """,
    )
    assert state.view(None).to_json()["last_turn"] == {
        "seat": 0,
        "slides": [
            {"card": "4", "from": "f6", "to": "f2"},
            {"card": "1", "from": "c1", "to": "c2"},
        ],
        "plundered": ["a2", "b2", "c2"],
        "buried": ["a1", "b6", "c1"],
    }


def test_a_run_counts_only_after_the_second_card():
    lined_up = position(BOARD).play("play 1 c2")
    assert lined_up.table.booty == (7, 7)
    assert lined_up.play("play 3 c5").table.booty == (7, 7)
    assert lined_up.play("play 2 d2").table.booty == (9, 5)


def test_a_coin_under_the_pirate_is_taken():
    looks_like(
        after(position(HELD), "play 1 c2", "play 2 d2"),
        """
        . o . o . o
        . . . . . .
        . . . . . .
        . . . . . .
        . P . . . .
        o . o . o .
        """,
    )


def test_a_run_made_by_burying_stays_for_the_next_player():
    state = position("""
        . . . . . .
        . . . . . .
        o o o . . .
        . . . . . .
        . . . . . o
        . . . o o .
    """)
    state = after(state, "play 1 f3", "play 2 f5", "pirate stay", "card 1", "card 2")
    assert state.table.booty == (8, 6)
    assert after(state, "play 1 f6", "play 2 f4").table.booty == (6, 8)


def test_two_runs_are_both_taken():
    state = position("""
        . . . . . .
        . . . o o .
        . . . . . o
        . . o . . .
        o o . . . .
        . . . . . .
    """)
    assert after(state, "play 1 c2", "play sword f5").table.booty == (10, 4)


@pytest.mark.parametrize(("diagonals", "booty"), [(False, (7, 7)), (True, (9, 5))])
def test_diagonals_count_by_house_rule_and_share_their_corner(diagonals, booty):
    picture = """
        . . . . . o
        . . . . . .
        . . . . . .
        . . . . . .
        . o . o . .
        o . o . o .
    """
    state = after(position(picture, diagonals=diagonals), "play 2 c3", "play 1 f5")
    assert state.table.booty == booty


def test_having_no_coins_is_not_a_loss_but_owing_one_is():
    assert after(position(BOARD, booty=(13, 1)), "play 1 c2", "play 4 f2").actor == 0
    step = after(position(BOARD, booty=(13, 1)), "play 1 c2").step("play 2 d2")
    assert step.told(1)[-1].text == "You had to bury 2 coins and had only 1. Sunk!"
    table = step.after.view(0).to_json()
    assert (step.after.actor, step.after.winners) == (None, (0,))
    assert (table["coins"], table["booty"]) == ([None] * 4 + ["e1", "f6"], [17, 1])
    assert table["last_turn"]["buried"] == []


@pytest.mark.parametrize(("booty", "winners"), [((7, 7), (0,)), ((6, 8), (0, 1)), ((5, 9), (1,))])
def test_the_last_turn_ends_after_burying(booty, winners):
    state = position(BOARD, booty=booty, turn=60, turn_limit=60)
    assert state.view(0).to_json()["turns_left"] == 1
    state = after(state, "play 1 c2", "play 4 f2")
    assert (state.actor, state.winners, state.view(0).turns_left) == (None, winners, 0)


def test_the_pirate_goes_anywhere_else_and_the_hand_is_filled():
    state = after(position(GUARDED), "play 1 e2", "play 2 e4")
    assert len(state.moves()) == 36
    state = state.play("pirate d4")
    assert state.actor is CHANCE
    assert [told(state, "card 6", seat) for seat in (0, 1, None)] == [
        ["You drew a 6."],
        ["Anna drew a card."],
        ["Anna drew a card."],
    ]
    assert after(state, "card 6", "card 6").actor == 1


@pytest.mark.parametrize(
    ("picture", "moves", "reason"),
    [
        (HELD, ["play 1 b3"], "the coin on b2 is under the pirate"),
        (BOARD, ["play 6 a6"], "you have no 6: you hold 1, 2, 3, 4 and sword"),
        (BOARD, ["play 1 d6"], "a 1 takes the coin on d4 to d3 or d5, not d6"),
        (BOARD, ["play 1 c1"], "a card must shift its coin"),
        (BOARD, ["play 1 g1"], "g1 is off the board, which runs from a1 to f6"),
        (BOARD, ["play 1 c0"], "c0 is off the board"),
        (GUARDED, ["play 4 c5"], "the pirate on c5 is in the way"),
        (WEDGED, ["play 1 c2"], "the coin on c1 is wedged between the pirate and the edge"),
        (BOARD, ["pirate c5"], "play two cards before"),
        (BOARD, ["card 4"], "no card is due"),
        (BOARD, ["play 1 e2", "play 2 e4", "play 3 e1"], "you have played both cards"),
        (BOARD, ["play 1 e2", "play 2 e4", "pirate a7"], "a7 is off the board"),
        (GUARDED, ["play 1 e2", "play 2 e4", "pirate c5"], "already on c5"),
        (BOARD, ["play 1 e2", "play 2 e4", "pirate a1", "pirate a2"], "come off the deck first"),
        (BOARD, ["play 7 a1"], "'7' is not a card"),
        (BOARD, ["play 1 55"], "'55' is not a square"),
        (BOARD, ["play ² é²"], "is not a card"),
        (BOARD, ["hoist the sail"], "is not a move: write one like"),
    ],
)
def test_a_refusal_says_why(picture, moves, reason):
    state = after(position(picture), *moves[:-1])
    with pytest.raises(IllegalMove, match=reason):
        state.play(moves[-1])


@pytest.mark.parametrize("typed", ["PLAY Sword C4", " play  sword c 4 ", "playswordc4"])
def test_notation_is_read_in_any_case_and_spacing(typed):
    assert str(position(BOARD).read(typed)) == "play sword c4"


def test_just_the_listed_moves_are_allowed():
    for step in random_steps(1, turn_limit=6, rows=6, columns=4, wasted_moves=True):
        state = step.before
        squares = [f"{column}{row}" for column in "abcde" for row in range(8)]
        tries = [f"play {card} {to}" for card in [*"123456", "sword"] for to in squares]
        allowed = set()
        for move in [*tries, *(f"pirate {to}" for to in [*squares, "stay"])]:
            try:
                allowed.add(state.read(move))
            except IllegalMove:
                continue
        assert allowed == set(state.moves())


def test_house_rules_are_deduce_as_typed():
    rules = alehouse.load("booty", rules={"columns": "8", "turn_limit": "0"}).rules
    assert (rules.columns, rules.turn_limit) == (8, None)
    with pytest.raises(InputError, match="coins must be at least 4 on 8 columns") as refusal:
        alehouse.load("booty", rules={"columns": 8, "coins": 3})
    assert refusal.value.field == "coins"
    with pytest.raises(InputError, match="4, 6 or 8"):
        alehouse.load("booty", rules={"columns": 5})
