"""Checks for the test suite of a model's port."""

from collections.abc import Callable, Iterator
from numbers import Integral
from typing import Any, NamedTuple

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
# What one probe leaves open, and all of them settle or need not: a scaling, which in bf16 shows only far out; columns
# regrouped as in DeepSeek, if always alike; and M-RoPE's other axes, which the function is not given.
_SETTLED_HERE = {"scaling", "regrouped", "one_axis"}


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
    rotated `x` as any array. It is given prompts, packed sequences and single tokens: from 0, at an offset, at the
    ends of the trained and the longest length, and past that. There it may raise instead, as a table of cosines would.

    `layers` names the type of layer, where a config has several. The spec `expected` wins over a config. Without a
    config, it needs a head's width `dim`. `length` keeps all positions below it.

    >>> assert_rope(lambda x, positions: x, expected="rope", dim=64)
    Traceback (most recent call last):
    poslab.testing.RopeMismatch: The function is not the expected RoPE at the positions ...
    """
    __tracebackhide__ = True  # pytest then points at the caller
    request = Request({"lang": lang})
    if not callable(fn):
        raise request.error("not_function", "fn", type(fn).__name__)
    for name, size, least in [("dim", dim, 2), ("length", length, 8)]:
        if size is not None and not (isinstance(size, Integral) and size >= least):
            raise request.error("not_size", name, least, repr(size))
    layer, expectation = _expectation(config, layers, expected, request)
    if not (dim or layer["dim"]):
        raise request.error("needs_expectation")

    if length is None and 0 < layer["longest"] < _SHORTEST:  # a tiny model, as test suites have
        length = layer["longest"]
    longest = max(layer["longest"] or length or _USUAL_LENGTH, _SHORTEST)
    random = np.random.default_rng(0)
    probed: list[_Probed] = []
    for positions in _probes(max(layer["trained"] or longest, _SHORTEST), longest, length):
        is_past = positions.max() >= longest and length is None
        x = random.standard_normal((_BATCH, _HEADS, positions.shape[1], dim or layer["dim"]), dtype=np.float32)
        try:
            rotated = fn(x.copy(), positions.copy())
        except Exception:
            if is_past:
                break
            raise
        rotated = request.real_numbers("fn(x, positions)", rotated)
        if rotated.shape != x.shape:
            raise RopeMismatch(message("other_shape", "fn(x, positions)", x.shape, rotated.shape, lang=lang))
        found = diagnose(x, rotated, positions=positions, axes="bhsd", lang=lang, **expectation)
        probed.append(_Probed(positions, found))
        if not found["cleared"] and not (found["assumed"] and set(found["assumed"]) <= _SETTLED_HERE):
            remarks = [message("unchanged", lang=lang)] if np.array_equal(rotated, x) else []
            remarks += [message("past_longest", longest, lang=lang)] if is_past else []
            raise probed[-1].mismatch(remarks, lang)

    for one in probed:
        if one.assumes("regrouped") != probed[0].assumes("regrouped"):
            raise one.mismatch([message("uneven_layout", lang=lang)], lang)
    if all(one.assumes("scaling") for one in probed):
        raise probed[-1].mismatch([], lang)


class _Probed(NamedTuple):
    positions: NDArray[np.int64]
    diagnosis: dict[str, Any]

    def assumes(self, name: str) -> bool:
        return name in self.diagnosis["assumed"]

    def mismatch(self, remarks: list[str], lang: Lang) -> RopeMismatch:
        found = self.diagnosis
        verdict = "wrong_rope" if found["verdict"] == "mistake" else "uncleared_rope"
        lines = [message(verdict, self.positions.tolist(), lang=lang), *remarks, found["explanation"], *found["notes"]]
        return RopeMismatch("\n".join(lines), found)


def _expectation(
    config: Any, layers: str | None, expected: str | None, request: Request
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The layer's sizes, and the arguments that tell `diagnose` what is expected."""
    if expected is not None and "rope" not in str(expected).lower():
        raise request.error("no_rope", expected)
    unknown_sizes = {"dim": 0, "trained": 0, "longest": 0}
    if config is None:
        if expected is None:
            raise request.error("needs_expectation")
        return unknown_sizes, {"expected": expected}

    model = inspect(config, lang=request.lang or "en")
    rotating = {layer["layers"]: layer for layer in model["layers"] if layer["spec"].startswith("rope")}
    if not rotating:
        if expected is None:
            raise request.error("no_rope", model["scheme"])
        return unknown_sizes, {"expected": expected}
    first = next(iter(rotating))
    name = first if len({layer["spec"] for layer in rotating.values()}) == 1 else None
    layer = rotating.get(layers or name) or rotating.get("all")
    if layer is None:
        raise request.error("which_layers", ", ".join(rotating), first)
    # Only the config tells `diagnose` what was assumed, but it would accept any of the types of layer.
    if expected is None and (len(model["layers"]) == 1 or layer["assumed"]):
        return layer, {"config": config}
    return layer, {"expected": expected or layer["spec"]}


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
            probes.append([[end // 2 | 1], [end - 1]])  # odd, so that 16 bits cannot hold it
    for probe in probes:
        yield np.array(probe, dtype=np.int64) % (length or 2 * longest)
