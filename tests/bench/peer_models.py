"""Puts into build/ the models that ONNX Runtime is given: MiniLM, and attention in each form that it knows."""

from pathlib import Path

import numpy
import onnx
from huggingface_hub import snapshot_download
from onnx import TensorProto, helper, numpy_helper

WIDTH, HEADS = 512, 8


def plain_form(length: int, causal: bool) -> tuple[list, dict]:
    constants = {
        "split": numpy.array([1, length, HEADS, WIDTH // HEADS]),
        "joined": numpy.array([1, length, WIDTH]),
        "scale": numpy.float32((WIDTH // HEADS) ** -0.5),
    }
    nodes = [helper.make_node("Mul", ["q", "scale"], ["s"])]
    for name, order in (("s", [0, 2, 1, 3]), ("k", [0, 2, 3, 1]), ("v", [0, 2, 1, 3])):
        nodes.append(helper.make_node("Reshape", [name, "split"], [f"{name}4"]))
        nodes.append(helper.make_node("Transpose", [f"{name}4"], [f"{name}t"], perm=order))
    nodes.append(helper.make_node("MatMul", ["st", "kt"], ["scores"]))
    if causal:
        constants["mask"] = numpy.triu(numpy.full((length, length), -numpy.inf, numpy.float32), 1)
        nodes.append(helper.make_node("Add", ["scores", "mask"], ["masked"]))
    nodes += [
        helper.make_node("Softmax", ["masked" if causal else "scores"], ["weights"]),
        helper.make_node("MatMul", ["weights", "vt"], ["heads"]),
        helper.make_node("Transpose", ["heads"], ["rows"], perm=[0, 2, 1, 3]),
        helper.make_node("Reshape", ["rows", "joined"], ["y"]),
    ]
    return nodes, constants


def forms(length: int, causal: bool) -> dict[str, tuple[list, dict]]:
    fused = {"domain": "com.microsoft", "num_heads": HEADS, "unidirectional": causal}
    standard = {"q_num_heads": HEADS, "kv_num_heads": HEADS, "is_causal": causal}
    return {
        "MatMul": plain_form(length, causal),
        "MultiHeadAttention": ([helper.make_node("MultiHeadAttention", list("qkv"), ["y"], **fused)], {}),
        "Attention": ([helper.make_node("Attention", list("qkv"), ["y"], **standard)], {}),
    }


Path("build/bench").mkdir(exist_ok=True)
for length in (512, 2048):
    *inputs, output = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, length, WIDTH]) for name in "qkvy")
    for causal in (False, True):
        for form, (nodes, constants) in forms(length, causal).items():
            values = [numpy_helper.from_array(value, name) for name, value in constants.items()]
            sets = [helper.make_opsetid("", 23), helper.make_opsetid("com.microsoft", 1)]
            graph = helper.make_graph(nodes, form, inputs, [output], values)
            model = helper.make_model(graph, opset_imports=sets, ir_version=11)
            onnx.save(model, f"build/bench/{length}-{'causal' if causal else 'full'}-{form}.onnx")

files = ["*.json", "model.safetensors", "vocab.txt"]
for name in ("sentence-transformers/all-MiniLM-L6-v2", "distilbert/distilbert-base-uncased-finetuned-sst-2-english"):
    snapshot_download(name, local_dir=f"build/models/{name}", allow_patterns=files)
snapshot_download("Xenova/all-MiniLM-L6-v2", local_dir="build/bench", allow_patterns=["onnx/model.onnx"])
