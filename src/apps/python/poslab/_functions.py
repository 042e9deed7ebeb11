"""One function for each command. Each makes a request and reads the core's answer."""

import io
import json
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _hub
from . import options as keys
from ._files import Files
from ._request import Request

Result = dict[str, Any]


def _result(request: Request, command: str) -> Result:
    result: Result = json.loads(request.send(command)[0])
    return result


def _matrix(request: Request, function: str) -> NDArray[np.float32]:
    matrix: NDArray[np.float32] = np.load(io.BytesIO(request.send(function, "npy")[0]))
    return matrix


def _add_input(request: Request, input: object) -> None:
    if isinstance(input, str):
        request.add("text", input)
        return
    ids = request.real_numbers("input", input)
    if ids.size != max(ids.shape, default=1):  # a batch would be read as one long text
        raise request.error("other_shape", "input", "(length,)", ids.shape)
    request.add("ids", ids)


def table(encoding: str, **options: Unpack[keys.Table]) -> NDArray[np.float32]:
    """The encoding's codes: `length` rows from the position `start`, by `dim` columns.

    >>> table("sinusoidal(base=100)", length=100, dim=512).shape
    (100, 512)
    """
    request = Request(options)
    request.add_text("encoding", encoding)
    return _matrix(request, "table")


def attention(
    q: Any,
    k: Any,
    v: Any,
    *,
    length: int | None = None,
    dim: int | None = None,
    padding: Any = None,
    positions: Any = None,
    **options: Unpack[keys.Attention],
) -> dict[str, NDArray[np.float32]]:
    """Attention over your own vectors, as `{"output": array}`.

    `q`, `k`, `v` and the output are (length, dim), with the `heads` side by side in each row. Flat arrays need
    `length` and `dim`. `encoding` is one that acts inside attention, such as "rope + window(64)". `causal` and
    `window` mask keys, and so does `padding`, which is True for each token that is padding: the opposite of
    Transformers' attention_mask. `positions` is (length,) or (length, axes), and `grid` may stand for it.

    >>> attention([[1], [1]], [[0], [0]], [[2], [4]], causal=True)["output"].tolist()
    [[2.0], [3.0]]
    """
    # The core asks for the arrays by name, and a file on disk must not stand in for one that was left out.
    request = Request(options, Files(only_named=True))
    vectors = {name: request.real_numbers(name, value) for name, value in {"q": q, "k": k, "v": v}.items()}
    if length is None or dim is None:
        if vectors["q"].ndim != 2:
            raise request.error("not_matrix", "q", vectors["q"].shape)
        rows, columns = vectors["q"].shape
        length, dim = rows if length is None else length, columns if dim is None else dim
    request.add("length", length)
    request.add("dim", dim)
    for name, array in vectors.items():
        if array.ndim != 1 and array.shape != (length, dim):
            raise request.error("other_shape", name, (length, dim), array.shape)
        request.files.held[name] = array.astype("<f4").tobytes()
    if padding is not None:
        request.files.held["padding"] = request.real_numbers("padding", padding).astype("<f4").tobytes()
    if positions is not None:
        array = request.real_numbers("positions", positions)
        if array.ndim > 1 and array.shape[:-1] != (length,):
            raise request.error("other_shape", "positions", f"({length}, axes)", array.shape)
        request.files.held["positions"] = array.astype("<f8").tobytes()
    return {"output": _matrix(request, "attention")}


def attend(text: str, **options: Unpack[keys.Attend]) -> Result:
    """One untrained layer on a sentence, and on the same words reordered by `permute`.

    The result has `tokens`, `permutation`, `weights` by head, query and key, `output`, and `equivariance_error`,
    which is the largest entry of f(PX) - P f(X). The other options are `encoding`, `causal`, `block`, `dim`,
    `heads`, `seed`, `split` and `grid`.

    >>> attend("dog bites man", encoding="rope")["equivariance_error"] > 0.01
    True
    """
    request = Request(options)
    request.add_text("text", text)
    return _result(request, "attend")


