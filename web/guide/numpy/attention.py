import numpy as np
from numpy import ndarray


def attention(Q: ndarray, K: ndarray, V: ndarray) -> ndarray:
    scores = Q @ K.T / np.sqrt(K.shape[1])
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    weights /= weights.sum(axis=1, keepdims=True)
    return weights @ V
