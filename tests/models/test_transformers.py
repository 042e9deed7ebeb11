"""make test-models: the Python package on PyTorch's tensors, and on Transformers' own rotations and configs."""

import numpy as np
import poslab
import pytest
import torch
from poslab.testing import RopeMismatch, assert_rope
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.models.cohere import modeling_cohere as cohere
from transformers.models.deepseek_v3 import modeling_deepseek_v3 as deepseek
from transformers.models.gpt_neox import modeling_gpt_neox as neox
from transformers.models.llama import modeling_llama as llama
from transformers.models.qwen3 import modeling_qwen3 as qwen3

SIZES = {"hidden_size": 256, "num_attention_heads": 4, "max_position_embeddings": 8192}
SCALINGS = {
    "llama3": {
        "factor": 8.0,
        "low_freq_factor": 1.0,
        "high_freq_factor": 4.0,
        "original_max_position_embeddings": 1024,
    },
    "yarn": {"factor": 4.0, "original_max_position_embeddings": 2048},
    "linear": {"factor": 2.0},
    "dynamic": {"factor": 2.0},
    "longrope": {"short_factor": [1.0] * 32, "long_factor": [4.0] * 32, "original_max_position_embeddings": 2048},
}
QWEN_YARN = {
    "rope_parameters": {
        "rope_type": "yarn",
        "rope_theta": 1e6,
        "factor": 4.0,
        "original_max_position_embeddings": 32768,
    }
}
FAMILIES = {
    "llama": (llama, llama.LlamaRotaryEmbedding, llama.LlamaConfig(**SIZES)),
    "neox": (neox, neox.GPTNeoXRotaryEmbedding, neox.GPTNeoXConfig(**SIZES)),
    "cohere": (cohere, cohere.CohereRotaryEmbedding, cohere.CohereConfig(**SIZES)),
    "qwen3": (qwen3, qwen3.Qwen3RotaryEmbedding, qwen3.Qwen3Config(max_position_embeddings=131072, **QWEN_YARN)),
} | {
    kind: (
        llama,
        llama.LlamaRotaryEmbedding,
        llama.LlamaConfig(**SIZES, rope_parameters={"rope_type": kind, "rope_theta": 5e5, **scaling}),
    )
    for kind, scaling in SCALINGS.items()
}


def port(family, dtype=torch.float32, bug=None):
    module, rotary_class, config = FAMILIES[family]
    rotary = rotary_class(config)
    if bug == "frequencies in bf16":
        rotary = rotary.bfloat16()

    def rope(x, positions):
        x, positions = torch.from_numpy(x).to(dtype).requires_grad_(), torch.from_numpy(positions)
        if bug == "no offset":
            positions = positions - positions[:, :1]
        if bug == "decoding at zero" and positions.shape[1] == 1:
            positions = 0 * positions
        if bug == "decoding in bf16" and positions.shape[1] == 1:
            positions = positions.bfloat16()
        cos, sin = rotary(x, positions)
        return module.apply_rotary_pos_emb(x, x, cos, -sin if bug == "sign" else sin)[0]

    return rope, config


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("family", FAMILIES)
def test_transformers_passes(family, dtype):
    assert_rope(*port(family, dtype))


@pytest.mark.parametrize(
    "bug", ["sign", "no offset", "decoding at zero", "decoding in bf16", "frequencies in bf16", "pairing"]
)
@pytest.mark.parametrize("family", FAMILIES)
def test_a_bug_fails(family, bug, monkeypatch):
    if bug == "pairing":
        monkeypatch.setattr(FAMILIES[family][0], "rotate_half", (llama if family == "cohere" else cohere).rotate_half)
    with pytest.raises(RopeMismatch, match="not the expected RoPE"):
        assert_rope(*port(family, bug=bug))


def test_deepseeks_regrouped_columns_pass():
    config = deepseek.DeepseekV3Config()
    rotary = deepseek.DeepseekV3RotaryEmbedding(config)

    def rope(x, positions):
        x = torch.from_numpy(x)
        return deepseek.apply_rotary_pos_emb_interleave(x, x, *rotary(x, torch.from_numpy(positions)))[0]

    assert_rope(rope, config)


@pytest.mark.parametrize("kind", SCALINGS)
def test_a_missing_scaling_fails(kind):
    plain = llama.LlamaRotaryEmbedding(llama.LlamaConfig(**SIZES, rope_theta=5e5))

    def rope(x, positions):
        x = torch.from_numpy(x)
        return llama.apply_rotary_pos_emb(x, x, *plain(x, torch.from_numpy(positions)))[0]

    with pytest.raises(RopeMismatch, match="not the expected RoPE"):
        assert_rope(rope, FAMILIES[kind][2])


@pytest.mark.parametrize("dtype", [torch.float64, torch.float16, torch.bfloat16])
def test_tensors_go_in_as_they_are(dtype):
    q, k, v = torch.randn(3, 8, 6, dtype=dtype, requires_grad=True).transpose(1, 2)
    wanted = torch.nn.functional.scaled_dot_product_attention(q.float(), k.float(), v.float(), is_causal=True)
    output = poslab.attention(q, list(k), v, causal=True, positions=torch.arange(6), heads=torch.tensor(1))["output"]
    np.testing.assert_allclose(output, wanted.detach(), atol=1e-5)


def test_a_model_by_its_name_on_the_hub():
    name, text = "HuggingFaceTB/SmolLM2-135M-Instruct", "The capital of Japan is"
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    ids = AutoTokenizer.from_pretrained(name)(text, return_tensors="pt").input_ids
    wanted = model.generate(ids, max_new_tokens=8, do_sample=False)[0, ids.shape[1] :]
    assert poslab.tokenize(name, text)["ids"] == ids[0].tolist()
    assert poslab.run(name, ids, generate=8)["generated"] == wanted.tolist()
    assert poslab.inspect(name)["rope"] == poslab.inspect(model.config)["rope"]
    assert poslab.diagnose(model.model.rotary_emb.inv_freq, config=model.config)["cleared"]
