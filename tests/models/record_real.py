"""Downloads the real checkpoints into build/models, and writes beside each what the references give for it."""

import json
from pathlib import Path

import numpy
import transformers
from decoding import decoding
from huggingface_hub import snapshot_download
from reference import cases, position_table, varied_strings

import tokenizers

MODELS = {
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english": "the film was good, not bad",
    "distilbert/distilgpt2": "The days of the week are Monday, Tuesday",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "The days of the week are Monday, Tuesday",
    "sentence-transformers/all-MiniLM-L6-v2": "the film was good, not bad",
}


def structure(table: numpy.ndarray) -> dict:
    centred = table.astype(float) - table.mean(0)
    variances = numpy.linalg.svd(centred, compute_uv=False) ** 2
    power = (abs(numpy.fft.rfft(centred, axis=0)) ** 2).sum(1)
    return {"leading_share": variances[:3].sum() / variances.sum(), "strongest_wavelength": len(table) / power.argmax()}


for name, text in MODELS.items():
    folder = Path("build/models", name)
    snapshot_download(name, local_dir=folder, allow_patterns=["*.json", "model.safetensors", "vocab.txt"])
    if (folder / "expected.json").exists() and "decoding" in json.loads((folder / "expected.json").read_text()):
        continue
    kind = json.loads((folder / "config.json").read_text())["architectures"][0]
    model = getattr(transformers, kind).from_pretrained(folder, dtype="float32").eval()
    # AutoTokenizer builds a pipeline of its own, which for SmolLM2 lacks the file's rule for digits.
    if (folder / "tokenizer.json").exists():
        tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
    else:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    table = position_table(model)
    ids = tokenizer.encode(text).ids
    results = cases(model, ids)
    expected = {
        "text": text,
        "cases": results,
        "decoding": decoding(model, ids, [case["options"] for case in results]) if model.can_generate() else None,
        "encoded": [[string, tokenizer.encode(string).ids] for string in varied_strings(1000)],
        "table": None if table is None else structure(table.detach().numpy()),
    }
    (folder / "expected.json").write_text(json.dumps(expected))
