import numpy as np
from numpy import ndarray


def sinusoid(length: int, d: int, base: float = 10000) -> ndarray:
    p = np.arange(length)[:, None]
    j = np.arange(d)
    angles = p * base ** (-2 * (j // 2) / d)
    return np.where(j % 2 == 0, np.sin(angles), np.cos(angles))
