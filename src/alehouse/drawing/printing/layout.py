"""Where a sheet's pieces lie, on its front and on its back, and where to cut."""

from collections.abc import Iterator

from alehouse.drawing.kit import HEIGHT, MARK, WIDTH, Block, Piece, Sheet

GAP = 1.0
"""Between a cut mark and its block, so that no mark is left on a piece."""

Placed = tuple[float, float, Piece]
Line = tuple[float, float, float, float]


def fronts(sheet: Sheet) -> Iterator[Placed]:
    """Each piece, with its top left corner."""
    for left, top, block in _blocks(sheet):
        for number, piece in enumerate(block.pieces):
            row, column = divmod(number, block.across)
            yield left + column * piece.width, top + row * piece.height, piece


def backs(sheet: Sheet) -> Iterator[Placed]:
    """Turning a sheet over its long edge swaps left and right."""
    return ((WIDTH - x - piece.width, y, piece) for x, y, piece in fronts(sheet))


def cut_marks(sheet: Sheet) -> Iterator[Line]:
    """A mark at both ends of every cut."""
    for left, top, block in _blocks(sheet):
        if not block.cut:
            continue
        (width, height), piece = block.size, block.pieces[0]
        for x in (left + column * piece.width for column in range(block.across + 1)):
            yield x, top - MARK, x, top - GAP
            yield x, top + height + GAP, x, top + height + MARK
        for y in (top + row * piece.height for row in range(block.down + 1)):
            yield left - MARK, y, left - GAP, y
            yield left + width + GAP, y, left + width + MARK, y


def _blocks(sheet: Sheet) -> Iterator[tuple[float, float, Block]]:
    """Each block's corner: they are centred, and share the spare height."""
    rooms = [[side + 2 * MARK * block.cut for side in block.size] for block in sheet.blocks]
    spare = (HEIGHT - sum(height for _, height in rooms)) / (len(rooms) + 1)
    if spare < 0 or max(width for width, _ in rooms) > WIDTH:
        raise OverflowError(f"{sheet.title} doesn't fit on a sheet")
    top = spare
    for block, (_, height) in zip(sheet.blocks, rooms, strict=True):
        yield (WIDTH - block.size[0]) / 2, top + MARK * block.cut, block
        top += height + spare
