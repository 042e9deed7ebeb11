"""The core in wasmtime. src/apps/python/host.h is the other side.

Python handles Ctrl-C only between its own instructions. So each call runs on a thread of its own, while the
caller's thread waits and passes on the news. Calls take turns on one instance. One that was cancelled ends when it
next reports its progress: wasmtime could interrupt it anywhere, but its checks would slow the kernels by 75%.
"""

import contextlib
import ctypes
import functools
import os
import queue
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import wasmtime

from ._files import Files

BUILT = Path(__file__).parent / "_built"

Message = Sequence[bytes]


def _packed(message: Message) -> bytes:
    """As `pack` in src/formats/packing.h writes a vector of strings."""
    parts = [len(message).to_bytes(8, "little")]
    for word in message:
        parts += [len(word).to_bytes(8, "little"), word]
    return b"".join(parts)


def _unpacked(address: int) -> Message:
    def count(at: int) -> int:
        return int.from_bytes(ctypes.string_at(at, 8), "little")

    message, at = [], address + 8
    for _ in range(count(address)):
        message.append(ctypes.string_at(at + 8, count(at)))
        at += 8 + len(message[-1])
    return message


@functools.cache
def _compiled() -> tuple[wasmtime.Engine, wasmtime.Module, wasmtime.Module]:
    config = wasmtime.Config()
    config.wasm_exceptions = True
    # With no folder that it may write, each process compiles for some seconds.
    with contextlib.suppress(wasmtime.WasmtimeError):
        config.cache = True
    engine = wasmtime.Engine(config)
    core, fused = (wasmtime.Module(engine, (BUILT / name).read_bytes()) for name in ("core.wasm", "fused.wasm"))
    return engine, core, fused


class _Instance:
    """It keeps the last model in its memory. `revision` says which files that came from."""

    def __init__(self) -> None:
        self.revision: object = None
        self.answer: Callable[[Message], Message] = lambda _: []
        self._waiting = b""
        engine, core, fused = _compiled()
        self.store = wasmtime.Store(engine)
        streams = wasmtime.WasiConfig()
        streams.inherit_stdin()
        streams.inherit_stdout()
        streams.inherit_stderr()
        self.store.set_wasi(streams)

        i32 = wasmtime.ValType.i32()
        linker = wasmtime.Linker(engine)
        linker.define_wasi()
        linker.define_func("poslab", "ask", wasmtime.FuncType([i32], [i32]), self._ask)
        linker.define_func("poslab", "take", wasmtime.FuncType([i32], []), self._take)
        linker.define_func("env", "emscripten_notify_memory_growth", wasmtime.FuncType([i32], []), lambda _: None)
        exports: Any = linker.instantiate(self.store, core).exports(self.store)
        self._memory: wasmtime.Memory = exports["memory"]
        self.serve: wasmtime.Func = exports["serve"]
        exports["_initialize"](self.store)

        # As web/api/fused.ts does.
        product = wasmtime.Instance(self.store, fused, [self._memory]).exports(self.store)["product"]
        exports["__indirect_function_table"].set(self.store, exports["weights_product_slot"](self.store), product)

    def _address(self, pointer: int) -> int:
        # Past 2 GB, wasmtime hands a pointer over as a negative number.
        return ctypes.addressof(self._memory.data_ptr(self.store).contents) + pointer % 2**32

    def _ask(self, question: int) -> int:
        answer = self.answer(_unpacked(self._address(question)))
        self._waiting = _packed(answer) if answer else b""
        return len(self._waiting)

    def _take(self, room: int) -> None:
        ctypes.memmove(self._address(room), self._waiting, len(self._waiting))
        self._waiting = b""


class _Core:
    def __init__(self) -> None:
        self.turn = threading.Lock()
        self._instance: _Instance | None = None

    def instance(self, revision: object) -> _Instance:
        if self._instance and revision is not None and self._instance.revision not in (None, revision):
            self.discard()
        self._instance = self._instance or _Instance()
        if revision is not None:
            self._instance.revision = revision
        return self._instance

    def discard(self) -> None:
        if self._instance:
            self._instance.store.close()
        self._instance = None

    def leave_to_parent(self) -> None:
        """After a fork, the thread that was at work is gone."""
        if self.turn.locked():
            self.turn, self._instance = threading.Lock(), None


_core = _Core()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_core.leave_to_parent)


class _Call(threading.Thread):
    def __init__(self, words: Message, files: Files) -> None:
        super().__init__(name="poslab", daemon=True)
        self.news: queue.SimpleQueue[Message | Exception] = queue.SimpleQueue()
        self._words, self._files = words, files
        self._outcome: Message = []
        self.is_cancelled = False

    def run(self) -> None:
        with _core.turn:
            try:
                self._serve(_core.instance(self._files.revision))
                self.news.put(self._outcome)
            except Exception as problem:  # noqa: BLE001
                # A trap runs no destructors, so nothing in the instance can be trusted.
                _core.discard()
                self.news.put(problem)

    def _serve(self, instance: _Instance) -> None:
        if self.is_cancelled:
            return
        instance.answer = self._answer
        try:
            instance.serve(instance.store)
        finally:
            instance.answer = lambda _: []  # lets go of the call's arrays

    def _answer(self, question: Message) -> Message:
        match question:
            case [b"call"]:
                return self._words
            case [b"find", path]:
                return self._files.find(os.fsdecode(path))
            case [b"read", path, offset, count]:
                return self._files.read(os.fsdecode(path), int(offset), int(count))
            case [b"write", path, contents]:
                return self._files.write(os.fsdecode(path), contents)
            case [b"progress" | b"text", _] if self.is_cancelled:
                return [b"stop"]
            case [b"progress" | b"text", _]:
                self.news.put(question)
            case _:
                self._outcome = question
        return []


def call(words: Message, files: Files, hear: Callable[[bytes, bytes], None]) -> Message:
    """Returns the outcome. `hear` gets progress and text on this thread, and stops the work if it raises."""
    work = _Call(words, files)
    try:
        work.start()
        while True:
            try:
                news = work.news.get(timeout=0.1)  # on Windows, Ctrl-C does not end a wait
            except queue.Empty:
                continue
            if isinstance(news, Exception):
                raise news
            if news[0] in (b"results", b"error"):
                return news
            hear(*news)
    except BaseException:
        work.is_cancelled = True
        raise
