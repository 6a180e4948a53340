"""For an owner of a game's box: house rules that are files, such as a map."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path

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
