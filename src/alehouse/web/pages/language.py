"""The language switch, which every page has."""

import re
from typing import Annotated

from fastapi import Form, Request, Response

from alehouse.core.errors import Anonymous, unknown
from alehouse.language import _, known, languages
from alehouse.web.http.auth import CallerDep, Cookieless, remember
from alehouse.web.http.languages import COOKIE
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import go_to

# A browser reads `//` and `/\` as the start of another site, even with a tab between them.
_OUR_PATH = re.compile(r"/(?![/\\])[!-~]*")

router = new_router()


@router.post("/language")
@counts_as("moves")
async def choose(
    request: Request,
    caller: CallerDep,
    language: Annotated[str, Form()],
    back: Annotated[str, Form()] = "/",
) -> Response:
    if not (chosen := known(language)):
        raise unknown("language", language, languages())
    if isinstance(caller, Cookieless):
        cause = _("Alehouse needs cookies to remember your language: allow them for this site")
        raise Anonymous("no_cookies", cause)
    response = go_to(request, back if _OUR_PATH.fullmatch(back) else "/")
    remember(request, response, COOKIE, chosen)
    return response
