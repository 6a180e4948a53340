"""Turns templates into pages, and markup into JSON."""

import msgspec
from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from markupsafe import Markup
from starlette.requests import HTTPConnection

from alehouse.drawing import templates


def root(request: HTTPConnection) -> str:
    """The path under which the app is served: empty, or such as `/alehouse`."""
    return str(request.scope.get("root_path", "")).rstrip("/")


def fragment(request: HTTPConnection, template: str, **context: object) -> Markup:
    """A template as markup. It builds every address from `root`."""
    found = templates("alehouse.web").get_template(template)
    return Markup(found.render(root=root(request), **context))


def page(
    request: Request, template: str, status_code: int = 200, **context: object
) -> HTMLResponse:
    return HTMLResponse(fragment(request, template, **context), status_code)


def error_page(request: Request, status: int, message: str) -> HTMLResponse:
    return page(request, "error.html", status, status=status, message=message)


def to_table(request: Request, table_id: str, below: str = "") -> RedirectResponse:
    return RedirectResponse(f"{root(request)}/t/{table_id}{below}", 303)


def _unwrap(value: object) -> str:
    if isinstance(value, Markup):
        return str.__str__(value)
    raise TypeError(f"a board's part must be markup, not {type(value).__name__}")


encode = msgspec.json.Encoder(enc_hook=_unwrap).encode


def as_json(value: object) -> Response:
    return Response(encode(value), media_type="application/json")
