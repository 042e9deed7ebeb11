"""Models by their names on Hugging Face. huggingface_hub downloads them, and keeps them in its own cache."""

import functools
import os
import re

CONFIG = ("config.json",)
TOKENIZER = ("*.json", "vocab.txt", "merges.txt")
CHECKPOINT = (*TOKENIZER, "model*.safetensors")


def is_name(value: object) -> bool:
    """A `Path` is never one, and nor is a string that names something on this machine."""
    if not isinstance(value, str) or os.path.exists(value) or value.lower().endswith((".json", ".gguf")):
        return False
    return re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?", value, re.ASCII) is not None


@functools.cache
def download(name: str, patterns: tuple[str, ...]) -> str:
    """Returns the folder. Raises ImportError without huggingface_hub."""
    from huggingface_hub import snapshot_download

    return snapshot_download(name, allow_patterns=list(patterns))
