"""What may go in, and what is said of the rest."""

import dataclasses
import doctest
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import huggingface_hub
import numpy as np
import poslab
import pytest
from rotations import LLAMA, frequencies, rope


def test_a_table_is_the_papers_formula_in_an_array_of_its_own():
    table = poslab.table("sinusoidal", length=np.int64(100), dim=512, start=None)
    angles = np.arange(100)[:, None] / 10000 ** (np.arange(0, 512, 2) / 512)
    np.testing.assert_allclose(table, np.stack([np.sin(angles), np.cos(angles)], -1).reshape(100, 512), atol=1e-7)
    assert table.dtype == np.float32
    assert table.flags.writeable


def test_attention_takes_its_sizes_from_arrays_in_any_order_of_memory():
    q, k, v = np.random.default_rng(0).standard_normal((3, 5, 4))
    weights = np.exp(q @ k.T / 2)
    output = poslab.attention(np.asfortranarray(q), k.astype(">f8"), v.tolist())["output"]
    np.testing.assert_allclose(output, weights / weights.sum(1, keepdims=True) @ v, atol=1e-6)


def test_attention_takes_no_file_for_an_array_that_was_left_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("padding", "positions"):
        np.ones(2, np.float32).tofile(name)
    assert poslab.attention([[1], [1]], [[0], [0]], [[2], [4]])["output"].tolist() == [[3], [3]]


class DeviceArray:
    """As CuPy's: NumPy may not convert it."""

    def __init__(self, array):
        self.shape, self.tolist = array.shape, array.tolist

    def __array__(self, *_, **__):
        raise TypeError("Implicit conversion to a NumPy array is not allowed.")


def test_numbers_come_in_any_form(tmp_path):
    values = frequencies()
    np.save(tmp_path / "频率 (1).npy", values)
    printed = " ".join(f"{value:.8e}" for value in values)
    forms = [values, values.tolist(), tuple(values), DeviceArray(values), {"inv_freq": values}, repr(values), printed]
    forms += [tmp_path / "频率 (1).npy", str(tmp_path / "频率 (1).npy"), (tmp_path / "频率 (1).npy").read_bytes()]
    for form in forms:
        assert poslab.diagnose(form, config=LLAMA)["cleared"], form


def test_vectors_come_with_their_positions():
    x = np.random.default_rng(0).standard_normal((2, 3, 4, 64), dtype=np.float32)
    positions = np.array([[0, 1, 2, 3], [9, 10, 0, 1]])
    assert poslab.diagnose(x, rope(x, positions), config=LLAMA, positions=positions)["cleared"]
    assert poslab.diagnose({"before": x, "after": rope(x, positions), "positions": positions}, config=LLAMA)["cleared"]
    assert poslab.diagnose(x, rope(x, positions), config=LLAMA, positions=range(4))["mistake"] == "wrong_positions"
    dump = {"before": x, "after": rope(x, positions), "positions": range(4)}
    assert poslab.diagnose(dump, config=LLAMA)["mistake"] == "wrong_positions"
    angles = np.float32(np.outer([9, 100], frequencies()))
    assert poslab.diagnose((np.cos(angles), np.sin(angles)), config=LLAMA, positions=[9, 100])["cleared"]


