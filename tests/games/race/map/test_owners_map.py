"""A map as an owner makes it: in a zip, measured on the board, with brown dice and many slips."""

import pickle
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from support.race import as_measured, scene, village

import alehouse
from alehouse.core.archives import unzipped, zipped
from alehouse.core.errors import Faults, IllegalMove, InputError
from alehouse.core.match import draw
from alehouse.core.parts.owner import OwnersFiles
from alehouse.drawing.board import Board
from alehouse.drawing.kit import KitMaker
from alehouse.games.race.board.map.geometry import geometry_of
from alehouse.games.race.house_rules import RaceOwnersFiles
from alehouse.games.race.map import Map, export_map, our_map, read_map
from alehouse.games.race.map.layout import FILES, NUMBERS, OBJECTIVES, PLACES, ROUTES
from alehouse.language import speaking

FIXTURES = Path(__file__).parents[3] / "fixtures"
IN_DEGREES, MEASURED = FIXTURES / "map-1", FIXTURES / "map-2"


def files(*edits, sample=IN_DEGREES):
    texts = {name: (sample / name).read_text(encoding="utf-8-sig") for name in FILES}
    for file, old, new in edits:
        assert old in texts[file]
        texts[file] = texts[file].replace(old, new, 1)
    return {name: text.encode() for name, text in texts.items()}


def read(upload):
    return Map.model_validate(RaceOwnersFiles.read(upload)["map"])


def faults(upload):
    with pytest.raises(Faults) as raised:
        read(upload)
    return raised.value.faults


def with_columns(headings, cells, sample=IN_DEGREES):
    upload = files(sample=sample)
    lines = zip(upload[PLACES].decode().splitlines(), [headings, *cells], strict=True)
    return upload | {PLACES: "".join(f"{line},{more}\n" for line, more in lines).encode()}


def measured_belgium():
    return Map.model_validate(as_measured(our_map().model_dump(mode="json")))


def test_our_zip_reads_back_here_and_in_the_terminal(tmp_path):
    owner = OwnersFiles.of(alehouse.load("race", 2))
    (tmp_path / "Map.ZIP").write_bytes(archive := owner.archive())
    assert read({"map.zip": archive}) == our_map()
    assert alehouse.load("race", 2, {"map": str(tmp_path / "Map.ZIP")}).map == our_map()
    assert (owner.title(), owner.describe()) == ("Belgium", "Belgium: 41 places, 80 routes")


@pytest.mark.parametrize(
    "name",
    [
        "Ma carte/PLACES.CSV",
        "places (1).csv",
        "places-2.csv",
        "Kopie van places.csv",
        "places - Blad1.csv",
        "places.csv.txt",
    ],
)
def test_a_file_is_found_under_the_name_that_it_was_given(name):
    upload = files() | {"__MACOSX/._places.csv": b"\0", "replaces.csv": b"", "places.xlsx": b"PK"}
    upload[name] = upload.pop(PLACES)
    assert read(upload) == read({"map.zip": zipped(upload)}) == read_map(IN_DEGREES)


def test_a_copy_beside_the_file_itself_is_passed_over_but_two_copies_are_ambiguous():
    upload = files() | {"places (1).csv": b"", "places (2).csv": b""}
    assert read(upload) == read_map(IN_DEGREES)
    del upload[PLACES]
    assert faults(upload) == ("the map has both places (1).csv and places (2).csv; keep one",)


def test_a_workbook_is_to_be_saved_as_csv():
    upload = files()
    upload["Routes.xlsx"] = upload.pop(ROUTES)
    assert faults(upload) == ("Routes.xlsx: save it as CSV, under the name routes.csv",)


SLIPS = [
    (PLACES, "50.286,5.512,black", "north,500,green"),
    (ROUTES, "1,15", "1,16"),
    (ROUTES, "9,7,3", "0,7.5,3"),
    (NUMBERS, "late_time", "late_tiem"),
    (NUMBERS, "[15, 28]", "[15, 29]"),
    (NUMBERS, "[1, 2, 2,", "[0, 2, 2,"),
    (OBJECTIVES, '"trips"', '"toasts"'),
    (OBJECTIVES, '[25, "Orval"]', '[26, "Orwell"]'),
]


