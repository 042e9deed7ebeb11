"""Every function gives exactly what the JavaScript API gives."""

import json
import subprocess
from pathlib import Path

import numpy as np
import poslab

CASES = Path("tests/fixtures/cases")
CONFIG = CASES / "15-llama32-config.json"


def calls(models):
    q, k, v = np.random.default_rng(1).standard_normal((3, 48)).tolist()
    vectors = {"q": q, "k": k, "v": v, "length": 6, "dim": 8, "heads": 2}
    pair = {"after": CASES / "01-mixed-layout-after.npy", "config": CASES / "00-tiny-llama-config.json"}
    llama, qwen, bert = (str(models / name) for name in ("llama", "qwen3", "bert"))
    return [
        ("table", ["sinusoidal(base=100)"], {"length": 50, "dim": 32, "start": 1_000_000}),
        ("table", ["sinusoidal2d"], {"grid": [3, 4], "dim": 16}),
        ("attention", [], {**vectors, "encoding": "alibi", "causal": True, "padding": [0, 0, 0, 0, 1, 1]}),
        ("attention", [], {**vectors, "encoding": "rope", "window": 3, "positions": [0, 1, 2, 2**24 + 1, 5, 5]}),
        ("attention", [], {**vectors, "encoding": "rope2d", "positions": [[i // 3, i % 3] for i in range(6)]}),
        ("attend", ["猫捉老鼠"], {"encoding": "rope", "permute": [2, 3, 1, 0], "block": True}),
        ("check", ["binary"], {"length": 40, "dim": 8, "lang": "zh"}),
        ("code", ["alibi + window(64)"], {"target": "torch"}),
        ("train", [], {"task": "lookback", "encoding": "rope", "steps": 60, "seeds": 2, "test_lengths": [8, 20]}),
        ("train", [], {"task": "reverse", "cell": "gru", "steps": 20}),
        ("inspect", [CONFIG], {}),
        ("inspect", [json.loads(CONFIG.read_text())], {"length": 9000}),
        ("diagnose", [CASES / "01-mixed-layout-before.npy"], pair),
        ("diagnose", [(CASES / "15-unscaled.txt").read_text()], {"config": CONFIG}),
        ("diagnose", [[0.5, 0.25, 0.125, float(2**-4)]], {}),
        ("run", [bert, "the film was good"], {"positions": "none", "rank": True}),
        ("run", [llama, [5, 6, 7]], {"generate": 6, "temperature": 0.8, "seed": 3, "gap": 20, "gap_at": 1}),
        ("eval", [qwen, "dog bites man"], {"positions": "shuffle"}),
        ("tokenize", [qwen, "猫 and dog"], {}),
        ("show", [], {"lab": "relative", "encoding": "alibi", "lang": "zh"}),
        ("show", [], {"lab": "context", "config": CONFIG, "figures": "picture,finding"}),
        ("show", [], {"link": "#v=1&lab=properties&length=20&dim=8", "compare": ["binary", "rope"]}),
        ("svg", [], {"lab": "encodings", "figures": "table", "width": 600, "theme": "dark"}),
        ("train", [], {"task": "order", "steps": 10, "test_lengths": [8, 100]}),
        ("run", [qwen, [5, 100]], {}),
        ("table", ["sinusoidal2d"], {"grid": [2, 100], "dim": 4}),
        ("table", ["binary"], {"length": [2, 100]}),
        ("table", ["sinusodal"], {}),
        ("table", ["binary"], {"lenght": 4, "lang": "zh"}),
        ("attention", [], {**vectors, "length": 7}),
        ("run", [bert, "good"], {"generate": 3}),
        ("show", [], {"lab": "order", "dim": -1}),
    ]


def in_python(name, given, options):
    """In the shape of JavaScript's result. A file goes as its bytes there, and so here too."""
    given = [value.read_bytes() if isinstance(value, Path) else value for value in given]
    options = {key: value.read_bytes() if isinstance(value, Path) else value for key, value in options.items()}
    try:
        result = getattr(poslab, name)(*given, **options)
    except poslab.Error as error:
        return {"error": str(error)}
    if name == "table":
        return {"rows": result.shape[0], "cols": result.shape[1], "data": result.ravel().tolist()}
    return {"output": result["output"].ravel().tolist()} if name == "attention" else result


def test_results_and_messages_are_equal(models):
    cases = calls(models)
    written = [[name, *given, options] for name, given, options in cases]
    sent = json.dumps(written, default=lambda path: {"path": str(path)})
    answer = json.loads(subprocess.check_output(["node", "tests/python/javascript.ts", "call"], input=sent.encode()))

    assert {name for name, _, _ in cases} == set(answer["functions"])
    assert sum(isinstance(result, dict) and "error" in result for result in answer["results"]) == 6
    for case, wanted in zip(cases, answer["results"], strict=True):
        assert in_python(*case) == wanted, case[0]
