"""Positional encodings and attention: tables, diagnoses, tiny models and live figures.

    import poslab
    poslab.table("sinusoidal", length=100, dim=512)
    poslab.diagnose(q_before, q_after, config=model.config)
    poslab.show(lab="relative", encoding="rope", figures="picture")

The work is done by PosLab's C++ core, as WebAssembly. Bad input raises `poslab.Error`.
"""

from typing import TYPE_CHECKING

from . import options, testing
from ._figure import Figure, show, svg
from ._functions import attend, attention, check, code, diagnose, eval, inspect, run, table, tokenize, train
from ._request import Error

__all__ = [
    "Error",
    "Figure",
    "attend",
    "attention",
    "check",
    "code",
    "diagnose",
    "eval",
    "inspect",
    "options",
    "run",
    "show",
    "svg",
    "table",
    "testing",
    "tokenize",
    "train",
]

if TYPE_CHECKING:
    __version__: str
else:

    def __getattr__(name: str) -> str:
        if name != "__version__":
            raise AttributeError(f"module 'poslab' has no attribute {name!r}")
        from importlib.metadata import version  # slow to import

        return version("poslab")
