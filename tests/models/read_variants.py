"""What Transformers makes of the folders that record-variants.ts saves."""

import json
import sys
from pathlib import Path

import torch
import transformers


@torch.no_grad()
def outputs(folder: Path, ids: list[int]) -> dict[str, list[float]]:
    config = transformers.AutoConfig.from_pretrained(folder)
    model = getattr(transformers, config.architectures[0]).from_pretrained(folder).eval()
    logits = model(torch.tensor([ids])).logits[0]
    if logits.dim() == 2:
        return {"logits": logits[-1, :8].tolist()}
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    classify = transformers.pipeline("text-classification", model=model, tokenizer=tokenizer)
    top = classify.postprocess({"logits": logits[None]}, top_k=None, _legacy=False)
    return {"logits": logits.tolist(), "probabilities": [entry["score"] for entry in top]}


def main() -> None:
    root, given = Path(sys.argv[1]), json.load(sys.stdin)
    models = {folder.name: outputs(folder, given["ids"]) for folder in sorted(root.glob("models/*"))}
    tokenizers = {
        folder.name: transformers.AutoTokenizer.from_pretrained(folder)(given["texts"]).input_ids
        for folder in sorted(root.glob("tokenizers/*"))
    }
    fixture = {"source": f"transformers {transformers.__version__}", "models": models, "tokenizers": tokenizers}
    print(json.dumps(fixture, separators=(",", ":")))


main()
