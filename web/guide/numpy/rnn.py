import numpy as np
from numpy import ndarray


def rnn_step(x: ndarray, h: ndarray, W: ndarray, U: ndarray, b: ndarray) -> ndarray:
    return np.tanh(W @ x + U @ h + b)
