"""Checks for the test suite of a model's port."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._functions import diagnose, inspect
from ._request import Request, message
from .options import Lang

__all__ = ["RopeMismatch", "assert_rope"]

# No two axes of a probe have the same size, so a function that takes one for another cannot get by.
_BATCH, _HEADS = 2, 3
_SHORTEST = 64  # that the probes' own positions need
_USUAL_LENGTH = 2048


class RopeMismatch(AssertionError):
    """The function was not cleared. `diagnosis` is the result of `poslab.diagnose` on the probe that showed it."""

    def __init__(self, text: str, diagnosis: dict[str, Any] | None = None) -> None:
        super().__init__(text)
        self.diagnosis = diagnosis or {}


def assert_rope(
    fn: Callable[[NDArray[np.float32], NDArray[np.int64]], Any],
    config: Any = None,
    *,
    layers: str | None = None,
    expected: str | None = None,
    dim: int | None = None,
    length: int | None = None,
    lang: Lang = "en",
) -> None:
    """Raises `RopeMismatch`, with the diagnosis, unless `fn` is the RoPE that `config` describes.

    `fn(x, positions)` gets float32 [batch, heads, sequence, width] and int64 [batch, sequence], and returns the
    rotated `x` as any array. It is given a prompt, an offset, one decoding step, packed sequences, the ends of the
    trained and the longest length, and positions past that. There it may raise instead, as a table of cosines would.

    `layers` names the type of layer, where a config has several. In place of a config, give the spec `expected` and
    a head's width `dim`. `length` keeps all positions below it.

    >>> assert_rope(lambda x, positions: x, expected="rope", dim=64)
    Traceback (most recent call last):
    poslab.testing.RopeMismatch: The function is not the expected RoPE at the positions ...
    """
    __tracebackhide__ = True  # pytest then points at the caller
    request = Request({"lang": lang})
    if not callable(fn):
        raise request.error("not_function", "fn", type(fn).__name__)
    if (config is None) == (expected is None) or (config is None and dim is None):
        raise request.error("needs_expectation")
    layer: dict[str, Any] = {"spec": expected, "dim": dim, "trained": 0, "longest": 0}
    expectation: dict[str, Any] = {"expected": expected}
    if expected is not None and "rope" not in expected.lower():
        raise request.error("no_rope", expected)
    if config is not None:
        model = inspect(config, lang=lang)
        layer = _chosen_layer(model, layers, request)
        # Only the config tells `diagnose` what was assumed, but it would accept any of the layer types.
        expectation = (
            {"config": config} if len(model["layers"]) == 1 or layer["assumed"] else {"expected": layer["spec"]}
        )

    longest = max(layer["longest"] or length or _USUAL_LENGTH, _SHORTEST)
    random = np.random.default_rng(0)
    for positions in _probes(max(layer["trained"] or longest, _SHORTEST), longest, length):
        is_past = positions.max() >= longest and length is None
        x = random.standard_normal((_BATCH, _HEADS, positions.shape[1], dim or layer["dim"]), dtype=np.float32)
        try:
            rotated = fn(x.copy(), positions.copy())
        except Exception:
            if is_past:
                return
            raise
        rotated = request.real_numbers("fn(x, positions)", rotated)
        if rotated.shape != x.shape:
            raise RopeMismatch(message("other_shape", "fn(x, positions)", x.shape, rotated.shape, lang=lang))
        found = diagnose(x, rotated, positions=positions, axes="bhsd", lang=lang, **expectation)
        if not found["cleared"]:
            verdict = "wrong_rope" if found["verdict"] == "mistake" else "uncleared_rope"
            lines = [message(verdict, positions.tolist(), lang=lang), found["explanation"], *found["notes"]]
            if np.array_equal(rotated, x):
                lines.append(message("unchanged", lang=lang))
            if is_past:
                lines.append(message("past_longest", longest, lang=lang))
            raise RopeMismatch("\n".join(lines), found)


def _chosen_layer(model: dict[str, Any], name: str | None, request: Request) -> dict[str, Any]:
    rotating = {layer["layers"]: layer for layer in model["layers"] if layer["spec"].startswith("rope")}
    if model["scheme"] != "rope" or not rotating:
        raise request.error("no_rope", model["scheme"])
    first = next(iter(rotating))
    if (name is None and len({layer["spec"] for layer in rotating.values()}) > 1) or (name or first) not in rotating:
        raise request.error("which_layers", ", ".join(rotating), first)
    chosen: dict[str, Any] = rotating[name or first]
    return chosen


def _probes(trained: int, longest: int, length: int | None) -> Iterator[NDArray[np.int64]]:
    """Positions [batch, sequence]. The far ones come last and in order, since a dynamic scaling remembers them."""
    probes = [
        [list(range(8)), list(range(40, 48))],  # a prompt, and one at an offset
        [[48], [57]],  # one step of decoding
        [[0, 1, 2, 3, 0, 1, 2], [5, 6, 7, 30, 31, 62, 63]],  # packed, and with gaps
    ]
    for end in sorted({trained, longest, length or 2 * longest}):
        if length is None or end <= length:
            probes.append([[0, 1, 2, end // 4, end // 2], [3, 3 * end // 4, end - 3, end - 2, end - 1]])
    for probe in probes:
        yield np.array(probe, dtype=np.int64) % (length or 2 * longest)
