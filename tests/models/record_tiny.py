"""Records tests/fixtures/models.json: python tests/models/record_tiny.py

The weights are not stored. tests/support/checkpoints.ts makes the same ones from each tensor's name.
A model that is already recorded keeps its outputs and its tokenizer,
since the release guard runs them. To record one anew, delete its entry.
"""

import json
import zlib
from pathlib import Path

import torch
import transformers
from decoding import decoding
from reference import PIECES, cases, varied_strings

import tokenizers
from tokenizers import models, normalizers, pre_tokenizers, processors, trainers

IDS = [2, 17, 5, 99, 17, 40, 8, 63, 3]
SIZES = {"vocab_size": 400, "num_hidden_layers": 2, "max_position_embeddings": 64}
BERT = {"model_type": "bert", "hidden_size": 24, "num_attention_heads": 3, "intermediate_size": 37, **SIZES}
DISTILBERT = {"model_type": "distilbert", "vocab_size": 400, "dim": 24, "n_heads": 3, "hidden_dim": 37, "n_layers": 2}
GPT2 = {"model_type": "gpt2", "vocab_size": 400, "n_embd": 24, "n_head": 3, "n_layer": 2, "n_positions": 64}
LLAMA = {**BERT, "model_type": "llama", "num_attention_heads": 4, "num_key_value_heads": 2}
LLAMA3 = {"rope_type": "llama3", "factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0}
YARN = {"type": "yarn", "factor": 4.0, "original_max_position_embeddings": 64}
MODELS = {
    "bert": ("BertForSequenceClassification", {**BERT, "id2label": {"0": "no", "1": "maybe", "2": "yes"}}),
    "bert-embedding": ("BertModel", BERT),
    "distilbert": ("DistilBertForSequenceClassification", {**DISTILBERT, "max_position_embeddings": 64}),
    "gpt2": ("GPT2LMHeadModel", GPT2),
    "llama": ("LlamaForCausalLM", {**LLAMA, "tie_word_embeddings": True, "rope_theta": 100.0}),
    "llama3": (
        "LlamaForCausalLM",
        {
            **LLAMA,
            "head_dim": 8,
            "attention_bias": True,
            "mlp_bias": True,
            "rope_scaling": {**LLAMA3, "original_max_position_embeddings": 32},
        },
    ),
    "qwen2": ("Qwen2ForCausalLM", {**LLAMA, "model_type": "qwen2", "rope_theta": 100.0, "rope_scaling": YARN}),
    "qwen3": ("Qwen3ForCausalLM", {**LLAMA, "model_type": "qwen3", "head_dim": 8, "tie_word_embeddings": True}),
}
DECODERS = ["gpt2", "llama", "llama3", "qwen2", "qwen3"]
LLAMA3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)


