import msgspec
import pytest

from alehouse import Event, InputError
from alehouse.core.happenings import Happening, Vocabulary


class CardPassed(Happening):
    source: str = msgspec.field(name="from")
    card: str | None = None

    secret = ("card",)


class Tied(Happening):
    pass


EVENTS = Vocabulary(CardPassed | Tied)


def test_a_happening_is_an_ordinary_event_whose_secret_only_its_seat_reads():
    event = CardPassed(1, "deck", "ace").event()
    assert event == Event("card_passed", 1, {"from": "deck"}, {"card": "ace"})
    assert [EVENTS.read(event.seen_by(seat)).card for seat in (0, 1, None)] == [None, "ace", None]
    assert Tied.among([event, Event("tied")]) == [Tied(None)]


def test_an_unknown_kind_is_refused():
    with pytest.raises(InputError, match="unknown event 'tide': choose card_passed or tied"):
        EVENTS.read(Event("tide"))
