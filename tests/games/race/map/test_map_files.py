import re
import shutil
from pathlib import Path

import pytest

from alehouse.core.errors import Faults, InputError
from alehouse.games.race.map import Map, Place, export_map, our_map, parse_map, read_map
from alehouse.games.race.map.layout import FILES, NUMBERS, OBJECTIVES, PLACES, ROUTES
from alehouse.games.race.map.parts import Route
from alehouse.language import speaking

SAMPLE = Path(__file__).parents[3] / "fixtures" / "map-1"
TEXTS = {name: (SAMPLE / name).read_text(encoding="utf-8") for name in FILES}


def parse(changed, encoding="utf-8"):
    return parse_map({name: text.encode(encoding) for name, text in (TEXTS | changed).items()})


def edited(file, old, new):
    assert old in TEXTS[file]
    return {file: TEXTS[file].replace(old, new, 1)}


def test_a_folder_in_format_1_still_reads():
    sample = read_map(SAMPLE)
    assert sample.name == "A short trip south"
    assert sample.by_number[25] == Place(
        number=25, name="Fantôme", town="Soy", latitude=50.286, longitude=5.512, colour="black"
    )
    assert sample.exits[28][25] == Route(ends=(25, 28), bicycle=8, hitchhiking=2)
    assert sample.numbers.late_odds == (1, 6)
    assert sample.objectives[2].needs[0].places == (25, 28)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman"])
def test_a_map_saved_by_a_belgian_spreadsheet_reads_the_same(encoding):
    saved = {
        name: "sep=;\nMa carte;;\n\n" + TEXTS[name].replace(",", " ; ").replace(".", ",") + ";;\n"
        for name in (PLACES, ROUTES)
    }
    saved[PLACES] = saved[PLACES].replace("yes", "VRAI").replace("colour", "Color")
    crlf = {name: text.replace("\n", "\r\n") for name, text in (TEXTS | saved).items()}
    assert parse(crlf, encoding) == read_map(SAMPLE)


DUTCH = {
    "places": "Nr.,Naam,Gemeente,Breedtegraad,Lengtegraad,KLEUR,Trappist,Speciaal,Kaas,Brussel",
    "routes": "van,naar,fiets,OV,liften",
    "words": {"yellow": "Geel", "black": "zwart", "brown": "bruine", "red": "rood", "yes": "Ja"},
}
FRENCH = {
    "places": "N°,Nom,Localité,Latitude,Longitude,Couleur,Trappiste,SPECIALE,Fromage,Bruxelles",
    "routes": "De,À,Vélo,Transports en commun,Auto-stop",
    "words": {"yellow": "jaune", "black": "NOIRE", "brown": "brune", "red": "rouge", "yes": "oui"},
}


def translated(into):
    texts = {}
    for name, text in TEXTS.items():
        if header := into.get(name.removesuffix(".csv")):
            text = header + text[text.index("\n") :]
        words = into["words"]
        texts[name] = re.sub(r"\w+", lambda word, words=words: words.get(word[0], word[0]), text)
    return texts


@pytest.mark.parametrize("reader", ["en", "nl", "fr"])
@pytest.mark.parametrize("into", [DUTCH, FRENCH])
def test_a_map_in_any_of_our_languages_reads_the_same_to_everyone(into, reader):
    with speaking(reader):
        assert parse(translated(into)) == read_map(SAMPLE)


def test_a_translated_heading_beside_the_english_one_is_an_extra_column():
    header, *rows = TEXTS[PLACES].splitlines()
    wider = "".join(f"{line}\n" for line in (f"nom,{header}", *(f"Autre,{row}" for row in rows)))
    assert parse({PLACES: wider}) == read_map(SAMPLE)


@pytest.mark.parametrize(
    ("reader", "old", "new", "said"),
    [
        ("en", "zwart", "groen", "places.csv, line 5: KLEUR is 'groen', but must be black,"),
        ("en", "Gemeente", "Nom", "places.csv, line 1: two columns both give name"),
        ("nl", "zwart", "", "Fantôme heeft een kleur nodig: zwart, geel, rood of bruin"),
        ("fr", "KLEUR", "Bier", "pas de colonne pour couleur"),
        ("fr", "25,Fant", "15,Fant", "deux lieux portent le numéro 15"),
    ],
)
def test_a_fault_is_told_in_the_readers_language_by_the_files_heading(reader, old, new, said):
    with speaking(reader), pytest.raises(InputError, match=re.escape(said)):
        parse({PLACES: translated(DUTCH)[PLACES].replace(old, new, 1)} | {ROUTES: DUTCH["routes"]})


