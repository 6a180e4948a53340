"""Links to pass on to another device."""

from starlette.requests import HTTPConnection

from alehouse.screen.panels import Invitation
from alehouse.web.http.render import root
from alehouse.web.server.sharing import Sharing


def invitation(connection: HTTPConnection, path: str) -> Invitation:
    sharing: Sharing = connection.app.state.sharing
    address, url = sharing.address(connection), connection.url
    here = f"{'https' if url.is_secure else 'http'}://{url.netloc}{root(connection)}"
    return Invitation(
        f"{address or here}{path}", address is not None, sharing.may_share(connection)
    )
