import io
import re
from random import Random

import pytest
from msgspec.structs import replace
from rich.console import Console
from support.race import scene

import alehouse
from alehouse import IllegalMove, Match, Voice
from alehouse.cli.playing.keyboard import read_move
from alehouse.core.errors import InputError
from alehouse.games.race.rules import scoring
from alehouse.games.race.terminal import RaceTerminal
from alehouse.games.race.text import sheet

VOICE = Voice(["Anna", "[/b]" + "Ben" * 12, "Cas", "Dirk"], you=0)
CHIMAY, ORVAL = 15, 28
LOOKS = {look.usage: look.show for look in RaceTerminal.looks}


def draw(view, voice):
    return RaceTerminal(view.game).draw(view, voice)


def menu(view, voice):
    return RaceTerminal(view.game).menu(view, voice)


def position(rules=None, **racer):
    state = Match(alehouse.load("race", 2, rules)).run([None, None], Random(1)).state
    return state.with_racer(replace(state.racer, **racer))


def shown(part, state):
    console = Console(file=io.StringIO(), width=120)
    console.print(part(state.view(state.mover), VOICE))
    return console.file.getvalue()


def words(part, state):
    return " ".join(shown(part, state).split())


def look(usage, state, typed=""):
    return words(lambda view, voice: LOOKS[usage](view, voice, typed), state)


def test_the_table_shows_what_a_player_has():
    state = position(place=CHIMAY, time=9, alcohol=6, backpack=(0, 2, 3, 0), cheeses=1)
    text = words(draw, state)
    assert "9 TU Chimay #15" in text
    assert "6 of 8! 0, +4 at end" in text
    assert "Backpack 2 yellow 3 red, 1 cheese" in text
    assert all(f"{colour} {level}" in text for colour, level in state.market.to_json().items())
    assert "Dice board black[3][3][3]" in text


def test_an_expansion_that_is_off_is_not_drawn():
    state = position({"market": False, "dice_master": False})
    text = words(draw, state) + words(menu, state) + look("key", state)
    assert "bribe costs" in text
    assert not re.search("Market|Dice|taxi costs|earns a die", text)


@pytest.mark.parametrize(("time", "warning"), [(0, None), (30, "Hurry!"), (39, "Too far")])
def test_the_way_home_warns_as_time_runs_out(time, warning):
    text = words(draw, position({"days": [40]}, place=ORVAL, time=time))
    assert f"TU, with {40 - time} TU left in the race" in text
    assert re.findall("Hurry!|Too far", text) == ([warning] if warning else [])


def test_each_trip_stands_in_its_row_and_column_with_its_time():
    state = position(place=CHIMAY, backpack=(0, 0, 12, 0))
    lines = shown(menu, state).splitlines()
    header = next(line for line in lines if line.startswith("To "))
    for go, time in state.game.departures[CHIMAY].items():
        row = next(line for line in lines if f"#{go.place} " in line)
        cell = row[header.index(go.way) - 4 :].split()
        if go in state.moves():
            assert cell[:2] == [f"{state.moves().index(go) + 1})", str(time)]


@pytest.mark.parametrize("rules", [{"days": [16]}, {"days": [16], "market": False}])
def test_every_move_has_its_number_within_80_columns(rules):
    game = alehouse.load("race", 4, rules)
    bots = [alehouse.bot("random", game, 1)] * 4
    for step in Match(game).steps(bots, Random(1)):
        if moves := step.before.moves():
            text = shown(menu, step.before)
            numbers = sorted(map(int, re.findall(r"(?<![(\d])(\d+)\) ", text)))
            assert numbers == list(range(1, len(moves) + 1))
            assert max(len(line) for line in text.splitlines()) <= 80


def test_the_end_breaks_the_score_down():
    state = position({"days": [8]}, place=CHIMAY, tasted=frozenset({CHIMAY}), cheeses=2)
    state = state.play("end").play("end")
    text = words(draw, state)
    numbers = state.game.numbers
    assert "Tastings 1 × 4 4 · " in text
    assert "Cheeses 2 × 2 4 · " in text
    assert f"Not home in time -{numbers.late_penalty} · " in text
    assert text.endswith(f"Total {scoring.score(state, 0)} ★ 0")


def test_the_final_count_adds_up_and_names_the_objectives_that_scored():
    game = alehouse.load("race", 4, {"days": [24, 8]})
    state = Match(game).run([alehouse.bot("medium", game, 1)] * 4, Random(1)).state
    lines = list(sheet.lines(state, [scoring.breakdown(state, seat) for seat in range(4)]))
    for seat in range(4):
        assert sum(line.points[seat] for line in lines) == scoring.score(state, seat)
        assert f"{len(state.racers[seat].visited)} × 2" in words(draw, state)
    taken = {game.map.objectives[card].name for racer in state.racers for card in racer.cards}
    assert taken
    assert all(f"Objective: {name}" in words(draw, state) for name in taken)
    assert max(map(len, shown(draw, state).splitlines())) <= 80


