"""A visitor's games on the home page: unfinished, finished, or removed.

A table belongs to all who sit at it, so removing one only hides it from this browser, which keeps
its id in a cookie.
"""

from fastapi import Request, Response

from alehouse.screen.visitor import GameLine, Visitor
from alehouse.tables.model import Company
from alehouse.web.http.auth import remember

_COOKIE = "alehouse_removed"


class Shelves:
    def __init__(self, request: Request, visitor: Visitor) -> None:
        self.request, self.visitor = request, visitor
        self.removed = set(request.cookies.get(_COOKIE, "").split("."))
        over = visitor.lines(finished=True)
        self._lines = visitor.lines(finished=False) + over
        stopped = {table.id for table in visitor.listings if _stopped_short(table.company)}
        self._finished = {line.id for line in over} - stopped

    def is_finished(self, line: GameLine) -> bool:
        return line.id in self._finished

    def lines(self, *, finished: bool) -> list[GameLine]:
        kept = (line for line in self._lines if line.id not in self.removed)
        return [line for line in kept if self.is_finished(line) == finished]

    def removed_lines(self) -> list[GameLine]:
        return [line for line in self._lines if line.id in self.removed]

    def removed_line(self, table_id: str) -> GameLine | None:
        return next((line for line in self.removed_lines() if line.id == table_id), None)

    def kept_by(self, response: Response) -> Response:
        """Only games that would be listed are kept, so the cookie stays small."""
        ids = [table.id for table in self.visitor.listings if table.id in self.removed]
        if ids or _COOKIE in self.request.cookies:
            remember(self.request, response, _COOKIE, ".".join(ids))
        return response


def _stopped_short(company: Company) -> bool:
    """As the record of half a game does."""
    stopped = company.status == "over" and bool(company.ended) and not company.winners
    return stopped and not company.club
