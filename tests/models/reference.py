"""What Transformers and tokenizers give. Tiny and real checkpoints are both held to it."""

import copy
import random

import torch
import transformers

PIECES = [
    *["the", "film", "was", "good", "Bad", "NOT", "unbelievably", "tokenization", "a" * 120, "x_y", "e-mail"],
    *["it's", "I'LL", "don't", "we've", "'s", "1", "42", "3.14159", "2026-12-25", "1000000", "²", "٣", "Ⅷ"],
    *["café", "cafe\u0301", "naïve", "Über", "Straße", "İstanbul", "ΟΔΟΣ", "Привет", "Việt", "ﬁne", "ǅ", "Å"],
    *["猫捉老鼠", "位置编码", "，", "。", "“引号”", "（全角）", "ＡＢＣ１２３", "𠀀", "がぎ", "カタカナ", "한국어"],
    *["😀", "👍🏽", "👨‍👩‍👧", "🇨🇳", "❤️", "∑", "€", "$", "→", "مرحبا", "हिन्दी", "ไทย", "\ufffd", "\ue000"],
    *["!", "?!", "...", "—", "#", "##ing", "(a)", "http://a.b/c?d=e", "[MASK]", "[SEP]", "<|endoftext|>"],
]
GAPS = [" "] * 12 + [""] * 5 + ["  ", "   ", "\t", "\n", "\n\n", "\r\n", " \n ", "\u00a0", "\u3000", "\u2003"]
GAPS += ["\u200b", "\u00ad", "\u2028", "\x0b", "\x85", "\x1f", "\ufeff"]


def varied_strings(count: int) -> list[str]:
    draw = random.Random(0)
    return [
        draw.choice(["", "", " ", "\n"]) + "".join(draw.choice(PIECES) + draw.choice(GAPS) for _ in range(length))
        for length in (draw.randint(1, 7) for _ in range(count))
    ]


def position_table(model: torch.nn.Module) -> torch.Tensor | None:
    names = ("wpe.weight", "position_embeddings.weight")
    return next((weight for name, weight in model.named_parameters() if name.endswith(names)), None)


def with_rope(model: transformers.PreTrainedModel, **changes: object) -> transformers.PreTrainedModel:
    config = copy.deepcopy(model.config)
    config.rope_parameters.update(changes)
    model.model.rotary_emb = type(model.model.rotary_emb)(config)
    return model


def pair_adjacent(model: transformers.PreTrainedModel) -> None:
    """Moves columns 2i and 2i + 1 of each head to where Llama's code pairs them."""
    width = model.model.layers[0].self_attn.head_dim
    order = torch.cat([torch.arange(0, width, 2), torch.arange(1, width, 2)])
    for layer in model.model.layers:
        for name, values in layer.self_attn.named_parameters():
            if name.startswith(("q_", "k_")):  # the projections, and Qwen3's norms
                values.copy_(values.unflatten(0, (-1, width))[:, order].flatten(0, 1))


@torch.no_grad()
def operated(
    original: transformers.PreTrainedModel, prompt: int, options: dict, later: int = 0
) -> tuple[transformers.PreTrainedModel, torch.Tensor]:
    """The model and the positions after the operation that PosLab's `options` name."""
    model, kind, count = copy.deepcopy(original), options["positions"], prompt + later
    table, positions = position_table(model), torch.arange(count) + options.get("by", 0)
    if kind == "shuffle":
        positions[:prompt] = torch.tensor(SHUFFLES[prompt])
    positions[options.get("gap_at", 0) :] += options.get("gap", 0)
    if kind == "none":
        positions.zero_() if table is None else table.zero_()
    if kind == "sinusoidal":
        angles = positions[:, None] * 1e4 ** (-torch.arange(0, table.shape[1], 2) / table.shape[1])
        waves = torch.stack([angles.sin(), angles.cos()], -1).flatten(1)
        table[:count] = waves * (table.square().mean() / waves.square().mean()).sqrt()
    if kind == "rope" and "yarn" in options["encoding"]:
        with_rope(model, rope_type="yarn", rope_theta=500.0, factor=4.0, original_max_position_embeddings=64)
    if kind == "rope" and "dynamic" in options["encoding"]:
        with_rope(model, rope_type="dynamic", rope_theta=500.0, factor=4.0)
    if kind == "rope" and "longrope" in options["encoding"]:
        pairs = len(model.model.rotary_emb.inv_freq)
        factors = {"short_factor": [1.0] * pairs, "long_factor": [2.0 + pair for pair in range(pairs)]}
        trained = {"original_max_position_embeddings": model.config.max_position_embeddings}
        with_rope(model, rope_type="longrope", rope_theta=500.0, factor=4.0, **factors, **trained)
    if kind == "rope" and "halves" not in options["encoding"]:
        pair_adjacent(with_rope(model, rope_type="default", rope_theta=10000.0))
    if kind == "precision":
        model.model.rotary_emb.inv_freq = model.model.rotary_emb.inv_freq.bfloat16().float()
        positions = positions.bfloat16().long()
    return model, positions


@torch.no_grad()
def output(original: transformers.PreTrainedModel, ids: list[int], options: dict) -> list[float]:
    model, positions = operated(original, len(ids), options)
    # Without a mask, positions that do not count up would be taken for several packed sequences.
    tokens = torch.tensor([ids])
    result = model(tokens, attention_mask=torch.ones_like(tokens), position_ids=positions[None])
    if "logits" not in result:
        return result.last_hidden_state[0].mean(0).tolist()
    return (result.logits[0, -1] if result.logits.dim() == 3 else result.logits[0]).tolist()


# What PosLab's seed 0 draws for these lengths.
SHUFFLES = {9: [7, 1, 5, 8, 2, 4, 6, 3, 0]}


def cases(model: transformers.PreTrainedModel, ids: list[int]) -> list[dict]:
    all_options: list[dict] = [{"positions": kind} for kind in ("keep", "none", "shuffle")]
    all_options.append({"positions": "shift", "by": 20})
    if position_table(model) is None:
        all_options.append({"positions": "rope", "encoding": "rope"})
        yarn = "rope(base=500, pairs=halves, scaling=yarn, factor=4, original=64)"
        all_options += [{"positions": "rope", "encoding": yarn}, {"positions": "precision", "by": 300}]
    else:
        all_options.append({"positions": "sinusoidal"})
    return [{"options": options, "output": output(model, ids, options)} for options in all_options]
