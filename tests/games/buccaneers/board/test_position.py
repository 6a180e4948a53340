"""A position is accepted if play can reach it, and otherwise refused with the reason."""

from itertools import combinations, product

import pytest
from support.position import decisions, entered, reread

import alehouse
from alehouse.core.errors import InputError
from alehouse.drawing.position import PositionForm, Unfinished
from alehouse.games.buccaneers.board import possible
from alehouse.games.buccaneers.bots.engine import in_order
from alehouse.games.buccaneers.rules.dice import ALL_DICE, Die, Face, without
from alehouse.games.buccaneers.rules.moves import Raid
from alehouse.games.buccaneers.rules.turn import Turn

ROLL = "roll=green:jug,blue:shield,red:boot"
BOOTS = "roll=green:boot,blue:boot,red:boot"
GRIM = {"green": [3, 0, 3, 0], "blue": [0, 6, 0, 0], "red": [0, 0, 0, 6], "black": [3, 0, 0, 3]}
NO_BOOTS = {colour: [2, 2, 0, 2] for colour in ("green", "blue", "red")}
NO_HARM = {colour: [3, 3, 0, 0] for colour in ("green", "blue", "red")}


def copied(state):
    """As the player to move would enter it."""
    islands = in_order(state)
    return reread(
        state.game,
        scores=[island.score for island in islands],
        ramparts=[island.ramparts for island in islands],
        locked=without(state.turn.locked, [die for die in state.roll if die.face is Face.SKULL]),
        roll=state.roll,
        decision=state.phase,
    )


@pytest.mark.parametrize(("players", "level"), [(2, "medium"), (2, "random"), (4, "easy")])
def test_a_position_from_play_gets_the_same_advice(players, level):
    game = alehouse.load("buccaneers", players)
    for step in decisions(game, level, games=1, limit=120):
        state, seat = step.before, step.before.seat
        advice = alehouse.advise(game, PositionForm.of(game).view(copied(state)))
        seated = {
            Raid((move.seat + seat) % players) if isinstance(move, Raid) else move: chance
            for move, chance in advice
        }
        assert seated == pytest.approx(dict(alehouse.advise(game, state.view(seat))))


@pytest.mark.parametrize(
    "rules", [{}, {"raid_collapses": True}, GRIM, NO_BOOTS, {"red": "1,0,5,0"}]
)
def test_every_position_from_play_is_accepted_and_its_move_applied(rules):
    game = alehouse.load("buccaneers", 3, rules)
    for step in decisions(game, "random", games=4):
        asked = copied(step.before)
        state = PositionForm.of(game).view(asked).state
        assert (state.turn, state.phase) == (step.before.turn, step.before.phase)
        if step.before.seat == 0:
            after = asked.edited(PositionForm.of(game).after(asked, state.play(step.move)))
            assert after.islands(game) == step.after.islands
            if step.after.phase == "lock":
                assert PositionForm.of(game).view(after).moves() == step.after.moves()
            else:
                assert (after.locked, after.roll) == (step.after.turn.locked, ())


def test_the_dice_that_are_accepted_are_just_those_that_rolls_can_reach():
    game = alehouse.load("buccaneers", 2, GRIM)
    reached, seen, ahead = set(), set(), [Turn()]
    while ahead:
        turn = ahead.pop()
        if turn in seen:
            continue
        seen.add(turn)
        if turn.must_draw:
            ahead += [turn.draw(draw) for draw, _ in turn.draws()]
            continue
        for roll, _ in turn.rolls(game.sides):
            if not (rolled := turn.roll(roll)).bust:
                reached.add((turn.locked, roll.dice))
                ahead += [rolled.lock(move.leave) for move in rolled.choices() if move.again]

    def shown(dice, size):
        return {
            tuple(sorted(map(Die, colours, faces)))
            for colours in set(combinations(dice, size))
            for faces in product(*([f for f in Face if game.sides[c][f]] for c in colours))
        }

    accepted = set()
    for locked in (dice for size in range(8) for dice in shown(ALL_DICE, size)):
        for roll in shown(without(ALL_DICE, [die.colour for die in locked]), 3):
            try:
                possible.check_dice(game, locked, roll)
            except InputError:
                continue
            accepted.add((locked, roll))
    assert accepted == reached


@pytest.mark.parametrize(
    ("query", "rules", "reason"),
    [
        (f"{ROLL}&scores=10,0", {}, "with 10 points, you would already have won"),
        (f"{ROLL}&scores=0,6", {"target": 5}, "Player 2 would already have won"),
        (f"{ROLL}&ramparts=4,3", {}, "3 ramparts, not 4"),
        (f"{ROLL}&ramparts=3,0", {"raid_collapses": True}, "Player 2's ramparts go back up"),
        ("ramparts=0,3", NO_BOOTS, "only a raid fells your last rampart"),
        ("ramparts=2,3", NO_HARM, "can't bust or raid"),
        (f"{ROLL},black:jug", {}, "3 dice, not 4"),
        ("roll=black:jug,black:boot", {}, "only 1 black die, and here are 2"),
        (f"{ROLL}&locked=red:jug,red:jug", {}, "only 2 red dice, and here are 3"),
        (ROLL, {"blue": "6,0,0,0"}, "a blue die has no shield"),
        (f"{ROLL}&locked=green:boot", {}, "a boot is never locked"),
        ("roll=red:skull&locked=red:skull,blue:skull", {}, "three skulls are a bust"),
        (f"{ROLL}&locked=blue:shield,blue:shield,red:shield", {}, "three locked shields end"),
        ("locked=" + "green:jug,blue:jug," * 3 + "red:jug", {}, "7 dice locked, too few"),
        ("locked=green:jug&roll=red:skull,red:skull,green:jug", GRIM, "no rolls lead here"),
        (f"{ROLL}&decision=raid", {}, "a raid takes three boots"),
        (f"{BOOTS}&decision=raid&ramparts=3,0", {}, "no rival has a rampart"),
        ("roll=pink:jug", {}, "no die is 'pink'"),
        ("scores=-1", {}, "greater than or equal to 0"),
    ],
)
def test_what_cannot_occur_is_refused_with_the_reason(query, rules, reason):
    with pytest.raises(InputError, match=reason) as refusal:
        entered("buccaneers", query, **rules)
    assert not isinstance(refusal.value, Unfinished)


def test_three_boots_ask_for_a_raid_unless_it_is_done():
    assert entered("buccaneers", BOOTS).state.phase == "raid"
    assert entered("buccaneers", f"{BOOTS}&decision=lock").state.phase == "lock"
    assert entered("buccaneers", f"{BOOTS}&ramparts=3,0").state.phase == "lock"
    with pytest.raises(Unfinished, match="tap two more dice"):
        entered("buccaneers", "roll=green:boot")
