"""RoPE as a port would write it, in NumPy and float32."""

import numpy as np

LLAMA = {"model_type": "llama", "hidden_size": 256, "num_attention_heads": 4, "max_position_embeddings": 4096}


def frequencies(base=10000, width=64):
    return (base ** -(np.arange(0, width, 2) / width)).astype(np.float32)


def rope(x, positions, inv_freq=None):
    angles = positions[:, None, :, None].astype(np.float32) * (frequencies() if inv_freq is None else inv_freq)
    first, second = np.split(x, 2, axis=-1)
    cos, sin = np.cos(angles), np.sin(angles)
    return np.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-1)