def weights(name: str, count: int) -> torch.Tensor:
    """Multiples of 1/128, which every float type holds exactly."""
    state, values = zlib.crc32(name.encode()), []
    for _ in range(count):
        state = (state * 1664525 + 1013904223) % 2**32
        values.append((state // 2**25 - 64) / 128)
    return torch.tensor(values)


def tiny_model(kind: str, config: dict) -> transformers.PreTrainedModel:
    settings = transformers.AutoConfig.for_model(**json.loads(json.dumps(config)), attn_implementation="eager")
    model = getattr(transformers, kind)(settings).eval()
    for name, weight in model.named_parameters():
        is_gain = weight.dim() == 1 and name.endswith("weight")
        weight.data = weights(name, weight.numel()).view(weight.shape) + is_gain
    return model


def record_model(kind: str, config: dict) -> dict:
    model = tiny_model(kind, config)
    shapes = {name: list(weight.shape) for name, weight in model.named_parameters()}
    results = cases(model, IDS)
    for result in results:
        result["output"] = [round(value, 6) for value in result["output"][:24]]
    with torch.no_grad():
        attention = torch.cat(model(torch.tensor([IDS]), output_attentions=True).attentions)
    previous = attention.diagonal(-1, 2, 3)[..., 1:].mean(-1).tolist()
    return {"config": {**config, "architectures": [kind]}, "shapes": shapes, "cases": results, "previous": previous}


def word_pieces(lowercase: bool) -> tokenizers.Tokenizer:
    tokenizer = tokenizers.Tokenizer(models.WordPiece(unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=lowercase)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    specials = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    trainer = trainers.WordPieceTrainer(vocab_size=330, special_tokens=specials)
    tokenizer.train_from_iterator([piece for piece in PIECES if piece != "ไทย"], trainer)
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    return tokenizer


def byte_pairs(*steps: pre_tokenizers.PreTokenizer, llama3: bool = False) -> tokenizers.Tokenizer:
    tokenizer = tokenizers.Tokenizer(models.BPE(ignore_merges=llama3))
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(list(steps))
    trainer = trainers.BpeTrainer(vocab_size=400, special_tokens=["<|endoftext|>"])
    tokenizer.train_from_iterator([text.replace("a" * 100, "") for text in varied_strings(400)], trainer)
    if llama3:
        tokenizer.post_processor = processors.TemplateProcessing("<|endoftext|> $A", None, [("<|endoftext|>", 0)])
    return tokenizer


def qwen_pairs(*plain_tokens: str) -> tokenizers.Tokenizer:
    """Its added tokens follow the vocabulary, and leave some of the model's rows unused."""
    tokenizer = transformers.Qwen2Tokenizer().backend_tokenizer
    learned = tokenizers.Tokenizer(models.BPE(continuing_subword_prefix="", end_of_word_suffix=""))
    # It learns to merge digits, so that the ids show whether they are split.
    learned.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(vocab_size=380, initial_alphabet=pre_tokenizers.ByteLevel.alphabet())
    learned.train_from_iterator([text.replace("a" * 100, "") for text in varied_strings(400)], trainer)
    learned.normalizer, learned.pre_tokenizer = tokenizer.normalizer, tokenizer.pre_tokenizer
    learned.decoder, learned.post_processor = tokenizer.decoder, processors.ByteLevel(trim_offsets=False)
    learned.add_special_tokens(["<|endoftext|>", "<|im_start|>", "<|im_end|>"])
    learned.add_tokens([tokenizers.AddedToken(token, normalized=False) for token in plain_tokens])
    return learned


def main() -> None:
    spelled = pre_tokenizers.ByteLevel(add_prefix_space=False)
    split = pre_tokenizers.Split(tokenizers.Regex(LLAMA3_WORDS), "isolated")
    all_tokenizers = {
        "bert": word_pieces(lowercase=False),
        "distilbert": word_pieces(lowercase=True),
        "gpt2": byte_pairs(spelled),
        "llama": byte_pairs(pre_tokenizers.Digits(individual_digits=True), spelled),
        "llama3": byte_pairs(split, pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False), llama3=True),
        "qwen2": qwen_pairs(),
        "qwen3": qwen_pairs("<think>", "</think>"),
    }
    texts = [text for text in varied_strings(200) if len(text.encode()) < 60]
    path = Path("tests/fixtures/models.json")
    recorded = json.loads(path.read_text())["models"]
    for name in [name for name in MODELS if name not in recorded]:
        recorded[name] = record_model(*MODELS[name])
        if tokenizer := all_tokenizers.get(name):
            recorded[name]["tokenizer"] = json.loads(tokenizer.to_str())
            recorded[name]["encoded"] = [tokenizer.encode(text).ids for text in texts]
    for name in DECODERS:
        operations = [case["options"] for case in recorded[name]["cases"]]
        recorded[name]["decoding"] = decoding(tiny_model(*MODELS[name]), IDS, operations)
    source = f"transformers {transformers.__version__}, tokenizers {tokenizers.__version__}"
    fixture = {"source": source, "ids": IDS, "texts": texts, "models": recorded}
    path.write_text(json.dumps(fixture, separators=(",", ":")) + "\n")


main()
