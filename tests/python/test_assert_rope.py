"""assert_rope, on ports in NumPy. tests/models/test_transformers.py has Transformers' own."""

import numpy as np
import poslab
import pytest
from poslab.testing import RopeMismatch, assert_rope
from rotations import LLAMA, frequencies, rope

GEMMA = {
    "model_type": "gemma3_text",
    "head_dim": 64,
    "num_hidden_layers": 6,
    "max_position_embeddings": 4096,
    "rope_theta": 1e6,
    "rope_local_base_freq": 1e4,
}


def in_place(x, positions):
    x[:] = rope(x, positions)
    positions[:] = 0
    return x


def with_table(x, positions):
    return rope(x, np.arange(4096)[positions])


@pytest.mark.parametrize("port", [rope, in_place, with_table, lambda x, at: rope(x, at).astype(np.float16)])
def test_sound_ports_pass(port):
    assert_rope(port, config=LLAMA)
    assert_rope(port, expected="rope(pairs=halves)", dim=64)


def test_the_probes_have_batch_rows_heads_an_offset_one_token_and_far_positions():
    seen = []

    def port(x, positions):
        assert (x.dtype, positions.dtype) == (np.float32, np.int64)
        assert x.shape == (2, 3, positions.shape[1], 64)
        seen.append(positions)
        return rope(x, positions)

    assert_rope(port, config=LLAMA)
    assert any(at[1, 0] > 0 for at in seen) and any(at.shape == (2, 1) for at in seen)
    assert {4095, 8191} <= {at.max() for at in seen}
    for length in (20, 1000, 10_000):
        seen.clear()
        assert_rope(port, config=LLAMA, length=length)
        assert max(at.max() for at in seen) == length - 1


def first_head_only(x, positions):
    return np.concatenate([rope(x[:, :1], positions), x[:, 1:]], axis=1)


def while_decoding(slip):
    return lambda x, positions: rope(x, slip(positions) if x.shape[2] == 1 else positions)


def adjacent(x, positions):
    order = np.arange(64).reshape(32, 2).T.ravel()
    return rope(x[..., order], positions)[..., np.argsort(order)]


@pytest.mark.parametrize(
    ("port", "mistake"),
    [
        (adjacent, "other_pairing"),
        (first_head_only, "uneven_heads"),
        (lambda x, at: rope(x, -at), "backwards"),
        (lambda x, at: rope(x, at, frequencies(5e5)), "other_settings"),
        (lambda x, at: rope(x, at - at[:, :1]), "wrong_positions"),
        (lambda x, at: rope(x, at[:1]), "wrong_positions"),
        (while_decoding(lambda at: 0 * at), "wrong_positions"),
        (lambda x, at: rope(x, at[:, :1] + np.arange(at.shape[1])), "wrong_positions"),
        (lambda x, at: rope(x, at.astype(np.float16)), None),
        (while_decoding(lambda at: at % 2048), "wrong_positions"),
        (while_decoding(lambda at: at.astype(np.float16)), None),
        (lambda x, at: x * np.nan, "not_finite"),
    ],
)
def test_broken_ports_fail_with_the_diagnosis(port, mistake):
    with pytest.raises(RopeMismatch, match="not the expected RoPE") as failure:
        assert_rope(port, config=LLAMA)
    diagnosis = failure.value.diagnosis
    assert diagnosis["explanation"] in str(failure.value)
    assert mistake in (None, diagnosis["mistake"])


def test_past_the_length_a_port_may_refuse_but_not_be_wrong():
    def clamping(x, positions):
        return rope(x, np.minimum(positions, 4095))

    with pytest.raises(RopeMismatch, match="pass length=4096"):
        assert_rope(clamping, config=LLAMA)
    assert_rope(clamping, config=LLAMA, length=4096)
    with pytest.raises(IndexError):
        assert_rope(with_table, config={**LLAMA, "max_position_embeddings": 4097})


def test_a_tiny_model_is_given_only_the_positions_that_it_has():
    assert_rope(lambda x, at: rope(x, np.arange(32)[at]), config={**LLAMA, "max_position_embeddings": 32})


def test_a_type_of_layer_must_be_named_and_is_held_to():
    with pytest.raises(poslab.Error, match="sliding_attention"):
        assert_rope(rope, config=GEMMA)
    assert_rope(rope, config=GEMMA, layers="sliding_attention")
    with pytest.raises(RopeMismatch):
        assert_rope(rope, config=GEMMA, layers="full_attention")


def test_columns_may_be_regrouped_if_always_alike():
    def regrouping(x, positions):
        return rope(np.concatenate([x[..., ::2], x[..., 1::2]], axis=-1), positions)

    assert_rope(regrouping, expected="rope", dim=64)
    with pytest.raises(RopeMismatch, match="another order"):
        assert_rope(lambda x, at: (regrouping if x.shape[2] == 1 else adjacent)(x, at), expected="rope", dim=64)


def test_a_scaling_that_no_probe_shows_does_not_pass():
    spec = "rope(pairs=halves, base=500000, scaling=llama3, factor=8, original=8192)"
    scaling = {"rope_type": "llama3", "factor": 8, "low_freq_factor": 1, "high_freq_factor": 4}
    config = {**LLAMA, "rope_theta": 5e5, "rope_scaling": {**scaling, "original_max_position_embeddings": 8192}}
    scaled = np.float32(poslab.inspect(config)["rope"][0]["inv_freq"])

    def in_bf16(x, positions):
        return ((rope(x, positions, scaled).view(np.uint32) + 0x8000) & 0xFFFF0000).view(np.float32)

    assert_rope(in_bf16, expected=spec, dim=64, length=100_000)
    with pytest.raises(RopeMismatch, match="taken on trust"):
        assert_rope(in_bf16, expected=spec, dim=64, length=8)


@pytest.mark.parametrize("sizes", [{"length": 0}, {"length": "4k"}, {"dim": 64.0}])
def test_sizes_are_checked(sizes):
    with pytest.raises(poslab.Error, match="whole number"):
        assert_rope(rope, config=LLAMA, **sizes)


def test_what_cannot_be_told_does_not_pass():
    with pytest.raises(RopeMismatch, match="无法确认"):
        assert_rope(rope, config={**LLAMA, "model_type": "new_family", "rope_theta": 1e4}, lang="zh")
    assert_rope(rope, config={**LLAMA, "model_type": "new_family", "rope_theta": 1e4}, expected="rope(pairs=halves)")
    with pytest.raises(RopeMismatch, match=r"must have the shape \(2, 3, 8, 64\)"):
        assert_rope(lambda x, at: (rope(x, at), rope(x, at)), config=LLAMA)
    with pytest.raises(poslab.Error, match="no RoPE"):
        assert_rope(rope, config={"model_type": "gpt2", "n_embd": 64, "n_head": 1, "n_positions": 64})
    with pytest.raises(poslab.Error, match="no RoPE"):
        assert_rope(rope, expected="alibi", dim=64)
    with pytest.raises(poslab.Error, match="Give a config"):
        assert_rope(rope)
