"""One call's arguments, as the fields and files that the core reads.

Values are checked here only for their kind, and the core judges the rest.
"""

import numbers
import os
import re
import reprlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import wasmtime
from numpy.typing import NDArray

from . import _hub, _runtime
from ._arrays import array_of, bytes_of, is_array
from ._files import Files, files_in
from ._progress import ProgressLine

# Any other string is a path: these are several lines, JSON, a print-out such as tensor([…]), or a row of numbers.
_CONTENTS = re.compile(r"\n|^\s*([\[{]|[\w.]+\(\s*\[|[-+.\deE]+[\s,;]+[-+.\d])")
_THOUSANDS = re.compile(r"-?\d{1,3}(,\d{3})+(\.\d+)?")
_UNREADABLE = (TypeError, ValueError, RuntimeError)  # the last from PyTorch, for a tensor that is sparse or empty


class Error(ValueError):
    """Bad input, with the command line's message. PosLab stays usable."""

    __module__ = "poslab"


def message(name: str, *arguments: object, lang: object = None) -> str:
    """The text of `python.NAME` in src/base/messages/python.txt."""
    request = Request({"id": name, "lang": lang if isinstance(lang, str) else None})
    for argument in arguments:
        request.add("argument", str(argument))
    return request.send("message")[0].decode()


class Request:
    def __init__(self, options: Mapping[str, Any], files: Files | None = None) -> None:
        self.files = files or Files()
        self.lang = options.get("lang")
        self._words: list[bytes] = []
        self._on_progress = self._callback("on_progress", options)
        self._on_text = self._callback("on_text", options)
        for key, value in options.items():
            if key not in ("on_progress", "on_text"):
                self.add(key, value)

    def error(self, name: str, *arguments: object) -> Error:
        return Error(message(name, *arguments, lang=self.lang))

    def add(self, key: str, value: object) -> None:
        """None leaves the key at its default."""
        if value is not None:
            # The core refuses a lone surrogate, and says where.
            self._words += [word.encode(errors="surrogatepass") for word in (key, self._written(key, value))]

    def add_text(self, key: str, value: object) -> None:
        if not isinstance(value, str):
            raise self._wrong("not_text", key, value)
        self.add(key, value)

    def add_file(self, key: str, value: object, name: str | None = None) -> None:
        """Contents are held under `name`, which messages then quote."""
        if value is None:
            return
        if isinstance(value, os.PathLike) or (isinstance(value, str) and _is_path(value)):
            is_config = key in ("config", "second") and _hub.is_name(value)
            self._add_path(key, self._download(str(value), _hub.CONFIG) / "config.json" if is_config else value)
        else:
            self._hold(name or key, value)
            self.add(key, name or key)

    def add_folder(self, folder: object, patterns: tuple[str, ...] = _hub.CHECKPOINT) -> None:
        if isinstance(folder, Mapping):
            for name, contents in folder.items():
                self._hold(f"folder/{name}", contents)
            self.files.revision = [(name, hash(contents)) for name, contents in self.files.held.items()]
            self.add("folder", "folder")
        elif isinstance(folder, str | os.PathLike):
            path = self._download(str(folder), patterns) if _hub.is_name(folder) else folder
            self._add_path("folder", path)
            found = files_in(Path(path).expanduser().absolute())
            self.files.revision = [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in found]
        else:
            raise self._wrong("not_folder", "folder", folder)

    def real_numbers(self, name: str, value: object) -> NDArray[Any]:
        try:
            array = array_of(value)
        except _UNREADABLE:
            raise self._wrong("not_numbers", name, value) from None
        if array.dtype.kind == "c":
            raise self._wrong("not_numbers", name, value)
        return array

    def send(self, function: str, form: str = "json") -> Sequence[bytes]:
        line = ProgressLine()

        def hear(kind: bytes, news: bytes) -> None:
            if kind == b"progress":
                (self._on_progress or line.show)(float(news))
            elif self._on_text:
                line.end()
                self._on_text(news.decode(errors="replace"))

        try:
            kind, *results = _runtime.call([function.encode(), form.encode(), *self._words], self.files, hear)
        except (wasmtime.Trap, wasmtime.WasmtimeError) as fault:
            if function == "message":
                raise
            raise self.error("crashed", str(fault).strip().rpartition("\n")[2].strip()) from fault
        finally:
            line.end()
        if kind == b"error":
            raise Error(results[0].decode())
        return results

    def _wrong(self, name: str, key: str, value: object) -> Error:
        return self.error(name, key, reprlib.repr(value))

    def _callback(self, key: str, options: Mapping[str, Any]) -> Callable[[Any], object] | None:
        function = options.get(key)
        if function is not None and not callable(function):
            raise self._wrong("not_function", key, function)
        return function

    def _written(self, key: str, value: Any) -> str:
        if isinstance(value, str):
            return value
        if isinstance(value, bool | np.bool_):
            return str(bool(value)).lower()
        if isinstance(value, numbers.Real):
            return str(value)
        if is_array(value):
            return self._written(key, self.real_numbers(key, value).ravel().tolist())
        if isinstance(value, list | tuple | range):
            joined = (";" if key == "compare" else ",").join(self._written(key, item) for item in value)
            # A key that holds one number would read [10, 512] as 10,512.
            return joined.replace(",", ", ") if len(value) > 1 and _THOUSANDS.fullmatch(joined) else joined
        raise self._wrong("not_setting", key, value)

    def _hold(self, name: str, value: object) -> None:
        if isinstance(value, str):
            value = value.encode(errors="surrogatepass")
        try:
            self.files.held[name] = bytes(value) if isinstance(value, bytes | bytearray) else bytes_of(value)
        except _UNREADABLE:
            raise self._wrong("not_contents", name, value) from None

    def _add_path(self, key: str, path: Any) -> None:
        # An address stays as it is, for the core to refuse by name.
        name = path if "://" in str(path) or path == "" else Path(path).expanduser().absolute().as_posix()
        if name:
            self.files.named.add(name)
        self._words += [key.encode(), os.fsencode(name)]

    def _download(self, name: str, patterns: tuple[str, ...]) -> Path:
        try:
            return Path(_hub.download(name, patterns))
        except ImportError:
            raise self.error("no_hub", name) from None
        except Exception as problem:  # its errors share no class
            raise self.error("not_downloaded", name, str(problem).partition("\n")[0]) from problem


def _is_path(text: str) -> bool:
    return _CONTENTS.search(text) is None or os.path.exists(text)
