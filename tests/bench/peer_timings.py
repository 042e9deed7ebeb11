"""PyTorch's training step and NumPy's table, on one thread. Reads what poslab-timings printed."""

import json
import statistics
import sys
import time
from collections.abc import Callable

import numpy
import torch
from torch.nn import functional

torch.set_num_threads(1)
given = json.load(sys.stdin)
weights = {name: torch.tensor(rows).float().squeeze(0).requires_grad_() for name, rows in given["weights"].items()}
tokens, targets = torch.tensor(given["tokens"]).view(-1, given["length"]), torch.tensor(given["targets"])
adam = torch.optim.Adam(weights.values(), given["rate"], (0.9, 0.98), fused=True)
losses = []


def table(length: int, dim: int) -> numpy.ndarray:
    angles = numpy.arange(length)[:, None] * 1e4 ** (-numpy.arange(0, dim, 2) / dim)
    out = numpy.empty((length, dim), numpy.float32)
    numpy.sin(angles, out=out[:, 0::2], casting="same_kind")
    numpy.cos(angles, out=out[:, 1::2], casting="same_kind")
    return out


def linear(name: str, x: torch.Tensor) -> torch.Tensor:
    return functional.linear(x, weights[f"{name}.weight"].T, weights[f"{name}.bias"])


def norm(name: str, x: torch.Tensor) -> torch.Tensor:
    return functional.layer_norm(x, x.shape[-1:], weights[f"{name}.gain"], weights[f"{name}.shift"])


def step() -> None:
    x = functional.embedding(tokens, weights["embedding"]) + codes
    q, k, v = (linear(f"0.{name}", x).unflatten(2, (given["heads"], -1)) for name in ("query", "key", "value"))
    heads = functional.scaled_dot_product_attention(*(part.transpose(1, 2) for part in (q, k, v)), is_causal=True)
    x = norm("0.norm1", x + linear("0.output", heads.transpose(1, 2).flatten(2)))
    x = norm("0.norm2", x + linear("0.down", linear("0.up", x).relu()))
    loss = functional.cross_entropy(linear("head", x).flatten(0, 1), targets, ignore_index=-1)
    adam.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(weights.values(), 1, foreach=True)
    adam.step()
    losses.append(loss.item())


def median_milliseconds(rounds: int, work: Callable[[], object]) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


codes = torch.from_numpy(table(given["length"], weights["embedding"].shape[1]))
timings = {"step": median_milliseconds(1001, step), "table": median_milliseconds(31, lambda: table(8192, 512))}
table_gap = float(abs(table(8192, 512) - numpy.load("build/bench/table.npy")).max())
print(json.dumps({**timings, "losses": losses[:10], "table_gap": table_gap}))
