"""A page's actions that give a device a seat, or take one from it."""

from fastapi import Request
from pydantic import BaseModel

from alehouse.core.errors import Forbidden
from alehouse.core.names import clean, shown
from alehouse.language import _
from alehouse.screen.panels import words_of
from alehouse.tables.model import lobby, seat_links
from alehouse.tables.model.play import seated
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.links import invitation
from alehouse.web.http.services import SharingDep, TablesDep
from alehouse.web.table.answers import Answer, question

router = new_router()


class Joining(BaseModel):
    name: str
    key: str = ""
    seat: int | None = None
    sure: bool = False
    """Whether they have said that a namesake at the table is someone else."""


class Freeing(BaseModel):
    seat: int


class Renaming(BaseModel):
    seat: int
    name: str | None = None
    """Without one, it is asked for."""


class Inviting(BaseModel):
    seat: int | None = None
    """The seat that the link moves to another device. Without one, it is a link to watch by."""
    share: bool = False


class Claiming(BaseModel):
    token: str
    sure: bool = False
    """Only a tap sends this, since a chat app's preview of a link may run the page's scripts."""


@router.post("/join")
@counts_as("moves")
async def join(id: str, body: Joining, tables: TablesDep, caller: CallerDep) -> Answer:
    caller.known()
    name = clean(body.name) if body.name.strip() else ""
    ghost = lobby.likely_ghost((await tables.get(id)).company, caller, name)
    if ghost and not body.sure:
        (other,) = shown((ghost.name,))
        return question("namesake", _("Is that you?"), other=other, name=name, seat=body.seat)
    await tables.join(id, caller, name, body.key, body.seat)
    return {}


@router.post("/rename")
@counts_as("moves")
async def rename(id: str, body: Renaming, tables: TablesDep, caller: CallerDep) -> Answer:
    if body.name is not None:
        await tables.rename(id, caller, body.seat, body.name)
        return {}
    table = await tables.get(id)
    name = shown(table.company.names)[seated(table, caller, body.seat)]
    return question("rename", _("Rename"), seat=body.seat, name=name)


@router.post("/free", status_code=204)
@counts_as("moves")
async def free(id: str, body: Freeing, tables: TablesDep, caller: CallerDep) -> None:
    await tables.free_seat(id, caller, body.seat)


@router.post("/give-back")
@counts_as("moves")
async def give_back(id: str, tables: TablesDep, caller: CallerDep) -> Answer:
    """Only asks whose. The link is made by `invite`."""
    table = await tables.get(id)
    if not (seats := seat_links.returnable(table, caller)):
        raise Forbidden("not_host", _("only the host can give someone's seat back"))
    return question(
        "give_back", _("Give a seat back"), seats=seats, names=shown(table.company.names)
    )


@router.post("/invite")
@counts_as("moves")
async def invite(
    id: str,
    body: Inviting,
    request: Request,
    tables: TablesDep,
    caller: CallerDep,
    sharing: SharingDep,
) -> Answer:
    table, seat = await tables.get(id), body.seat
    if body.share:
        await sharing.share(request)
    if seat is None:
        title = words_of(tables.mode(table)).invite()
        invited = invitation(request, f"/t/{id}")
        return question("invite", title, seat=None, by_host=False, invited=invited)
    invited = invitation(request, f"/t/{id}#seat={await tables.offer_seat(id, caller, seat)}")
    name, by_host = shown(table.company.names)[seat], seat in seat_links.returnable(table, caller)
    title = (
        _("Give {name}'s seat back", name=name) if by_host else _("Move {name}'s seat", name=name)
    )
    return question("invite", title, seat=seat, name=name, by_host=by_host, invited=invited)


@router.post("/claim")
@counts_as("moves")
async def claim(id: str, body: Claiming, tables: TablesDep, caller: CallerDep) -> Answer:
    if body.sure:
        await tables.accept_seat(id, caller, body.token)
        return {}
    table = await tables.get(id)
    seat = seat_links.linked(table, caller, body.token)
    if seat in table.company.seats_of(caller):
        return {}
    name = shown(table.company.names)[seat]
    return question("claim", _("Take a seat"), name=name, token=body.token)
