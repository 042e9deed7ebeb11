"""Answers the core's questions about files. See `Files` in src/formats/files.h."""

import errno
import os
import shutil
import stat
from pathlib import Path


def _reason(problem: OSError) -> bytes:
    return (problem.strerror or type(problem).__name__).encode()


class Files:
    """Files that are held in memory, in front of the disk."""

    def __init__(self, only_named: bool = False) -> None:
        self.held: dict[str, bytes] = {}
        self.named: set[str] = set()
        """The paths that the caller gave as arguments."""
        self.revision: object = None
        """Stays the same while the files of the model do. None if there is no model."""
        self._only_named = only_named

    def find(self, path: str) -> list[bytes]:
        if path in self.held:
            return [b"%d" % len(self.held[path])]
        if not self._may_read(path) or not os.path.exists(path) or os.path.isdir(path):
            return []
        return [b"%d" % os.path.getsize(path) if os.path.isfile(path) else b"stream"]

    def read(self, path: str, offset: int, count: int) -> list[bytes]:
        if path in self.held:
            return [b"read", self.held[path][offset : offset + count]]
        try:
            with open(path, "rb") as file:
                if os.path.isfile(path):
                    file.seek(offset)
                    return [b"read", file.read(count)]
                # A pipe gives its bytes only once, and several jobs may ask for them.
                self.held[path] = file.read(offset + count)
                return [b"read", self.held[path][offset:]]
        except OSError as problem:
            return [b"failed", _reason(problem)]

    def write(self, path: str, contents: bytes) -> list[bytes]:
        """As `write_file` in src/apps/commands/files.h."""
        try:
            if os.path.exists(path) and not os.path.isfile(path):
                Path(path).write_bytes(contents)  # a pipe or a device
            elif os.path.exists(path) and not os.stat(path).st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
                return [b"read_only"]
            else:
                _replace_whole(Path(os.path.realpath(path)), contents)
        except OSError as problem:
            return [b"failed", _reason(problem)]
        return [b"written"]

    def on_disk(self) -> list[Path]:
        """The files that were named, or that lie in a folder that was."""
        return [file for path in sorted(self.named) for file in files_in(Path(path))]

    def _may_read(self, path: str) -> bool:
        whole = Path(os.path.normpath(path))
        return not self._only_named or any(whole.is_relative_to(os.path.normpath(named)) for named in self.named)


def files_in(path: Path) -> list[Path]:
    """A model's files lie at most one folder down. A file holds itself."""
    found = [path, *path.glob("[!.]*"), *path.glob("[!.]*/*")] if os.path.isdir(path) else [path]
    return sorted(file for file in found if os.path.isfile(file))


def _replace_whole(path: Path, contents: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    neighbour = path.with_name(f"{path.name}.part{os.getpid()}")
    try:
        with neighbour.open("xb") as file:
            file.write(contents)
        if path.exists():
            shutil.copymode(path, neighbour)
        neighbour.replace(path)
    finally:
        neighbour.unlink(missing_ok=True)
