"""Other libraries' arrays and configs, known only by what they can do, so that none has to be imported."""

import dataclasses
import io
import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray


def is_array(value: object) -> bool:
    return hasattr(value, "shape") and (hasattr(value, "__array__") or hasattr(value, "tolist"))


def array_of(value: Any) -> NDArray[Any]:
    """Raises TypeError or ValueError if `value` is no array of numbers."""
    if isinstance(value, list | tuple) and value and is_array(value[0]):
        return np.stack([array_of(item) for item in value])
    if hasattr(value, "detach") and hasattr(value, "cpu"):  # PyTorch
        value = value.detach().cpu().resolve_conj().resolve_neg()
        # NumPy has no bf16 or fp8. float32 holds them exactly, so their rounding still shows.
        if value.is_floating_point() and value.element_size() < 4:
            value = value.float()
    try:
        array = np.asarray(value)
    except (TypeError, RuntimeError):  # on a GPU, or of a type that NumPy lacks
        if not hasattr(value, "tolist"):
            raise
        array = np.asarray(value.tolist())
    if array.dtype == object and hasattr(value, "to_numpy"):  # pandas, with a type that may hold NA
        array = value.to_numpy(dtype=float, na_value=np.nan)
    if array.dtype.isbuiltin == 2:  # a type that a library has added, such as JAX's bf16
        return array.astype(np.float32)
    if array.dtype.kind not in "biufc":
        raise TypeError(array.dtype)
    return array


def bytes_of(value: object) -> bytes:
    """As a file would hold it: .npy, .npz or JSON. Raises TypeError or ValueError if none can."""
    file = io.BytesIO()
    if is_array(value):
        np.save(file, array_of(value))
    elif isinstance(value, Mapping) and value and all(map(is_array, value.values())):
        arrays: dict[str, Any] = {str(name): array_of(array) for name, array in value.items()}
        np.savez(file, **arrays)
    else:
        plain = value if isinstance(value, list | tuple) else _members(value)
        file.write(json.dumps(plain, default=_plain).encode())
    return file.getvalue()


def _members(value: Any) -> dict[Any, Any]:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "to_dict"):  # a config of Transformers
        return dict(value.to_dict())
    return dataclasses.asdict(value)


def _plain(value: object) -> object:
    if is_array(value):
        return array_of(value).tolist()
    if isinstance(value, range):
        return list(value)
    try:
        return _members(value)
    except TypeError:
        return str(value)  # such as a config's dtype
