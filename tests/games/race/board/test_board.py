"""The race's board, as markup."""

from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support.markup import Elements
from support.race import RULES, card, play, scene, village

import alehouse
from alehouse.core.events import Voice
from alehouse.core.game import Step
from alehouse.core.match import draw
from alehouse.drawing.board import Luck, Scene, Score
from alehouse.drawing.icons import sprite
from alehouse.games.race.board import RaceBoard, pictures
from alehouse.games.race.board.map import geometry
from alehouse.games.race.map import our_map
from alehouse.games.race.rules import scoring

NAMES = ("<b>A</b>", "Easy bot", "Easy bot 2", "Easy bot 3")


def seen(state, seat=0, **more):
    view = state.view(seat)
    return Scene(view, Voice(NAMES, seat), moves=view.moves(), **more)


def drawn(seen):
    return RaceBoard(seen.view.game).draw(seen)


def detail(seen, pick):
    return RaceBoard(seen.view.game).detail(seen, pick)


def dock(state, **more):
    return Elements(drawn(seen(state, **more)).parts["race-dock"])


def step(state, move):
    move, events = state.read(move) if isinstance(move, str) else move, []
    return Step(state, move, state._apply(move, events), tuple(each.event() for each in events))


def told(state, move):
    made = step(state, move)
    return drawn(seen(made.after, events=made.told(0)))


@settings(max_examples=5, deadline=None, derandomize=True)
@given(RULES, st.integers(2, 4), st.integers(0, 999))
def test_taps_reach_the_legal_moves_and_no_others(rules, players, seed):
    game, rng = alehouse.load("race", players, rules), Random(seed)
    slots = set(Elements(RaceBoard(game).still()).values("id"))
    state = game.start()
    while state.actor is not None:
        moves = [move for move in state.moves() if str(move) != "end" or rng.random() < 0.1]
        if moves:
            assert dock(state, seat=state.actor).reachable() == set(map(str, state.moves()))
        made = step(state, rng.choice(moves) if moves else draw(state, rng))
        state, watching = made.after, seen(made.after, None, events=made.told(None))
        place = rng.choice(game.map.places).number
        goal = rng.choice([*state.cards.row, *state.cards.final, 0])
        parts = {**drawn(watching).parts}
        for pick in (f"place:{place}", f"tab:goal-{goal}", "tab:score"):
            parts |= detail(watching, pick)
        assert parts.keys() <= slots
        assert not any("data-move" in part or "<b>A</b>" in part for part in parts.values())


def test_an_ordinary_trip_is_two_taps_and_shows_its_terms():
    controls = dock(scene(place=1, board="red:3", backpack={"brown": 6}))
    shown = controls.shown({"place:2"})
    tickets = {e["data-move"]: e["aria-label"] for e in shown if "data-move" in e}
    assert tickets == {
        "bike 2": "To Farm by bicycle: 3 TU, earns a red 3",
        "train 2": "To Farm by public transport: 2 TU, late 1 in 6",
        "hitch 2": "To Farm by hitchhiking: 2 TU, works 1 in 2",
        "taxi 2": "To Farm by taxi: 2 TU, 6 brown beers",
    }


@pytest.mark.parametrize(
    ("racer", "move", "warning"),
    [
        ({"place": 1}, "end", "away from home"),
        ({"place": 1, "time": 19}, "bike 2", "can&#39;t reach the Grand-Place"),
        ({"place": 1, "time": 23}, "taste", "can&#39;t reach the Grand-Place"),
        ({"place": 1, "time": 23}, "train 0", "A delay would bring you in too late"),
        ({"place": 2, "time": 20}, "buy", "you need luck"),
        ({"place": 1, "alcohol": 7}, "taste", "can&#39;t reach the Grand-Place"),
    ],
)
def test_a_move_that_endangers_the_way_home_asks_first(racer, move, warning):
    state = scene({"days": [24]}, **racer)
    (control,) = [e for e in dock(state).all if e.get("data-move") == move]
    pick = f"sure:{move.replace(' ', '-')}"
    assert control["when"] == [pick]
    question = drawn(seen(state)).parts["race-dock"].split(f'data-when="{pick}"')[1]
    assert warning in question.split("<button")[0]


def test_with_time_to_spare_only_ending_the_day_asks():
    asking = {pick for pick in dock(scene(place=1)).values("data-pick") if "sure" in pick}
    assert asking == {"sure:end"}


def test_a_far_place_shows_the_fastest_way():
    parts = detail(seen(scene(place=7)), "place:2")
    assert parts["race-far"].striptags().count(" TU") == 4
    assert all(name in parts["race-far"] for name in ("Grand-Place", "Mill", "Farm"))
    assert parts["race-way"]


@pytest.mark.parametrize("pick", ["", "place:99", "place:x", "tab:goal-999", "<b>"])
def test_an_unknown_pick_draws_nothing(pick):
    assert detail(seen(scene()), pick) == {}


