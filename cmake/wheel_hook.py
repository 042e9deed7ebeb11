"""Builds the wheel's WebAssembly and page first, so that pip can install from a checkout or a git URL."""

import subprocess
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildFirst(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        subprocess.run(["make", "python-files"], cwd=self.root, check=True)
