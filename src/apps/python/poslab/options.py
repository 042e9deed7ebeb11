"""The keyword arguments of each function. One that is left out has the command line's default.

`poslab COMMAND --help` has the defaults and the ranges.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypedDict

Lang = Literal["en", "zh"]
Grid = str | Sequence[int]
"""As in "14x14" or (14, 14): rows and columns, after any frames. Its cells are the tokens, row by row."""
Folder = str | os.PathLike[str] | Mapping[str, Any]
"""A checkpoint's folder, its name on the hub, or its files by their names."""


class Common(TypedDict, total=False):
    lang: Lang


class Long(Common, total=False):
    on_progress: Callable[[float], object]
    """Hears 0 to 1, through each stage of the work, in place of the usual display. Raising stops the work."""


class Table(Long, total=False):
    length: int
    dim: int
    start: int
    grid: Grid


class Attention(Common, total=False):
    encoding: str
    heads: int
    causal: bool
    window: int
    grid: Grid


class Attend(Long, total=False):
    encoding: str
    causal: bool
    permute: str | Sequence[int]
    block: bool
    dim: int
    heads: int
    seed: int
    split: Literal["auto", "spaces", "characters"]
    grid: Grid


class Check(Long, total=False):
    length: int
    dim: int
    causal: bool
    grid: Grid


class Code(Common, total=False):
    target: Literal["numpy", "torch"]
    dim: int
    heads: int


class Train(Long, total=False):
    encoding: str
    length: int
    test_lengths: Sequence[int]
    dim: int
    heads: int
    depth: int
    causal: bool
    concatenate: bool
    scale_embeddings: bool
    leak: bool
    position_probe: bool
    cell: Literal["rnn", "gru", "lstm"]
    attention: Literal["none", "dot", "additive"]
    steps: int
    rate: float
    seed: int
    seeds: int


class Inspect(Common, total=False):
    length: int


class Diagnose(Common, total=False):
    expected: str
    start: int
    positions: Any
    axes: str
    grid: Grid


class Checkpoint(Long, total=False):
    positions: Literal["keep", "none", "shuffle", "shift", "sinusoidal", "rope", "precision"]
    by: int
    encoding: str
    precision: Literal["bf16", "fp16", "fp32"]
    seed: int
    gap: int
    gap_at: int
    cache: Literal["keep", "zero", "restart", "window", "sinks"]
    window: int


class Run(Checkpoint, total=False):
    rank: bool
    generate: int
    temperature: float
    ignore_eos: bool
    on_text: Callable[[str], object]
    """Hears the generated text as it comes. Raising stops the work."""


class Eval(Checkpoint, total=False):
    length: int
    prompt: int
