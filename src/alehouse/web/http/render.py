"""Turns templates into pages, and markup into JSON."""

import zlib
from urllib.parse import quote

import msgspec
from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from markupsafe import Markup
from starlette.requests import HTTPConnection

from alehouse.drawing import templates
from alehouse.web.http.wording import FOR_TEMPLATES


def root(request: HTTPConnection) -> str:
    """The path under which the app is served: empty, or such as `/alehouse`."""
    return str(request.scope.get("root_path", "")).rstrip("/")


def fragment(request: HTTPConnection, template: str, **context: object) -> Markup:
    """A template as markup. It builds every address from `root`."""
    found = templates("alehouse.web").get_template(template)
    terms = request.app.state.settings.terms
    return Markup(found.render(FOR_TEMPLATES, root=root(request), terms=terms, **context))


def page(
    request: Request, template: str, status_code: int = 200, **context: object
) -> HTMLResponse:
    """`here` is where the language switch comes back to. Most posted addresses have no page."""
    posted = request.method != "GET"
    context = {"here": "/" if posted else _address(request), "posted": posted, **context}
    context["with_alerts"] = bool(request.app.state.settings.alerts)
    return HTMLResponse(fragment(request, template, **context), status_code)


def live_page(request: Request, template: str, state: object, **context: object) -> HTMLResponse:
    """A page that extends `live.html`, and asks for itself again after each of its forms.

    With a `state`, which stands for all that it shows, it also asks every few seconds.
    """
    return page(request, template, 200, stamp="" if state is None else _stamp(state), **context)


def is_current(request: Request, state: object) -> bool:
    """Whether it is a live page that asks, and shows that state already. If so, answer 204."""
    return request.headers.get("x-stamp") == _stamp(state)


def done() -> Response:
    """The answer to a live page's form that has nothing to say."""
    return as_json({})


def _stamp(state: object) -> str:
    return f"{zlib.crc32(repr(state).encode()):x}"


def _address(request: Request) -> str:
    path, query = request.scope["path"].removeprefix(root(request)), request.scope["query_string"]
    return quote(path) + (f"?{query.decode('latin-1')}" if query else "")


def error_page(request: Request, status: int, message: str) -> HTMLResponse:
    return page(request, "error.html", status, status=status, message=message)


def by_script(request: Request) -> bool:
    """Whether `forms.js` asks, so that the page stays whatever the answer is."""
    return request.headers.get("x-requested-with") == "form"


def wants_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")


def go_to(request: Request, path: str) -> Response:
    """Send a browser on. A script that sent a form is told where to."""
    address = root(request) + path
    return as_json({"go": address}) if by_script(request) else RedirectResponse(address, 303)


def to_table(request: Request, table_id: str, below: str = "") -> Response:
    return go_to(request, f"/t/{table_id}{below}")


def attachment(name: str, content: str | bytes, kind: str) -> Response:
    """A file to save. Its `name` must be ours, and not a user's text."""
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=kind)


def _unwrap(value: object) -> str:
    if isinstance(value, Markup):
        return str.__str__(value)
    raise TypeError(f"a board's part must be markup, not {type(value).__name__}")


encode = msgspec.json.Encoder(enc_hook=_unwrap).encode


def as_json(value: object) -> Response:
    return Response(encode(value), media_type="application/json")
