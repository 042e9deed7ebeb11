"""Applies the context lab's config blocks as their captions say, and compares Transformers' RoPE with the curves.

With no arguments it runs a small model for each kind in tests/fixtures. With configs, it runs only their rotations.
"""

import copy
import importlib
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
import transformers

Json = dict[str, Any]

SCALINGS = ["none", "linear", "ntk", "dynamic", "yarn", "llama3", "longrope", "proportional"]
OVERLAYS = ["linear", "ntk", "dynamic", "yarn", "llama3"]
SMALL = {"num_hidden_layers": 2, "num_key_value_heads": 2, "intermediate_size": 16, "vocab_size": 32, "pad_token_id": 0}


def poslab(*words: object) -> Any:
    return json.loads(subprocess.check_output(["build/native/poslab", *map(str, words), "--json"]))


def edits(spec: str) -> Iterator[tuple[list[object], int]]:
    """Flags that make a curve, and the index of that curve."""
    yield [], 0
    kept = re.findall(r"\b(?:base|pairs|fraction)=[^,)]+", spec)
    for scaling in SCALINGS:
        options = [*kept, f"scaling={scaling}"] + ([] if scaling == "none" else ["factor=3"])
        yield ["--encoding", f"rope({', '.join(options)})"], 0
    for scaling in OVERLAYS:
        yield ["--scalings", scaling, "--curve", 1], -1


def applied(config: Json, block: Json) -> Json:
    config = copy.deepcopy(config)
    model = config.get("text_config", config)
    removal = re.search(r"remove any (.*?), then set", block["caption"])
    assert removal, block["caption"]
    for key in removal[1].split(" and "):
        model.pop(key, None)
    model.update(json.loads("{" + block["copy"] + "}"))
    return config


def rotations(config: Json, length: int, whole: bool) -> dict[str, tuple[torch.Tensor, float]]:
    """Each layer type's frequencies and attention factor, after an input that reaches `length`."""
    config = copy.deepcopy(config)
    if whole:
        config.get("text_config", config).update(SMALL)
    text = transformers.CONFIG_MAPPING[config["model_type"]].from_dict(config).get_text_config()
    positions = torch.tensor([[0, length - 1]])
    if whole:
        model = transformers.AutoModel.from_config(text)
        model(input_ids=torch.tensor([[1, 2]]), position_ids=positions, attention_mask=torch.ones(1, 2))
        rotary = model.rotary_emb
    else:
        module = importlib.import_module(type(text).__module__.replace("configuration_", "modeling_"))
        name = next(name for name in vars(module) if name.endswith("RotaryEmbedding") and "Vision" not in name)
        rotary = getattr(module, name)(text)
    types = list(rotary.rope_type) if isinstance(rotary.rope_type, dict) else []
    if not types:
        rotary(torch.zeros(1), positions)
        return {"all": (rotary.inv_freq, rotary.attention_scaling)}
    for kind in types:
        rotary(torch.zeros(1), positions, kind)
    return {
        kind: (getattr(rotary, f"{kind}_inv_freq"), getattr(rotary, f"{kind}_attention_scaling")) for kind in types
    }


def check(name: str, config: Json, whole: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "config.json")
        path.write_text(json.dumps(config))
        model = poslab("inspect", path)
        if model["scheme"] != "rope":
            return
        length = 4 * model["layers"][0]["trained"] + 100
        compared = refused = 0
        for index, layers in enumerate(model["layers"]):
            for flags, curve in edits(layers["spec"]):
                scene = ["--config", path, "--layers", index, "--length", length, "--scalings", "", *flags]
                report = poslab("show", "context", *scene, "--figures", "wavelengths,summary,block")
                wavelengths, summary, block = report["figures"]
                if "copy" not in block:
                    refused += 1
                    continue
                case = f"{name} {layers['layers']} {flags}"
                found = rotations(applied(config, block), length, whole)
                frequencies, gain = found.pop(layers["layers"])
                shown = 2 * torch.pi / torch.tensor(wavelengths["series"][curve]["y"])
                torch.testing.assert_close(frequencies[frequencies > 0], shown, rtol=2e-5, atol=0, msg=case)
                assert abs(gain / float(summary["rows"][curve][-1]) - 1) < 1e-3, case
                for kind, (others, _) in found.items():
                    assert torch.equal(others, rotations(config, length, False)[kind][0]), f"{case} changes {kind}"
                compared += 1
        print(f"{name}: {compared} blocks give their curves, and {refused} are not offered", flush=True)


transformers.logging.set_verbosity_error()
torch.set_num_threads(1)
torch.set_grad_enabled(False)
for argument in sys.argv[1:]:
    check(argument, json.loads(Path(argument).read_text()), whole=False)
if not sys.argv[1:]:
    for title, entry in json.loads(Path("tests/fixtures/config-kinds.json").read_text()).items():
        check(title, entry["config"], whole=True)