@pytest.mark.parametrize("move", ["bike 2", "taste", "end", "exchange red:1"])
def test_the_coachs_move_is_marked_all_the_way(move):
    state = scene(place=1, held="red:1")
    controls = dock(state, marked=state.read(move))
    controls.all = [e for e in controls.all if "marked" in e.get("class", "")]
    assert controls.reachable() == {move}


def test_bad_luck_gets_a_banner_and_time_to_be_felt():
    train = play(scene(), "train 1")
    late, on_time = told(train, "late"), told(train, "on time")
    assert "Delayed" in late.parts["race-flash"]
    assert not on_time.parts["race-flash"]
    assert late.hold > on_time.hold
    assert "No car stops" in told(play(scene(), "hitch 1"), "no lift").parts["race-flash"]


def test_anothers_bookkeeping_passes_quicker_than_their_trip():
    trade, trip = step(scene(held="red:1"), "exchange red:1"), step(scene(), "bike 1")
    quick, slow = (drawn(seen(s.after, 1, events=s.told(1))).hold for s in (trade, trip))
    assert quick < 200 < slow < 600


@pytest.mark.parametrize(
    ("rules", "why"),
    [({}, "Taxineeds 4you have 3"), ({"market": False}, "you have 4")],
)
def test_a_ride_out_of_reach_says_what_it_needs(rules, why):
    state = scene(rules, place=2, backpack={"red": 3, "yellow": 1}, levels=(2, 3, 2, 3))
    there = 1 if not rules else 15
    card = drawn(seen(state)).parts["race-dock"].split(f'data-when="place:{there} !sure"')[1]
    assert why in card.split("data-when")[0].striptags()


def test_where_to_lists_the_times():
    text = drawn(seen(scene(place=1))).parts["race-dock"].striptags()
    assert all(stop in text for stop in ("1 TUGrand-Place", "2–3 TUFarm", "6 TUAbbey"))


def test_a_full_backpack_is_not_offered_plus_nothing():
    full = {"red": scene().room}
    assert "pack is full" in drawn(seen(scene(place=1, backpack=full))).parts["race-dock"]


@pytest.mark.parametrize(
    ("held", "trip", "plain"),
    [
        ("red:1 yellow:2", "bike 1", {"spend red:1", "pass"}),
        ("red:1 yellow:2", "bike 7", None),
        ("yellow:2 yellow:2", "train 1", None),  # only the pair rules out a delay
    ],
)
def test_dice_that_add_nothing_are_a_tap_away(held, trip, plain):
    state = play(scene(held=held), trip)
    controls, legal = dock(state), set(map(str, state.moves()))
    assert {e["data-move"] for e in controls.shown(()) if "data-move" in e} == (plain or legal)
    assert controls.reachable() == legal


def test_a_ticket_that_needs_dice_names_them_and_asks_first():
    state = scene(place=1, held="red:3 yellow:3")
    assert state.play("taxi 2").racer.place == 2, "the rules ask nothing"
    markup = drawn(seen(state)).parts["race-dock"]
    ticket = markup.split('data-pick="sure:taxi-2"')[1].split("</button>")[0]
    assert all(f'aria-label="{die}"' in ticket for die in ("red 3", "yellow 3"))
    assert "spends a red 3 and a yellow 3, worth 6 points" in markup
    assert "taxi 2" not in dock(state).moves({"place:2"})


def test_an_even_start_says_why_a_rivals_brewery_is_closed():
    state = scene({"even_start": True})
    state = state.with_racer(replace(state.racers[1], place=1), 1)
    parts = drawn(seen(state)).parts
    assert "closedMilla rival is there" in parts["race-dock"].striptags()
    assert "Bikea rival is there" in parts["race-dock"].striptags()
    assert "An even start" in parts["race-tip"]


def test_a_menu_of_toasts_leaves_the_alarm_to_each_toast():
    state = scene({"days": [24]}, alcohol=7, backpack={"red": 1, "brown": 1})
    controls = dock(state).having("data-pick")
    alarmed = {e["data-pick"] for e in controls if "race-alarmed" in e["class"]}
    assert alarmed == {"sure:toast-2-red", "sure:toast-2-brown"}


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({}, "the hitchhike between Abbey and Priory"),
        ({"map": our_map()}, "between Chimay and Orval"),
        ({"taxi_only": True}, "the taxi ride between Abbey and Priory"),
        ({"black_route": "any"}, "any hitchhike of 3 TU"),
        ({"rolled_black": True}, "A failed hitchhike earns an X"),
        ({"map": village(black_route=[2, 15])}, "between Farm and Abbey"),
        ({"map": village(black_route=[1, 2])}, "No route on this map"),
        ({"map": village(black_route=[])}, "No route on this map"),
        ({"identical": "colour"}, "two of the same colour a free trip"),
    ],
)
def test_the_dice_panel_follows_the_table(rules, said):
    assert said in drawn(seen(scene(rules))).parts["race-dice"]