def test_an_export_is_the_same_in_every_language(tmp_path):
    english = export_map(our_map(), tmp_path / "en")
    with speaking("fr"):
        french = export_map(our_map(), tmp_path / "fr")
    assert [path.read_bytes() for path in french] == [path.read_bytes() for path in english]


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (PLACES, "yellow", "Blonde"),
        (ROUTES, "Fantôme,Orval", "FANTOME,28.0"),
        (ROUTES, "0,1,1,1,", "grand place,1,1,1,-"),
        (NUMBERS, "[15, 28]", '["chimay", "28"]'),
        (NUMBERS, '"x"', '"X"'),
        (NUMBERS, '"public_transport"', '" Public Transport "'),
        (NUMBERS, "backpack", "BACKPACK"),
        (NUMBERS, "format = 1", 'format = "1"'),
        (OBJECTIVES, 'colour = "yellow"', 'Color = "YELLOW"'),
    ],
)
def test_other_spellings_read_the_same(file, old, new):
    assert parse(edited(file, old, new)) == read_map(SAMPLE)


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "cause"),
    [
        (PLACES, "25,Fant", "15,Orval 2,,50,5,red\n25,Fant", 5, "two places have the number 15"),
        (PLACES, "25,Fant", "7,Tilquin,,50,4,black\n25,Fant", 5, "Tilquin (7) can't be reached"),
        (PLACES, "black", "green", 5, "colour is 'green', but must be black, yellow, red or brown"),
        (PLACES, "black", "", 5, "Fantôme needs a colour"),
        (PLACES, "4.352,", "4.352,red", 2, "place 0 is the start, not a brewery"),
        (PLACES, "50.286", "50286", 5, "latitude: should be less than or equal to 90"),
        (PLACES, "trappist", "trapist", 1, "the header has no column for trappist"),
        (ROUTES, "1,15", "1,16", 3, "a route leads to 16, an unknown place"),
        (ROUTES, "Orval", "Orwell", 5, "'Orwell' is an unknown place"),
        (ROUTES, "15,28", "15,1", 4, "a second route joins Chimay (15) and Cantillon (1)"),
        (ROUTES, "15,28", "15,15", 4, "from place 15 to itself"),
        (ROUTES, "15,28", "15,", 4, "to is empty"),
        (ROUTES, "9,7,3", ",,", 4, "a route needs a time"),
        (ROUTES, "9,7,3", "9,7.5,3", 4, "public_transport is '7.5', but must be a whole number"),
        (ROUTES, "9,7,3", "0,7,3", 4, "bicycle: should be greater than or equal to 1"),
        (NUMBERS, "format = 1", "format = 3", 1, "reads only formats 1 and 2"),
        (NUMBERS, '"A short trip south"', '""', 2, "name: can't be empty"),
        (NUMBERS, "[1, 6]", "[6, 1]", 6, "write odds as [times, out of]"),
        (NUMBERS, "late_time", "late_tiem", 7, "late_time: is missing"),
        (NUMBERS, "late_time = 2", "late_time = true", 7, "should be a whole number"),
        (NUMBERS, "[15, 28]", "[15, 29]", 44, "black_route names 29, which is not a brewery"),
        (NUMBERS, "[15, 28]", '[15, "Orwell"]', 44, "'Orwell' is an unknown place"),
        (NUMBERS, "[15, 28]", "[15]", 44, "give two different breweries"),
        (NUMBERS, "[1, 2, 2,", '["x", 2, 2,', 50, 'only a black die has an "x"'),
        (NUMBERS, 'colour = "red"', 'colour = "yellow"', 45, "each with its own colour"),
        (OBJECTIVES, "[25,", "[26,", 14, "Far South names 26, which is not a brewery"),
        (OBJECTIVES, '"Orval"', '"Orwell"', 14, "'Orwell' is an unknown place"),
        (OBJECTIVES, "2, kind", "3, kind", 6, "takes 3 such breweries, the map has 2"),
        (OBJECTIVES, '"trips"', '"toasts"', 6, "toasts can't be narrowed by transport"),
        (OBJECTIVES, "Far South", "stock up", 14, "two objectives are called stock up"),
        (OBJECTIVES, "[[objective]]", "[[card]]", 1, "must begin with a line [[objective]]"),
    ],
)
def test_a_fault_gets_its_file_line_and_cause(file, old, new, line, cause):
    with pytest.raises(InputError, match=f"^{file}, line {line}: .*{re.escape(cause)}") as raised:
        parse(edited(file, old, new))
    assert len(Faults.of(raised.value).faults) == 1


