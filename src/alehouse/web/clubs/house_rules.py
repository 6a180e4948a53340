"""A club's own house rules for a game, which its rounds can then be played by."""

import asyncio

from fastapi import Request, Response
from msgspec.structs import replace

from alehouse.clubs.club import Club, Order, Sheet
from alehouse.screen import rule_fields
from alehouse.web.clubs.pages import UNCHANGED, VisitDep
from alehouse.web.clubs.services import ClubsDep
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import go_to
from alehouse.web.pages import rule_form
from alehouse.web.pages.menu import KindDep, offer
from alehouse.web.pages.rule_form import FormDep

router = new_router(prefix="/c/{id}/rules/{name}")


@router.get("")
async def rules_form(visit: VisitDep, kind: KindDep) -> Response:
    visit.club.need_host(visit.caller)
    if visit.is_current():
        return Response(status_code=UNCHANGED)
    usual, own = offer(kind).game.rules, visit.club.house_rules.get(kind.name)
    fields = rule_fields.fields(usual if own is None else kind.Rules.read(own, paths=False))
    # A map is too large to keep in a club, which is saved whole at every arrival.
    fields = [field for field in fields if field.control != "files"]
    return visit.page("rules", game=kind, fields=fields, usual=rule_fields.usual(usual))


@router.post("")
@counts_as("moves")
async def keep_rules(
    id: str, request: Request, kind: KindDep, form: FormDep, clubs: ClubsDep, caller: CallerDep
) -> Response:
    chosen = rule_form.for_people(kind, form)
    game = await asyncio.to_thread(rule_form.game, kind, chosen, kind.player_counts[0])
    rules = game.rules.model_dump(mode="json", exclude=set(kind.Rules.path_rules))

    def decide(sheet: Sheet) -> Club:
        club = sheet.club
        last = club.order if club.order and club.order.game == kind.name else Order(kind.name)
        offered = replace(last, rules=rules, preset=None)
        return replace(club, house_rules={**club.house_rules, kind.name: rules}, order=offered)

    await clubs.as_host(id, caller, decide)
    return go_to(request, f"/c/{id}")
