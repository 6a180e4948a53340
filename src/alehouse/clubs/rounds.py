"""A club's new games: a round of tables, or one that was played with the real box."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from alehouse.bots import read_level
from alehouse.clubs import calendar
from alehouse.clubs.club import BYE, Club, ClubGame, Fixture, Member, Order, Sheet
from alehouse.clubs.pairing import Past, deal
from alehouse.clubs.standings import ranked, standings
from alehouse.core.catalogue import find, load
from alehouse.core.errors import Conflict, InputError, unknown
from alehouse.core.game import Game
from alehouse.language import _, ngettext
from alehouse.tables.model import Company, Seat, Terms, mode_of
from alehouse.tables.model.caller import digest, new_secret
from alehouse.tables.model.results import Placing, Result
from alehouse.tables.model.seating import filled
from alehouse.tables.model.table import Write, new_id

USUAL_SIZE = 4


class Entry(Struct, frozen=True):
    """What is committed together or not at all."""

    club: Club
    fixtures: Sequence[Fixture] = ()
    """New ones."""
    tables: Sequence[Write] = ()
    results: Sequence[Result] = ()
    amended: Fixture | None = None


def next_round(
    sheet: Sheet, season: Sequence[ClubGame], order: Order, terms: Terms, rng: Random, now: float
) -> Entry:
    """Everyone who is here is dealt in. `sheet` is the evening's."""
    club, allowed = sheet.club, _sizes(order)
    game_for = cache(partial(_game, order))
    bot = read_level(order.odd_player, game_for(allowed[-1]), "choice for the odd player", [BYE])
    _may_begin(sheet, allowed)

    here = {member.id: member for member in club.present}
    lines = standings(sheet.games, rng.sample(list(here), len(here)))
    tonight, earlier = (Past(game.fixture for game in games) for games in (sheet.games, season))
    dealt = deal([ln.member for ln in lines if ln.member in here], allowed, tonight, earlier, rng)

    bye = Fixture("", "bye", order.game, (), club.season, club.evening, now, club.round + 1)
    fixtures, tables = [], []
    for number, ids in enumerate([*dealt.tables, *([odd] for odd in dealt.byes)], 1):
        fixture = replace(bye, id=new_id(), members=tuple(ids), number=number)
        if (full := number <= len(dealt.tables)) or bot != BYE:
            game = game_for(len(ids) if full else allowed[0])
            company = _company(club, order, [here[id] for id in ids], game.players, bot)
            tables.append(mode_of(game.name, company, terms).open(game, company))
            fixture = replace(fixture, id=tables[-1].after.id, kind="table" if full else "bot")
        fixtures.append(fixture)
    club = calendar.with_games(club, len(fixtures)).with_members(list(here), dealt=True)
    return Entry(replace(club, round=club.round + 1, order=order, active=now), fixtures, tables)


def _sizes(order: Order) -> range:
    kind = find(order.game)
    counts, wanted = kind.player_counts, order.table_size
    if wanted is None:
        wanted = max(counts[0], min(USUAL_SIZE, counts[-1]))
    if wanted not in counts:
        raise InputError(_for_how_many(kind), field="table-size")
    return range(counts[0], wanted + 1)


def _for_how_many(kind: type[Game]) -> str:
    least, most = kind.player_counts[0], kind.player_counts[-1]
    if least == most:
        return _("a table of {game} has {n} players", game=kind.title, n=least)
    return _("a table of {game} has {least} to {n} players", game=kind.title, least=least, n=most)


def _game(order: Order, players: int) -> Game:
    kind, rules = find(order.game), order.rules
    if order.preset and order.preset not in kind.presets:
        raise unknown("preset", order.preset, kind.presets)
    if order.preset is not None:
        named = kind.presets[order.preset].rules_for(players) if order.preset else {}
        rules = kind.preselect(kind.table_rules, named)
    return load(order.game, players, rules, paths=False)


def _may_begin(sheet: Sheet, allowed: range) -> None:
    if playing := len(sheet.awaited):
        cause = ngettext(
            "a table is still playing: wait for it, or end it",
            "{n} tables are still playing: wait for them, or end them",
            playing,
        )
        raise Conflict("round_in_play", cause)
    if len(sheet.club.present) < allowed[0]:
        raise Conflict("too_few", _("a round needs at least {n} members here", n=allowed[0]))


def _company(club: Club, order: Order, members: list[Member], seats: int, bot: str) -> Company:
    """Its host is nobody, since the club's hosts may be playing against its players."""
    people = [Seat(member.name, holder=member.holder) for member in members]
    company = Company(
        (*people, *[Seat()] * (seats - len(people))),
        digest(new_secret()),
        new_secret(),
        hints=order.hints,
        turn_days=order.turn_days,
        club=club.id,
    )
    return filled(company, bot)


def by_hand(sheet: Sheet, key: str, game: str, places: Mapping[str, int], now: float) -> Entry:
    """`places` are by member, and equal for a tie. The same `key` enters it only once."""
    club, kind = sheet.club, find(game)
    id = digest(f"{club.salt} {club.season} {club.evening} {key}")[:32]
    if any(each.fixture.id == id for each in sheet.games):
        return Entry(club)
    if len(places) not in kind.player_counts:
        raise InputError(_for_how_many(kind))
    seats = tuple(
        Placing(member.name, place, member.holder)
        for member, place in zip(map(club.member, places), ranked([*places.values()]), strict=True)
    )
    fixture = Fixture(id, "box", game, tuple(places), club.season, club.evening, now)
    club = calendar.with_games(club, 1).with_members(list(places), dealt=True)
    club = club if club.closed else replace(club, active=now)
    return Entry(club, [fixture], results=[Result(id, game, now, seats, by_hand=True)])


def corrected(game: ClubGame, places: Sequence[int]) -> Fixture:
    """It stays in its own round and evening. `places` are in seat order."""
    if game.in_play or game.fixture.is_bye:
        raise Conflict("not_over", _("only a game that is over can be given a result"))
    if len(places) != len(game.fixture.members):
        raise InputError(_("give each player a place"))
    return replace(game.fixture, corrected=ranked(places), void=False)