def test_every_fault_is_listed_once_in_the_order_of_the_files():
    expected = [
        "places.csv, line 5: latitude is 'north'",
        "places.csv, line 5: colour is 'green'",
        "places.csv, line 5: longitude: should be less",
        "routes.csv, line 3: a route leads to 16",
        "routes.csv, line 4: public_transport is '7.5'",
        "routes.csv, line 4: bicycle: should be greater",
        "numbers.toml, line 7: late_time: is missing; late_tiem",
        "numbers.toml, line 44: black_route names 29",
        "numbers.toml, line 50: dice, item 2, faces, item 1: a face is 1 to 99",
        "objectives.toml, line 6: needs, item 2: a count of toasts",
        "objectives.toml, line 14: 'Orwell' is an unknown place",
        "objectives.toml, line 14: the objective Far South names 26",
    ]
    found = faults({"map.zip": zipped(files(*SLIPS))})
    assert [fault[: len(start)] for fault, start in zip(found, expected, strict=True)] == expected


@pytest.mark.parametrize(
    "slip",
    [
        (PLACES, "28,Orval", "2B,Orval"),
        (PLACES, "28,Orval", "25,Orval"),
        (PLACES, "28,Orval", "28,"),
        (PLACES, "28,Orval", "28,Orval, the, old, abbey, of, the, south, of, Belgium"),
        (PLACES, "Fantôme,Soy", "Fantôme"),
        (PLACES, "25,Fantôme", "25,Le, Fantôme"),
        (PLACES, "0,Grand", "9,Grand"),
        (PLACES, "latitude", "north"),
        (PLACES, "yes", "perhaps"),
        (ROUTES, "0,1,", "O,1,"),
        (ROUTES, "0,1,", "0,1000,"),
        (ROUTES, "0,1,1,1,\n", ""),
        (ROUTES, "from", "frm"),
        (NUMBERS, "[1, 6]", "[1, 6"),
        (NUMBERS, "count = 4", "cuont = 4"),
        (NUMBERS, "backpack", "rugzak"),
        (NUMBERS, "format = 1", "format = 3\nwings = 2"),
    ],
)
def test_nothing_is_listed_that_only_follows_from_another_fault(slip):
    assert len(found := faults(files(slip))) == 1, found


def test_a_missing_file_does_not_hide_the_faults_of_the_others():
    upload = files((ROUTES, "9,7,3", "9,many,3"))
    del upload[PLACES]
    lacking, in_routes = faults(upload)
    assert lacking.startswith("the map has no places.csv")
    assert in_routes.startswith("routes.csv, line 4")


def test_a_long_list_of_faults_is_cut_short():
    error = Faults(f"fault {n}" for n in range(50))
    assert str(error).splitlines()[19:] == ["fault 19", "and 30 more faults"]
    assert pickle.loads(pickle.dumps(error)).faults == error.faults


def test_a_house_rule_keeps_the_list(tmp_path):
    (tmp_path / "map.zip").write_bytes(zipped(files(*SLIPS)))
    with pytest.raises(Faults) as raised:
        alehouse.load("race", 2, {"map": str(tmp_path / "map.zip")})
    assert (raised.value.faults, raised.value.field) == (faults(files(*SLIPS)), "map")


def test_the_terminal_gives_each_fault_a_line(tmp_path):
    (path := tmp_path / "map.zip").write_bytes(zipped(files(*SLIPS)))
    command = [sys.executable, "-m", "alehouse", "rules", "race", "--rule", f"map={path}"]
    said = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert said.splitlines() == [f"alehouse: {fault}" for fault in faults(files(*SLIPS))]


def test_a_map_in_format_2_still_reads():
    sample = read_map(MEASURED)
    assert Map.model_validate_json((MEASURED / "in-a-record.json").read_bytes()) == sample
    assert (sample.format, sample.by_number[25].x, sample.by_number[25].y) == (2, 43.6, 28.9)
    assert sample.numbers.dice[2].colour == "brown"


def test_a_map_in_degrees_is_written_as_it_always_was():
    recorded = Map.model_validate_json(stored := (IN_DEGREES / "in-a-record.json").read_bytes())
    assert recorded.format == 1
    assert set(recorded.model_dump()["places"][0]) == set(
        re.findall(r'"(\w+)":', stored.decode().split("[", 1)[1].split("}")[0])
    )


@pytest.mark.parametrize(
    "headings", ["X (cm),Y (cm)", "horizontaal,verticaal", "Abscisse,Ordonnée", "across,down"]
)
def test_x_and_y_need_no_new_format_and_have_other_headings(headings):
    edits = (PLACES, ",x,y,", f",{headings},"), (NUMBERS, "format = 2", "format = 1")
    assert read(files(*edits, sample=MEASURED)) == read_map(MEASURED)