def test_a_trip_that_spends_dice_says_which_and_asks():
    state = scene(place=1, held="red:2 yellow:2")
    taxis = [state.moves().index(state.read(taxi)) + 1 for taxi in ("taxi 0", "taxi 2")]
    text = words(menu, state)
    assert f"{taxis[1]}) 0 TU" in text
    assert "Going by {} or {} spends red[2] yellow[2]".format(*taxis) in text
    doubt = RaceTerminal(state.game).doubt
    assert doubt(state.view(0), state.read("taxi 2")) == "Spend a red 2 and a yellow 2 on it?"
    assert not doubt(state.view(0), state.read("bike 2"))


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("h orval", "hitch 28"),
        ("H28", "hitch 28"),
        ("t 28", "train 28"),
        ("ta", "taste"),
        ("b", "buy"),
        ("end", "end"),
    ],
)
def test_shorthand(typed, move):
    state = position(place=CHIMAY)
    assert str(read_move(state, state.view(0), typed)) == move


def test_a_question_takes_yes_no_or_a_colour():
    state = position(place=CHIMAY, backpack=(0, 0, 1, 0)).play("train 28").play("on time")
    answers = [str(read_move(state, state.view(0), typed)) for typed in ("y", "red", "n")]
    assert answers == ["drink red", "drink red", "pass"]


@pytest.mark.parametrize("typed", ["e", "en", "y", "n"])
def test_no_slip_of_a_finger_ends_the_day(typed):
    state = position()
    with pytest.raises(IllegalMove):
        read_move(state, state.view(0), typed)


def test_a_usual_turn_leaves_room_for_what_just_happened():
    game = alehouse.load("race", 2, {"days": [24]})
    heights = sorted(
        len((shown(draw, step.before) + shown(menu, step.before)).splitlines())
        for step in Match(game).steps([alehouse.bot("medium", game, 1)] * 2, Random(1))
        if step.before.moves()
    )
    # The terminal adds a blank line, the question and the line to type on.
    assert heights[len(heights) * 3 // 4] + 3 <= 21
    assert heights[-1] + 3 <= 24


@pytest.mark.parametrize("usage", LOOKS)
def test_each_look_fits_the_screen(usage):
    state = position(place=CHIMAY)
    text = shown(lambda view, voice: LOOKS[usage](view, voice, "home"), state)
    assert 2 < len(text.splitlines()) <= 23
    assert max(map(len, text.splitlines())) <= 80


def test_the_map_has_every_place_where_it_lies():
    state = position(place=CHIMAY, visited=frozenset({CHIMAY, 22}))
    text = shown(lambda view, voice: LOOKS["map"](view, voice, ""), state)
    assert sorted(map(int, re.findall(r"\d+", text))) == list(range(41))
    assert re.search("@◆?15 Chimay", text)
    assert "✓22 Val-Dieu" in text
    assert text.index("Westmalle") < text.index("&0 Grand-Place") < text.index("Orval")
    assert re.search(r"(?m)^◆?40 Westvleteren", text)


def test_goals_go_by_the_names_that_hints_use():
    state = position()
    for card in (*state.cards.row, *state.cards.final):
        assert f"{state.game.map.objectives[card].name}: " in look("goals", state)


def test_a_way_is_made_of_trips_that_can_be_typed():
    state = position()
    text = look("way PLACE", state, "kerkom, 21, #22")
    here, passed = 0, []
    for trip in re.findall(r"(?:bike|train|hitch) \d+", text):
        go = state.game.parse(trip)
        assert go in state.game.departures[here]
        passed.append(here := go.place)
    assert [place for place in dict.fromkeys(passed) if place in (20, 21, 22)] == [20, 21, 22]
    assert "Home is about 8 TU from there" in text


@pytest.mark.parametrize(("typed", "why"), [("", "say where"), ("20, paris", "no place 'paris'")])
def test_a_way_to_nowhere(typed, why):
    with pytest.raises(InputError, match=why):
        look("way PLACE", position(), typed)


def test_a_recap_joins_one_players_deeds_and_leaves_the_hosts_notes_alone():
    trip = scene().step("bike 1")
    taste, note = trip.after.step("taste"), alehouse.Event("forced", 0, text="Your only move: end.")
    events = [*trip.told(0, VOICE), note, *taste.told(0, VOICE)]
    assert [event.text for event in RaceTerminal(trip.after.game).recap(events, VOICE)] == [
        "You cycled to Mill in 1 TU; got there first and took the bottle.",
        "Your only move: end.",
        "You tasted at Mill (+4, alcohol 1).",
    ]
