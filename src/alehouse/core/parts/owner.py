"""For an owner of a game's box: house rules that are files, such as a map."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from alehouse.core.archives import unzipped, zipped
from alehouse.core.errors import Faults, InputError
from alehouse.core.parts import Part
from alehouse.language import N_


class OwnersFiles(Part, ABC):
    kind, lacking = "owner", N_("files to export")

    @abstractmethod
    def export(self, folder: Path) -> list[Path]:
        """Write the files of the game's rules, for a spreadsheet and a text editor."""

    @classmethod
    @abstractmethod
    def upload(cls, files: Mapping[str, bytes]) -> dict[str, object]:
        """The house rules that some files stand for, as JSON values."""

    @classmethod
    def read(cls, files: Mapping[str, bytes]) -> dict[str, object]:
        """As `upload`, where any of the files may be a zip. Whatever is wrong is a `Faults`."""
        try:
            return cls.upload(unzipped(files))
        except InputError as error:
            raise Faults.of(error) from None

    def archive(self) -> bytes:
        """The exported files as one zip."""
        with TemporaryDirectory() as name:
            folder = Path(name)
            written = self.export(folder)
            return zipped({p.relative_to(folder).as_posix(): p.read_bytes() for p in written})

    def title(self) -> str:
        """What the files call themselves, such as a map's name."""
        return self.game.title

    def describe(self) -> str:
        """One line by which an owner knows them."""
        return self.title()
