"""peer_gguf.py FOLDER: downloads SmolLM2 there, and writes it for llama.cpp in each unquantised type."""

import json
import sys
from pathlib import Path

import gguf
import numpy
from huggingface_hub import snapshot_download
from safetensors.torch import load_file

folder = Path(sys.argv[1])
if not (folder / "model.safetensors").exists():
    files = ["*.json", "model.safetensors"]
    snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", local_dir=folder, allow_patterns=files)
config = json.loads((folder / "config.json").read_text())
tokenizer = json.loads((folder / "tokenizer.json").read_text())
tensors = load_file(folder / "model.safetensors")
names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
head_dim = config["hidden_size"] // config["num_attention_heads"]


def with_adjacent_pairs(weight: numpy.ndarray) -> numpy.ndarray:
    """llama.cpp's Llama rotates neighbours, where Transformers' pairs the two halves of a head."""
    return weight.reshape(-1, 2, head_dim // 2, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)


def write(path: Path, kind: gguf.GGMLQuantizationType) -> None:
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    vocabulary = tokenizer["model"]["vocab"]
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get))
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_eos_token_id(config["eos_token_id"])
    for name, tensor in tensors.items():
        values = tensor.float().numpy()
        if "q_proj" in name or "k_proj" in name:
            values = with_adjacent_pairs(values)
        own_kind = kind if values.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, [".weight"]), gguf.quantize(values, own_kind), raw_dtype=own_kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


Path("build/bench").mkdir(exist_ok=True)
for form in ("F32", "F16", "BF16"):
    write(Path(f"build/bench/smol-{form}.gguf"), gguf.GGMLQuantizationType[form])
