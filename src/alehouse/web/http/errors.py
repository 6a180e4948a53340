"""Turns whatever goes wrong into `{code, message}`, or a page for a browser."""

from http import HTTPStatus

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from pydantic_core import ErrorDetails
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import Scope

from alehouse.core.errors import (
    Anonymous,
    Conflict,
    Forbidden,
    IllegalMove,
    InputError,
    NotFound,
    ServiceError,
    Unavailable,
    complaint,
)
from alehouse.core.text import plain
from alehouse.language import N_, _
from alehouse.web.http import render

_STATUSES = {Anonymous: 401, Forbidden: 403, NotFound: 404, Conflict: 409, Unavailable: 503}
_HTTP = {
    400: ("bad_request", N_("the request can't be read")),
    404: ("not_found", N_("there is nothing at this address")),
    405: ("wrong_method", N_("this address doesn't take that method")),
    413: ("too_large", N_("that is too large")),
    429: ("too_many", N_("there have been too many requests")),
}


class Problem(BaseModel):
    """Why a request was refused."""

    code: str
    message: str


class TooMany(HTTPException):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(429, message, {"retry-after": str(seconds)})


def is_api(scope: Scope) -> bool:
    path: str = scope["path"].removeprefix(scope.get("root_path", ""))
    return path.startswith("/api/") or path in ("/api", "/healthz", "/openapi.json")


def problem(status: int, code: str, message: str) -> Response:
    headers = {"www-authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"code": code, "message": plain(message)}, status, headers)


async def answer(request: Request, error: Exception) -> Response:
    status, code, message = _describe(error)
    for_page = not is_api(request.scope)
    field = error.field if isinstance(error, InputError) else None
    if for_page and render.wants_page(request):
        response: Response = render.error_page(request, status, message)
    elif for_page and field and render.by_script(request):
        response = JSONResponse({"code": code, "message": plain(message), "field": field}, status)
    else:
        response = problem(status, code, message)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _describe(error: Exception) -> tuple[int, str, str]:
    match error:
        case ServiceError():
            return _STATUSES[type(error)], error.code, str(error)
        case IllegalMove():
            return 422, "illegal_move", str(error)
        case InputError():
            return 422, "invalid", str(error)
        case RequestValidationError():
            return 422, "invalid", "; ".join(map(_complaint, error.errors()[:3]))
        case HTTPException(status_code=status):
            code, message = _HTTP.get(status, ("refused", error.detail))
            usual = error.detail == HTTPStatus(status).phrase
            return status, code, _(message) if usual else str(error.detail)
    return 500, "server_error", _("something went wrong on the server")


def _complaint(fault: ErrorDetails) -> str:
    if fault["type"] == "json_invalid":
        return _("the body is not valid JSON")
    if where := ".".join(str(step)[:60] for step in fault["loc"][1:]):
        return _("{where}: {cause}", where=where, cause=complaint(fault))
    ours = fault["type"] == "value_error"
    return complaint(fault) if ours else "send a JSON object, with Content-Type: application/json"
