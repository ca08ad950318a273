"""Puts the compiled translations, the templates and the static files into the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteBuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        site = Path(self.root, "campaigns", "site")
        runpy.run_path(str(site / "catalogues.py"))["compile_if_stale"]()
        if version != "editable":
            build_data["artifacts"].append("*.mo")
            for folder in ("templates", "static"):
                build_data["force_include"][folder] = f"campaigns/site/{folder}"
