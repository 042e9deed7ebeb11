"""peer_generation.py FOLDER: llama.cpp and Transformers generate greedily on one thread, in each of their forms.

Each line of the input holds `ids`, `count` and perhaps the `forms` to run, and gets a line of results.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator

import llama_cpp
import numpy
import torch
from transformers import AutoModelForCausalLM, DynamicCache

Tokens = Callable[[list[int]], Iterator[int]]


def with_llama_cpp(form: str, flash: bool) -> Tokens:
    path = f"build/bench/smol-{form}.gguf"
    model = llama_cpp.Llama(path, n_ctx=256, n_threads=1, n_threads_batch=1, flash_attn=flash, verbose=False)

    def tokens(ids: list[int]) -> Iterator[int]:
        model.reset()
        while True:
            model.eval(ids)
            logits = numpy.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(model.ctx, -1), (model.n_vocab(),))
            ids = [int(logits.argmax())]
            yield ids[0]

    return tokens


def with_transformers(dtype: torch.dtype) -> Tokens:
    model = AutoModelForCausalLM.from_pretrained(sys.argv[1], dtype=dtype)

    # A bare loop, since `generate` does more for each token.
    @torch.inference_mode()
    def tokens(ids: list[int]) -> Iterator[int]:
        cache = DynamicCache()
        while True:
            ids = [int(model(torch.tensor([ids]), cache=cache, logits_to_keep=1).logits.argmax())]
            yield ids[0]

    return tokens


def timed(tokens: Iterator[int], count: int) -> dict[str, object]:
    generated = [next(tokens)]
    start = time.perf_counter()
    generated += [next(tokens) for _ in range(count - 1)]
    return {"generated": generated, "token": 1000 * (time.perf_counter() - start) / (count - 1)}


torch.set_num_threads(1)
peers = {f"Transformers {name}": with_transformers(getattr(torch, name)) for name in ("float32", "bfloat16")}
for form in ("F32", "F16", "BF16"):
    peers[f"llama.cpp {form}"] = with_llama_cpp(form, flash=False)
    peers[f"llama.cpp {form} flash"] = with_llama_cpp(form, flash=True)
for line in sys.stdin:
    given = json.loads(line)
    results = {form: timed(peers[form](given["ids"]), given["count"]) for form in given.get("forms", peers)}
    print(json.dumps(results), flush=True)