def test_a_config_comes_in_any_form(tmp_path):
    class Config:
        def to_dict(self):
            return {**LLAMA, "dtype": np.dtype("float32"), "id2label": {0: "no"}, "time_step_limit": (0, np.inf)}

    path = tmp_path / "config.json"
    path.write_text(json.dumps(LLAMA))
    arguments = dataclasses.make_dataclass("Arguments", LLAMA)(**LLAMA)
    for form in [LLAMA, Config(), arguments, json.dumps(LLAMA), path, str(path), tmp_path]:
        assert poslab.inspect(form)["layers"][0]["spec"] == "rope(pairs=halves)", form


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: poslab.table(None), "encoding must be a string, but it is None"),
        (lambda: poslab.table(5, lang="zh"), "encoding 应当是字符串"),
        (lambda: poslab.table("binary", dim={}), "dim must be a string, a number"),
        (lambda: poslab.table("binary", dim=2.5), "whole number"),
        (lambda: poslab.table("binary", length=(10, 512)), "length must be a whole number"),
        (lambda: poslab.table("binary", lenght=2), "length"),
        (lambda: poslab.table("binary", length=10**6, dim=10**6), "cells"),
        (lambda: poslab.attend("a \ud800"), "UTF-8"),
        (lambda: poslab.train("order", on_progress=True), "on_progress must be a function"),
        (lambda: poslab.attention([["a"]], [[1]], [[1]]), "q must be an array of real numbers"),
        (lambda: poslab.attention([[1], [1, 2]], [[1]], [[1]]), "q must be an array of real numbers"),
        (lambda: poslab.attention([[1j]], [[1]], [[1]]), "q must be an array of real numbers"),
        (lambda: poslab.attention([[np.nan]], [[1]], [[1]]), "q must hold finite numbers"),
        (lambda: poslab.attention(*np.ones((3, 2, 4, 8))), r"q has the shape \(2, 4, 8\)"),
        (
            lambda: poslab.attention(np.ones((2, 4)), np.ones((4, 2)), np.ones((2, 4))),
            r"k must have the shape \(2, 4\)",
        ),
        (lambda: poslab.attention(*np.ones((3, 3, 4)), positions=np.ones((2, 3))), "positions must have the shape"),
        (lambda: poslab.diagnose(object()), "numbers must be a path"),
        (lambda: poslab.diagnose(Path("absent.npy")), "absent.npy"),
        (lambda: poslab.inspect("absent/config.json"), "config.json"),
        (lambda: poslab.inspect("https://example.com/config.json"), "example.com"),
        (lambda: poslab.run(3, "text"), "folder must be a folder"),
        (lambda: poslab.run(Path("absent"), "text"), "config.json"),
        (lambda: poslab.run(Path("absent"), [[1, 2], [3, 4]]), r"input must have the shape \(length,\)"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(poslab.Error, match=message):
        call()
    assert poslab.table("binary", length=2, dim=1).tolist() == [[0], [1]]


def test_changed_files_are_read_again(models, tmp_path):
    folder = shutil.copytree(models / "llama", tmp_path / "model")
    first = poslab.run(folder, np.array([[5, 6, 7]]))["logits"]
    assert poslab.run({file.name: file.read_bytes() for file in folder.iterdir()}, [5, 6, 7])["logits"] == first
    assert poslab.run(folder, [5, 6, 7])["logits"] == first
    for file in (models / "qwen2").iterdir():
        shutil.copy(file, folder)
    assert poslab.run(folder, [5, 6, 7])["logits"] == poslab.run(models / "qwen2", [5, 6, 7])["logits"] != first

    for value in (1, 2):
        np.save(tmp_path / "own.npy", np.full((2, 2), value))
        assert poslab.table(f'table("file={tmp_path}/own.npy")', length=2, dim=2).tolist() == [[value] * 2] * 2


def test_a_name_goes_to_the_hub_and_a_path_never_does(models, monkeypatch):
    asked = []

    def download(name, allow_patterns):
        asked.append((name, "model*.safetensors" in allow_patterns))
        if name != "tiny/llama":
            raise OSError("404 Client Error\nand more")
        return str(models / "llama")

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    assert poslab.run("tiny/llama", [5]) == poslab.run("tiny/llama", [5]) == poslab.run(models / "llama", [5])
    assert poslab.inspect("tiny/llama") == poslab.inspect(models / "llama")
    with pytest.raises(poslab.Error, match="“tiny/other” is not on this machine.*404 Client Error$"):
        poslab.tokenize("tiny/other", "text")
    for path in (Path("tiny/other"), "./tiny", "/tiny/other"):
        with pytest.raises(poslab.Error):
            poslab.run(path, [5])
    assert asked == [("tiny/llama", True), ("tiny/llama", False), ("tiny/other", False)]

    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    with pytest.raises(poslab.Error, match="install huggingface_hub"):
        poslab.run("tiny/other", [5])


@pytest.mark.parametrize(
    ("command", "given_otherwise"),
    [
        ("table", {"encoding"}),
        ("attend", {"text"}),
        ("check", {"encoding"}),
        ("code", {"encoding"}),
        ("train", {"task"}),
        ("inspect", {"config"}),
        ("diagnose", {"file", "after", "config"}),
        ("run", {"folder", "text", "ids", "tokenize"}),
        ("eval", {"folder", "text", "ids", "file"}),
    ],
)
def test_the_typed_options_are_the_commands_flags(command, given_otherwise):
    help_text = subprocess.check_output(["build/native/poslab", command, "--help"], text=True)
    flags = {flag.replace("-", "_") for flag in re.findall(r"^  --([\w-]+)", help_text, re.MULTILINE)}
    options = getattr(poslab.options, command.title()).__optional_keys__
    assert options - {"on_progress", "on_text"} == flags - given_otherwise - {"json", "progress"}


def test_every_message_is_there_and_is_used():
    source = "".join(file.read_text() for file in Path(poslab.__file__).parent.glob("*.py"))
    messages = set(re.findall(r"^python\.(\w+)$", Path("src/base/messages/python.txt").read_text(), re.MULTILINE))
    assert set(re.findall(r'(?:error|_wrong|message)\("(\w+)"', source)) <= messages
    assert {name for name in messages if f'"{name}"' not in source} == set()


def test_the_docstrings_examples_hold():
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for function in [*(getattr(poslab, name) for name in poslab.__all__), poslab.testing.assert_rope]:
        assert function.__doc__
        for example in doctest.DocTestFinder(recurse=False).find(function, globs=vars(poslab) | vars(poslab.testing)):
            runner.run(example)
    assert (runner.failures, runner.tries > 10) == (0, True)


def test_it_imports_no_more_than_it_needs():
    program = "import sys, poslab; poslab.show('order'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True, env=os.environ).split()
    assert not {"torch", "anywidget", "IPython", "huggingface_hub"} & set(loaded)
