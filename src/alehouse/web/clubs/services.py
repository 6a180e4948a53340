"""The clubs' service, as routes ask for it."""

from typing import Annotated

from alehouse.clubs.service import Clubs
from alehouse.web.http.services import kept

ClubsDep = Annotated[Clubs, kept("clubs")]