def test_x_and_y_count_only_where_degrees_are_lacking():
    assert read(with_columns("x,y,x", ["1,2,3"] * 5)) == read_map(IN_DEGREES)
    some_left = with_columns("latitude,longitude", ["50,4", *[","] * 4], MEASURED)
    assert read(some_left) == read_map(MEASURED)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (",x,y,", ",x,z,", "line 1: the header has no column for y"),
        ("43.6000", "43 cm", "line 5: x is '43 cm', but must be a number"),
        ("28.9000", "", "line 5: y is empty"),
    ],
)
def test_a_fault_in_x_or_y_is_named(old, new, cause):
    (fault,) = faults(files((PLACES, old, new), sample=MEASURED))
    assert cause in fault


def test_degrees_for_some_and_x_and_y_for_others_are_one_fault():
    upload = with_columns("x,y", [",", ",", ",", "3,4", ","])
    upload[PLACES] = upload[PLACES].replace(b"50.286,5.512", b",")
    (fault,) = faults(upload)
    assert fault.startswith("places.csv, line 2: some places have only degrees")
    data = as_measured(village())
    data["places"][1] = village()["places"][1]
    with pytest.raises(InputError, match="some places have only degrees"):
        alehouse.load("race", 2, {"map": data})


def test_a_photos_pixels_with_a_mark_between_thousands_are_refused():
    upload = with_columns("x,y", ["120,80", "300,95", "1.250,700", "640,20", "900,400"])
    upload[PLACES] = upload[PLACES].replace(b"latitude,longitude", b"a,b")
    (fault,) = faults(upload)
    assert "line 4: x is '1.250', but must be a number with no mark" in fault


def test_a_measured_map_survives_an_export_but_not_a_lost_decimal_point(tmp_path):
    places, *_ = export_map(board := measured_belgium(), tmp_path)
    assert read_map(tmp_path) == board
    places.write_bytes(places.read_bytes().replace(b"Soy,43.6", b"Soy,436."))
    with pytest.raises(Faults, match=r"^\S+, line 27: Fantôme lies far .* check its x and y$"):
        read_map(tmp_path)


def test_a_measured_map_is_drawn_as_it_lies_in_any_unit():
    def drawn(unit):
        data = village()
        corners = [(0, 0), (2, 0), (2, 1), (0, 1), (1, 2), (3, 2)]
        for place, (x, y) in zip(data["places"], corners, strict=True):
            place |= {"latitude": None, "longitude": None, "x": 50 + x * unit, "y": 4 + y * unit}
        return geometry_of(Map.model_validate(data)).points

    small, large = drawn(1), drawn(700)
    assert small == pytest.approx(large)
    assert small[2] / abs(small[7]) == pytest.approx(2 + 1j, abs=0.05)


def test_only_degrees_are_drawn_over_belgium():
    data = our_map().model_dump(mode="json")
    for place in data["places"]:
        place |= {"x": place.pop("longitude"), "y": place.pop("latitude")}
    for rules, has_a_sea in (({}, True), ({"map": data}, False)):
        board = Board.of(alehouse.load("race", 2, rules))
        assert ("race-sea" in board.preview()) == ("race-sea" in board.still()) == has_a_sea


def test_the_preview_names_every_place_as_text():
    data = village()
    data["places"][1]["name"] = "<b>Mill</b>"
    with speaking("fr"):
        preview = Board.of(alehouse.load("race", 2, {"map": data})).preview()
    assert preview.count("<li>") == len(data["places"])
    assert preview.count("&lt;b&gt;Mill") == 2
    assert "<b>Mill" not in preview


@pytest.mark.parametrize("brown", ["bicycle", "public_transport"])
def test_a_measured_map_with_brown_dice_is_played_recorded_and_printed(brown):
    game = alehouse.load("race", 2, {"map": as_measured(village(), brown), "days": [12]})
    state, rng, rolled = game.start(), Random(1), set()
    while state.actor is not None:
        move = rng.choice(state.moves()) if state.moves() else draw(state, rng)
        rolled.add(str(move).partition(":")[0])
        state = state.play(str(move))
    assert "roll brown" in rolled
    assert alehouse.load("race", 2, game.rules.changed(), paths=False) == game
    assert read(unzipped({"map.zip": OwnersFiles.of(game).archive()})) == game.map
    assert "</b> brown dice" in repr(KitMaker.of(game).make())


def test_a_trip_asks_for_its_brown_die():
    state = scene({"map": as_measured(village())}, held="brown:2 yellow:1", place=1)
    with pytest.raises(IllegalMove, match="takes a brown die"):
        state.play("bike 2").play("spend yellow:1")