def test_tips_follow_the_table():
    def tips(state):
        return drawn(seen(state)).parts["race-tip"]

    assert "same colour and number" in tips(
        play(scene({"identical": "both"}, held="red:1"), "bike 1")
    )
    assert "Rest or cheese sobers" in tips(scene(alcohol=4, cheeses=1))
    assert "sobers" not in tips(scene({"map": village(rest_sobers=0)}, alcohol=4))


def test_the_score_panel_shows_its_sums_and_objectives():
    state = scene({"map": village([card(1, "<i>Sip", "tasted", 1)])}, place=1)
    panel = detail(seen(play(state, "taste")), "tab:score")["race-score"]
    assert "<i>" not in panel
    assert "Objective: <i>Sip3" in panel.striptags()
    assert "Breweries visited21 × 2" in panel.striptags().replace("\xa0", " ")


def test_the_tally_leads_with_the_totals_and_adds_up():
    total, *lines = RaceBoard(scene().game).tally(play(scene(place=1), "taste").view(None))
    assert Score("Tastings", (4, 0), ("1\xa0×\xa04", "")) in lines
    assert total.points == tuple(sum(line.points[seat] for line in lines) for seat in (0, 1))


def test_the_map_follows_whoever_acted_and_then_whoever_chooses():
    def followed(seen):
        return Elements(drawn(seen).parts["race-pawns"]).all[0]

    made = step(scene(time=22), "bike 7")
    assert made.after.actor == 1
    watching = [followed(seen(made.after, seat, events=made.told(seat))) for seat in (None, 0)]
    assert watching == [followed(seen(scene(place=7)))] * 2
    assert followed(seen(made.after, 1, events=made.told(1))) == followed(seen(scene()))


def test_setting_up_does_not_drag():
    state, rng, held = alehouse.load("race", 2).start(), Random(1), 0
    while state.actor is alehouse.CHANCE:
        made = step(state, draw(state, rng))
        state, held = made.after, held + drawn(seen(made.after, events=made.told(0))).hold
    assert held < 1200


def test_luck_counts_a_seats_own_trips():
    steps = [step(play(scene(), "train 1"), "late"), step(play(scene(), "hitch 1"), "lift")]
    assert RaceBoard(scene().game).luck(steps, 0) == [
        Luck("Trains on time", 0, 5 / 6),
        Luck("Trains late", 1, 1 / 6),
        Luck("Cars that stopped", 1, 1 / 2),
    ]
    assert RaceBoard(scene().game).luck(steps, 1) == []


def heap():
    """An owner's map whose places all have the same coordinates, and markup for names."""
    data = village()
    for place in data["places"]:
        place |= {"latitude": 0, "longitude": 0, "name": f"<i>{place['name']}"}
    return data


@pytest.mark.parametrize("rules", [{}, {"map": village()}, {"map": heap()}])
def test_places_never_overlap_and_their_names_stay_text(rules):
    game = alehouse.load("race", 2, rules)
    points = geometry.geometry_of(game.map).points.values()
    assert min(abs(a - b) for a, b in combinations(points, 2)) >= geometry.GAP - 1e-6
    assert "<i>" not in RaceBoard(game).still() + "".join(drawn(seen(game.start())).parts.values())


def test_no_two_pawns_have_the_same_letter():
    assert pictures.initials(NAMES) == ("B", "E", "2", "3")
    assert pictures.initials(("Anna", "Anna", "?", "?")) == ("A", "N", "1", "2")


def test_the_art_needs_no_state_and_no_stylesheet():
    drawings = [
        pictures.render("art.cube", "red"),
        pictures.render("art.die", "black", 0),
        pictures.render("art.sign", "taxi"),
        pictures.render("art.scales", {"black": 1, "yellow": 2, "red": 3, "brown": 4}),
        pictures.render(
            "art.dice_board", [("bike", "red", 5, [1, 6]), ("hitch", "black", 3, [3])], 1
        ),
        RaceBoard(scene().game).cover().removeprefix(sprite("alehouse.games.race.board")),
    ]
    shapes = {"svg", "g", "path", "circle", "ellipse", "rect", "line", "polygon", "text", "use"}
    for drawing in drawings:
        for element in ElementTree.fromstring(drawing).iter():
            assert element.tag in shapes
            assert not {"class", "style"} & element.attrib.keys()


def test_a_win_on_level_points_is_explained():
    def said(*racers):
        state = scene()
        home = [replace(state.racers[0], place=0, **racer) for racer in racers]
        ended = replace(state, actor=None, racers=tuple(home))
        return RaceBoard.of(state.game).tie_break(ended.view(None))

    stayed = {"visited": frozenset()}
    points = scoring.for_a_visit(scene().game, 1)
    assert "more breweries" in said({"visited": frozenset({1})}, stayed | {"souvenirs": points})
    assert not said({"visited": frozenset({1})}, stayed)
    assert not said(stayed, stayed)
