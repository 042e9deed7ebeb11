"""What Transformers generates, and the loss that it gives each token."""

import torch
import transformers
from reference import operated, position_table

NEW_TOKENS = 12
SINKS = 4
FOLLOWING_LENGTH = ("dynamic", "longrope")


def placed(positions: torch.Tensor, prompt: int, options: dict) -> torch.Tensor:
    later = torch.arange(len(positions) - prompt)
    after = {"zero": 0 * later, "restart": later}.get(options.get("cache", ""), positions[prompt:])
    return torch.cat([positions[:prompt], after])


def mask_of(count: int, prompt: int, options: dict) -> torch.Tensor:
    query, key = torch.arange(count)[:, None], torch.arange(count)[None]
    hidden = key > query
    if "window" in options:
        kept = SINKS if options["cache"] == "sinks" else 0
        hidden |= (query >= prompt) & (key >= kept) & (key <= query - options["window"])
    return torch.zeros(count, count).masked_fill(hidden, -torch.inf)[None, None]


def full_pass(model: torch.nn.Module, ids: list[int], positions: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    count = len(ids)
    given = {"position_ids": positions[None, :count], "attention_mask": mask[..., :count, :count]}
    return model(torch.tensor([ids]), **given, use_cache=False).logits[0]


def losses(logits: torch.Tensor, ids: list[int]) -> list[float]:
    found = torch.nn.functional.cross_entropy(logits[: len(ids) - 1], torch.tensor(ids[1:]), reduction="none")
    return [round(loss, 5) for loss in found.tolist()]


@torch.no_grad()
def continued(original: transformers.PreTrainedModel, prompt: list[int], options: dict) -> dict:
    """Greedy, through Transformers' cache. `loss` is that of the prompt and the continuation together."""
    count = len(prompt) + NEW_TOKENS
    model, positions = operated(original, len(prompt), options, NEW_TOKENS)
    positions, mask = placed(positions, len(prompt), options), mask_of(count, len(prompt), options)
    ids, rows, cache = list(prompt), [], transformers.DynamicCache()
    while len(ids) < count:
        new = slice(cache.get_seq_length(), len(ids))
        given = {"position_ids": positions[None, new], "attention_mask": mask[..., new, : len(ids)]}
        rows.append(model(torch.tensor([ids[new]]), **given, past_key_values=cache, use_cache=True).logits[0])
        ids.append(int(rows[-1][-1].argmax()))
    if not any(name in options.get("encoding", "") for name in FOLLOWING_LENGTH):
        assert full_pass(model, ids, positions, mask)[len(prompt) - 1 : -1].argmax(-1).tolist() == ids[len(prompt) :]
    return {"options": options, "generated": ids[len(prompt) :], "loss": losses(torch.cat(rows), ids)}


@torch.no_grad()
def scored(original: transformers.PreTrainedModel, ids: list[int], options: dict) -> dict:
    model, positions = operated(original, len(ids), options)
    logits = full_pass(model, ids, positions, mask_of(len(ids), len(ids), {}))
    return {"options": options, "loss": losses(logits, ids)}


def following_length(model: transformers.PreTrainedModel) -> list[dict]:
    """Scalings whose frequencies change once the gap has taken the text past the trained length."""
    length, pairs = model.config.max_position_embeddings, len(model.model.rotary_emb.inv_freq)
    start = f"rope(base=500, pairs=halves, factor=4, original={length}"
    lists = f"short_factor={[1] * pairs}, long_factor={list(range(2, pairs + 2))}"
    specs = [f"{start}, scaling=dynamic)", f"{start}, scaling=longrope, {lists})"]
    return [{"positions": "rope", "encoding": spec, "gap": length - 14, "gap_at": 5} for spec in specs]


def decoding(model: transformers.PreTrainedModel, prompt: list[int], operations: list[dict]) -> dict:
    rotates = position_table(model) is None
    keep = {"positions": "keep"}
    gaps = [{**keep, "gap": 700 if rotates else 30, "gap_at": 4}, {"positions": "shuffle", "gap": 9, "gap_at": 3}]
    later = [{**keep, "gap": 25, "gap_at": len(prompt) + 2}, *({**keep, "cache": kind} for kind in ("zero", "restart"))]
    later += [{**keep, "cache": kind, "window": 6} for kind in ("window", "sinks")]
    later += following_length(model) if rotates else []
    own = model.generate(torch.tensor([prompt]), max_new_tokens=NEW_TOKENS, do_sample=False, eos_token_id=None)
    recorded = {
        "continued": [continued(model, prompt, options) for options in operations + gaps + later],
        "scored": [scored(model, prompt, options) for options in operations + gaps],
    }
    assert recorded["continued"][0]["generated"] == own[0, len(prompt) :].tolist()
    if rotates:  # long enough for several chunks
        ids = [i * i % 397 for i in range(150)]
        dynamic = {**following_length(model)[0], "gap": 0}
        recorded["scored"] += [{**scored(model, ids, options), "ids": ids} for options in (keep, dynamic)]
    return recorded
