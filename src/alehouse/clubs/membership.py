"""Who belongs to a club, who runs it, and who is here. Each function only proposes, or refuses."""

import hmac

from msgspec.structs import replace

from alehouse.clubs import calendar
from alehouse.clubs.club import Club, Member, Sheet
from alehouse.core import names
from alehouse.core.errors import Conflict, Forbidden, InputError, NotFound
from alehouse.core.text import plain
from alehouse.language import _
from alehouse.tables.model import Caller
from alehouse.tables.model.caller import digest, new_secret
from alehouse.tables.model.table import new_id

MOST_MEMBERS = 500
LONGEST_NAME = 60


def found(name: str, host: Caller, now: float) -> Club:
    return Club(new_id(), club_name(name), new_secret(), (host.known(),), now)


def club_name(typed: str) -> str:
    if len(name := plain(typed)) > LONGEST_NAME:
        cause = _("a club's name can't be longer than {n} characters", n=LONGEST_NAME)
        raise InputError(cause, field="club-name")
    if not names.shows(name):
        raise InputError(_("give the club a name"), field="club-name")
    return name


def token_for(club: Club, key: str) -> str:
    return hmac.new(club.salt.encode(), digest(key).encode(), "sha256").hexdigest()


def arrive(sheet: Sheet, caller: Caller, name: str, now: float) -> Club:
    """Someone is here, and joins under `name` unless they are a member."""
    holder, member = caller.known(), sheet.club.member_of(caller)
    if member and member.present:
        return sheet.club
    club = calendar.opened(sheet, now)
    if member:
        return club.with_members([member.id], present=True)
    return _with_another(club, name, holder)


def leave(club: Club, caller: Caller) -> Club:
    """A game that they are in goes on."""
    caller.known()
    return club.with_members([m.id for m in club.members if caller.owns(m.holder)], present=False)


def refuse_a_namesake(club: Club, caller: Caller, name: str) -> None:
    """Most likely it is that member in another browser, who would then be dealt in twice."""
    if not club.member_of(caller) and (other := _called(club, name)):
        cause = _(
            "{name} is a member already: if that is you, ask a host for your link, "
            "and if not, add to your name",
            name=other.name,
        )
        raise InputError(cause, field="name")


def _called(club: Club, name: str) -> Member | None:
    return next((each for each in club.roll if names.alike(names.clean(name), each.name)), None)


def enrol(club: Club, name: str) -> Club:
    """Someone without a phone. Their name tells a host's second tap from a second person."""
    if _called(club, name):
        raise Conflict("name_taken", _("the club has a member of that name already"))
    return _with_another(club, name, None)


def _with_another(club: Club, name: str, holder: str | None) -> Club:
    if len(club.members) >= MOST_MEMBERS:
        raise Conflict("club_full", _("a club can have at most {n} members", n=MOST_MEMBERS))
    member = Member(new_id(), _unlike_the_rest(club, name), holder, present=holder is not None)
    return replace(club, members=(*club.members, member))


def _unlike_the_rest(club: Club, name: str, but: Member | None = None) -> str:
    return names.distinct(names.clean(name), [each.name for each in club.members if each != but])


def rename(club: Club, member: Member, name: str) -> Club:
    return club.with_members([member.id], name=_unlike_the_rest(club, name, but=member))


def mark(sheet: Sheet, ids: list[str], present: bool, now: float) -> Club:
    """A host says who is here. Only someone with a device can be dealt to a table."""
    club = calendar.opened(sheet, now) if present else sheet.club
    return club.with_members([id for id in ids if club.member(id).holder], present=present)


def remove(club: Club, member: Member) -> Club:
    """Their games stand, since others played them too."""
    club = set_host(club, member, False)
    if member.dealt:
        return club.with_members([member.id], holder=None, present=False, removed=True, link=None)
    return replace(club, members=tuple(each for each in club.members if each != member))


def set_host(club: Club, member: Member, host: bool) -> Club:
    hosts = tuple(each for each in club.hosts if each != member.holder)
    if host and member.holder is None:
        raise Conflict("no_device", _("only a member with a device can be a host"))
    if host and member.holder:
        return club if member.holder in club.hosts else replace(club, hosts=(*hosts, member.holder))
    if not hosts:
        raise Conflict("last_host", _("a club needs a host: make someone else one first"))
    return replace(club, hosts=hosts)


def offer_link(club: Club, member: Member, token: str) -> Club:
    """For a member who has lost their browser, or had none. It replaces any other."""
    return club.with_members([member.id], link=digest(token))


def linked(club: Club, caller: Caller, token: str) -> Member:
    """The member whom a token lets the caller be."""
    caller.known()
    member = next((each for each in club.members if each.link == digest(token)), None)
    if member is None:
        raise NotFound("bad_link", _("this link has been used or replaced: ask for a new one"))
    own = club.member_of(caller)
    if own != member and (club.is_host(caller) or (own and own.dealt)):
        cause = _("this link is for {name}: open it on their device", name=club.names[member.id])
        raise Forbidden("not_yours", cause)
    return member


def accept_link(sheet: Sheet, caller: Caller, token: str, now: float) -> Club:
    """A namesake that they made meanwhile goes, and a host's role goes with the membership."""
    member, holder = linked(sheet.club, caller, token), caller.known()
    club = calendar.opened(sheet, now)
    kept = tuple(m for m in club.members if m.id == member.id or not caller.owns(m.holder))
    hosts = tuple(holder if each == member.holder else each for each in club.hosts)
    club = replace(club, members=kept, hosts=hosts)
    return club.with_members([member.id], holder=holder, link=None, present=True)
