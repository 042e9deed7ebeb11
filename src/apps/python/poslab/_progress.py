"""How far long work has come, on a terminal or in a notebook."""

import math
import sys
import time
from typing import Any


class ProgressLine:
    """It shows once the work has taken a second, and leaves nothing behind."""

    def __init__(self) -> None:
        self._next_time = time.monotonic() + 1
        self._is_shown = False
        self._output: Any = None

    def show(self, share: float) -> None:
        if time.monotonic() >= self._next_time:
            self._next_time = time.monotonic() + 0.2
            self._is_shown = True
            self._write(f"{share:4.0%}", f'<progress value="{share}"></progress> {share:.0%}')

    def end(self) -> None:
        """For good, since it would write over any text that follows."""
        if self._is_shown:
            self._write("    ", "")
        self._is_shown, self._next_time = False, math.inf

    def _write(self, text: str, html: str) -> None:
        ipython = sys.modules.get("IPython")
        if ipython and hasattr(ipython.get_ipython(), "kernel"):
            self._output = self._output or ipython.display.display({"text/plain": ""}, raw=True, display_id=True)
            self._output.update({"text/plain": text.strip(), "text/html": html}, raw=True)
        elif sys.stderr and sys.stderr.isatty():
            print(text, end="\r", file=sys.stderr, flush=True)
