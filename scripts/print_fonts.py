"""Copy the browser's fonts for the print kits. Run it when they change; it needs `brotli`."""

import shutil
from hashlib import sha256
from pathlib import Path

from fontTools.ttLib import TTFont

PACKAGE = Path(__file__).parents[1] / "src" / "alehouse"
SOURCE, TARGET = PACKAGE / "web/static/fonts", PACKAGE / "drawing/printing/fonts"
MADE_FROM = TARGET / "sources.sha256"
SPACE = 0.21
"""The least room between words, in ems. With the text font's own, a 1 joins the word before."""


def lining(font: TTFont) -> dict[str, str]:
    """The glyphs that the pages' `lining-nums` swaps in, which a PDF can't ask for."""
    table = font["GSUB"].table
    return {
        usual: lined
        for record in table.FeatureList.FeatureRecord
        if record.FeatureTag == "lnum"
        for index in record.Feature.LookupListIndex
        for swaps in table.LookupList.Lookup[index].SubTable
        for usual, lined in getattr(swaps, "ExtSubTable", swaps).mapping.items()
    }


def digests() -> str:
    """Of the browser's fonts. They show, without `brotli`, that the copies have their letters."""
    paths = sorted(SOURCE.glob("*.woff2"))
    return "".join(f"{sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in paths)


def main() -> None:
    for path in SOURCE.glob("*.woff2"):
        font = TTFont(path, recalcTimestamp=False)
        swaps, font.flavor = lining(font), None
        for table in font["cmap"].tables:
            table.cmap = {code: swaps.get(glyph, glyph) for code, glyph in table.cmap.items()}
        width, bearing = font["hmtx"]["space"]
        font["hmtx"]["space"] = max(width, round(SPACE * font["head"].unitsPerEm)), bearing
        font.save(TARGET / f"{path.stem}.ttf")
    shutil.copy(SOURCE / "OFL.txt", TARGET)
    MADE_FROM.write_text(digests(), "utf-8")


if __name__ == "__main__":
    main()
