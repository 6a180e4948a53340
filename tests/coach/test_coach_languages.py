import pytest
from support.coach import THROWN_AWAY, played
from support.languages import english_in

from alehouse import coach
from alehouse.coach import words
from alehouse.coach.findings import GRADES
from alehouse.coach.review import Review
from alehouse.core.events import Voice
from alehouse.language import PSEUDO, _, speaking


@pytest.fixture(scope="module")
def review():
    record = played("buccaneers", ["random", "easy"], limit=30, names=("Anna", "Easy bot"))
    return Review(record).complete()


def test_figures_are_written_the_local_way():
    with speaking("fr"):
        figures = [words.percent(0.5772), words.percent(0, exact=False), words.signed(-0.031)]
    assert figures == ["57,7\xa0%", "<0,1\xa0%", "−3,1\xa0%"]


def test_one_review_reads_in_every_language(review):
    with speaking(PSEUDO):
        said = [words.summary(review), *words.ledger(review), *words.notes(review)]
        said += [words.luck(review), words.about_ledger(review), *words.about_accuracy(review)]
        said += [word(grade) for grade in GRADES for word in (words.grade, words.a_grade)]
        assert not english_in(said, allowed=["Anna"])
    with speaking("nl"):
        assert words.summary(review).startswith("De partij is niet uitgespeeld. ")
        assert review.voice.name(1) == _("Easy bot") != "Easy bot"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_lapse_is_worded_as_a_hint_would_be(review, language):
    with speaking(language):
        worst, voice = review.costliest()[0], review.voice
    hint = coach.hint(review.state(worst.at).view(worst.seat), voice)
    assert worst.better == hint.options[0]


def test_json_stays_english(review):
    english = review.to_json()
    with speaking("fr"):
        assert review.to_json() == english
    assert english["names"] == ["Anna", "Easy bot"]


def test_a_review_for_one_reader_has_english_for_the_others():
    review = Review(THROWN_AWAY, read_in=["nl"]).complete()
    with speaking("fr"):
        assert review.costliest()[0].better.label
    assert set(review.verdict(4).worded) == {"en", "nl"}


def test_a_game_without_translations_is_coached_in_english():
    view = Review(THROWN_AWAY).state(4).view(0)
    assert coach.hint(view, Voice(language="fr")) == coach.hint(view, Voice())