def test_a_name_that_two_places_share_is_ambiguous():
    with pytest.raises(InputError, match=r"routes.csv, line 5: 'Orval' could be place 15 or 28"):
        parse(edited(PLACES, "15,Chimay", "15,ORVAL"))


@pytest.mark.parametrize("file", FILES)
def test_an_emptied_file_is_refused_by_name(file):
    with pytest.raises(InputError, match=f"^{file}: .*$"):
        parse({file: ""})


def test_files_are_found_in_any_letter_case_and_beside_others(tmp_path):
    for name in FILES:
        shutil.copy(SAMPLE / name, tmp_path / name.upper())
    (tmp_path / "notes.xlsx").write_bytes(b"PK\0")
    upload = {f"My map\\{path.name}": path.read_bytes() for path in tmp_path.iterdir()}
    assert read_map(tmp_path) == parse_map(upload) == read_map(SAMPLE)


def test_a_missing_or_doubled_file_is_named(tmp_path):
    with pytest.raises(InputError, match="can't open the map's folder"):
        read_map(tmp_path / "nowhere")
    with pytest.raises(InputError, match="is a file; give the folder"):
        read_map(SAMPLE / PLACES)
    with pytest.raises(InputError, match=r"has no routes.csv, numbers.toml"):
        parse_map({PLACES: b""})
    with pytest.raises(InputError, match=r"has both Places.csv and places.csv"):
        parse({"Places.csv": ""})


def test_our_map_survives_an_export(tmp_path):
    places, *_ = export_map(our_map(), tmp_path / "new" / "map")
    assert read_map(tmp_path / "new" / "map") == our_map()
    assert places.read_bytes().startswith(b"\xef\xbb\xbfnumber,name")
    assert "25,Fantôme,Soy,50.2860,5.5120,black" in places.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["=1+1", "@home", "-", "'=x", 'A "B", C; \\ #🍺'])
def test_odd_names_survive_an_export(name, tmp_path):
    data = read_map(SAMPLE).model_dump(mode="json")
    data["name"] = data["objectives"][0]["name"] = name
    data["places"][3] |= {"name": name, "town": name}
    odd = Map.model_validate(data)
    places, *_ = export_map(odd, tmp_path)
    assert read_map(tmp_path) == odd
    assert not re.search(r',"?[=@+-]', places.read_text(encoding="utf-8"))


def test_a_map_without_objectives_survives_an_export(tmp_path):
    export_map(parse({OBJECTIVES: "objective = []"}), tmp_path)
    assert read_map(tmp_path).objectives == ()


def test_an_export_may_be_repeated_but_never_replaces_an_edit(tmp_path):
    export_map(our_map(), tmp_path)
    export_map(our_map(), tmp_path)
    (tmp_path / PLACES).unlink()
    (tmp_path / ROUTES).write_text("an evening's work")
    with pytest.raises(InputError, match=r"routes.csv is there already and differs"):
        export_map(our_map(), tmp_path)
    assert (tmp_path / ROUTES).read_text() == "an evening's work"
    assert not (tmp_path / PLACES).exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("town", "towns", "line 1: if the column 'towns' is town, call it that"),
        ("50.286,5.512", "5.512,50.286", "Fantôme lies far from the rest: swap latitude"),
    ],
)
def test_a_slip_that_would_quietly_change_the_map_is_refused(old, new, cause):
    with pytest.raises(InputError, match=cause):
        parse(edited(PLACES, old, new))