def check(encoding: str, **options: Unpack[keys.Check]) -> Result:
    """The scorecard at `length` and `dim`, or on a `grid`: `properties`, each with `holds`, `value` and `witness`.

    >>> check("binary", length=200, dim=32)["properties"]["unique"]["holds"]
    True
    """
    request = Request(options)
    request.add_text("encoding", encoding)
    return _result(request, "check")


def code(encoding: str, **options: Unpack[keys.Code]) -> str:
    """Python source that computes the encoding, for the `target` "numpy" or "torch".

    >>> "import torch" in code("alibi + window(64)", target="torch")
    True
    """
    request = Request(options)
    request.add_text("encoding", encoding)
    return request.send("code", "py")[0].decode()


def train(task: str, **options: Unpack[keys.Train]) -> Result:
    """Trains a tiny model with `encoding`, or a recurrent one with `cell` and `attention`.

    The result has `loss`, and `accuracy` by each of `test_lengths`. With `seeds`, `runs` has one for each.
    The other options are in `poslab.options.Train`.

    >>> train("order", encoding="none", test_lengths=[8])["accuracy"]
    {'8': 0.5}
    """
    request = Request(options)
    request.add_text("task", task)
    return _result(request, "train")


def inspect(config: Any, **options: Unpack[keys.Inspect]) -> Result:
    """How a model encodes positions: `scheme`, `layers` with their specs, RoPE's frequencies, and `notes`.

    `config` is a config object or a dict, the path or the text of a config.json, a model's folder, or its name on
    the hub. `length` picks the frequencies of a scaling that follows the input.

    >>> inspect({"model_type": "llama", "head_dim": 64, "rope_theta": 5e5})["layers"][0]["spec"]
    'rope(base=500000, pairs=halves)'
    """
    request = Request(options)
    request.add_file("config", config)
    return _result(request, "inspect")


def diagnose(numbers: Any, after: Any = None, *, config: Any = None, **options: Unpack[keys.Diagnose]) -> Result:
    """Holds your numbers to the `config`, or to the spec `expected`, and names the convention or the mistake.

    `numbers` is a table, frequencies, slopes or a bias. With `after`, the two are vectors before and after RoPE, or
    cosines and sines. Each is an array, a path or a print-out. `start`, `positions` or `grid` says where the rows
    stand, and `axes` gives the order of batch, sequence, head and width, as in "bhsd".

    Read `cleared` in a test, and `explanation` and `fix` if it is False.

    >>> diagnose(table("sinusoidal(base=500)"))["spec"]
    'sinusoidal(base=500)'
    """
    if after is None and isinstance(numbers, tuple) and [getattr(one, "ndim", 0) > 1 for one in numbers] == [True] * 2:
        numbers, after = numbers  # (cos, sin), as a rotary module returns them
    request = Request(options)
    request.add_file("file", numbers, "numbers")
    request.add_file("after", after)
    request.add_file("config", config)
    return _result(request, "diagnose")


def run(folder: keys.Folder, input: Any, **options: Unpack[keys.Run]) -> Result:
    """A checkpoint's prediction for a text or token ids, after the operation `positions`.

    The result has `tokens`, `logits` or `embedding`, and `top`. With `generate`, it has the continuation as
    `generated` and `text`, which `on_text` hears as it comes. The model stays loaded while its files stay the same.
    The other options are in `poslab.options.Run`.
    """
    request = Request(options)
    _add_input(request, input)
    request.add_folder(folder)
    return _result(request, "run")


def eval(folder: keys.Folder, input: Any = None, *, file: Any = None, **options: Unpack[keys.Eval]) -> Result:
    """A decoder's `loss` on each token but the first, in nats, and its `perplexity`.

    It reads `input`, which is a text or token ids, or else `file`, or else a built-in passage in `lang`. It takes
    the operations of `run`. The other options are in `poslab.options.Eval`.
    """
    request = Request(options)
    if input is not None:
        _add_input(request, input)
    request.add_file("file", file)
    request.add_folder(folder)
    return _result(request, "eval")


def tokenize(folder: keys.Folder, text: str, **options: Unpack[keys.Common]) -> Result:
    """The `ids` and `tokens` that a checkpoint's tokenizer makes of the text."""
    request = Request({**options, "tokenize": True})
    request.add_text("text", text)
    request.add_folder(folder, _hub.TOKENIZER)
    return _result(request, "run")
