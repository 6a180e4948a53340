"""The page that says how safe the games on this device are, and what a pocket can't do."""

from datetime import date

from fastapi import Request, Response, UploadFile

from alehouse.pocket.backup import backup, restore
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import attachment, go_to, page
from alehouse.web.http.services import PlayersDep, TablesDep
from alehouse.web.pages.home import ShelvesDep
from alehouse.web.pages.menu import offers

router = new_router(prefix="/device")


@router.get("")
async def device_page(
    request: Request, shelves: ShelvesDep, restored: int | None = None
) -> Response:
    removed = shelves.removed_lines()
    return page(request, "pocket/device.html", offers=offers(), removed=removed, restored=restored)


@router.get("/games.zip")
async def download_records(players: PlayersDep, caller: CallerDep) -> Response:
    return attachment("alehouse-games.zip", await players.archive(caller), "application/zip")


@router.get("/backup.zip")
async def download_backup(tables: TablesDep) -> Response:
    name = f"alehouse-backup-{date.today()}.zip"
    return attachment(name, backup(tables.store), "application/zip")


@router.post("/restore")
@counts_as("uploads")
async def restore_backup(request: Request, tables: TablesDep, file: UploadFile) -> Response:
    return go_to(request, f"/device?restored={restore(tables.store, file.file)}")
