"""Has Hatch compile the catalogues into every wheel, and in place for an editable install."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CatalogueHook(BuildHookInterface):
    def initialize(self, version, build_data):
        compiling = runpy.run_path(str(Path(self.root, "scripts/translations/compiling.py")))
        compiling["compile_catalogues"]()
        build_data["artifacts"].append("*.mo")  # which Git ignores, and so would Hatch
