"""A lab's scene as a report, as SVG, and as a live figure in a notebook."""

import json
import os
import warnings
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, urlencode

from ._files import Files
from ._request import Request, message

if TYPE_CHECKING:
    from ._widget import FigureWidget

Scene = Mapping[str, str]

# A live figure needs its files in the browser. With more, such as a checkpoint, it is a still picture.
_MOST_LIVE_BYTES = 32 << 20
_NOTEBOOK_WIDTH = 800


def _request(settings: Mapping[str, Any], files: Files) -> Request:
    lab = settings.get("lab") or _scene_of(str(settings.get("link")).rpartition("#")[2]).get("lab")
    # `second` is another config in one lab, and another sentence in others.
    file_keys = ["config", "file", "after", *(["second"] if lab == "context" else [])]
    tour = settings.get("tour")
    if isinstance(tour, os.PathLike | bytes) or (isinstance(tour, str) and os.path.isfile(tour)):
        file_keys.append("tour")
    request = Request({key: value for key, value in settings.items() if key not in (*file_keys, "folder")}, files)
    for key in file_keys:
        request.add_file(key, settings.get(key), "given.tour" if key == "tour" else key)
    if settings.get("folder") is not None:
        request.add_folder(settings["folder"])
    return request


def _scene_of(link: str) -> dict[str, str]:
    return {key: value for key, value in parse_qsl(link, keep_blank_values=True) if key != "v"}


class Figure(dict[str, Any]):
    """A lab's report: `finding`, `measures`, `figures` and `link`. A notebook displays it as the live figure.

    The report and `svg` are of the scene as Python last set it. `scene` also follows the reader.
    """

    __slots__ = ("_files", "_listeners", "_scene", "_svg", "_widget", "_width")
    __module__ = "poslab"

    def __init__(self, **settings: Any) -> None:
        self._scene: Scene = {}
        self._files = Files(only_named=True)
        self._width = _NOTEBOOK_WIDTH
        self._listeners: list[Callable[[Scene], object]] = []
        self._widget: FigureWidget | None = None
        self.set(**settings)

    @property
    def scene(self) -> Scene:
        """The keys that differ from the lab's defaults, as in a link. Change them with `set`."""
        return MappingProxyType(dict(self._scene))

    @property
    def svg(self) -> str:
        return self._svg

    def set(self, **changes: Any) -> None:
        """Changes some keys, in the live figure too, and computes the report again. None resets a key.

        With no keys, it brings the report up to what the reader has done. Another `lab`, or a `preset`, `link`,
        `tour` or `slide`, starts afresh. A change that is refused leaves the figure as it was.
        """
        kept = {key: self._scene[key] for key in self._outlasting(changes) if key in self._scene and key not in changes}
        # The reader's keys go as a link, whose paths are never read unless Python named them.
        files = Files(only_named=True)
        files.held, files.named = dict(self._files.held), set(self._files.named)
        width = changes.get("width") or self._width
        settings = {**changes, "link": changes.get("link") or urlencode(kept), "width": width}
        report, picture = _request(settings, files).send("figure")

        self.clear()
        self.update(json.loads(report))
        self._svg: str = picture.decode()
        self._files, self._width = files, width
        self._scene = _scene_of(self["link"])
        if self._widget:
            self._widget.show(self._scene, self._svg, self._live_files() or {})
        self._tell_listeners()

    def on_change(self, listener: Callable[[Scene], object]) -> None:
        """Calls `listener` with the scene after each change of the reader's, and each `set`."""
        self._listeners.append(listener)

    def __reduce__(self) -> tuple[type[dict[str, Any]], tuple[dict[str, Any]]]:
        """A copy, or a pickle, is the report alone."""
        return dict, (dict(self),)

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        """The SVG is what a saved notebook shows."""
        still: dict[str, object] = {"image/svg+xml": self._svg}
        try:
            from ._widget import FigureWidget
        except ImportError:
            warnings.warn(message("still", lang=self._scene["lang"]), stacklevel=1)
            return still
        files = self._live_files()
        if files is None:
            return still
        self._widget = self._widget or FigureWidget(self._scene, self._svg, files, self._follow)
        return {**still, **self._widget.view()}

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        """Otherwise a notebook would also save every number, as text."""
        printer.text(self["finding"])

    def _follow(self, scene: Scene) -> None:
        if scene != self._scene:
            self._scene = scene
            self._tell_listeners()

    def _tell_listeners(self) -> None:
        for listener in self._listeners:
            listener(self.scene)

    def _outlasting(self, changes: Mapping[str, Any]) -> list[str]:
        """The keys of the scene that these changes leave in place."""
        if changes.get("tour") or changes.get("lab") not in (None, self._scene.get("lab")):
            return ["lang", "theme"]
        if "slide" in changes:
            return ["lang", "theme", "tour", "tour_mode"]
        return ["lang", "theme", "lab"] if changes.get("preset") else list(self._scene)

    def _live_files(self) -> dict[str, bytes] | None:
        on_disk = self._files.on_disk()
        if sum(map(len, self._files.held.values())) + sum(map(os.path.getsize, on_disk)) > _MOST_LIVE_BYTES:
            return None
        return {**self._files.held, **{file.as_posix(): file.read_bytes() for file in on_disk}}


def show(lab: str | None = None, **scene: Any) -> Figure:
    """Runs a lab. As the last line of a notebook's cell, the result displays as the live figure.

    The keywords are the keys of a link, which `poslab show LAB --help` lists. `link` or `preset` gives a starting
    point. `config`, `file` and `after` take what `diagnose` takes, `folder` what `run` takes, and `tour` a path too.

    >>> figure = show("order", encoding="none")
    >>> figure.set(encoding="rope")
    >>> figure.scene["encoding"], figure["figures"][-1]["kind"]
    ('rope', 'diagram')
    """
    return Figure(lab=lab, **scene)


def svg(lab: str | None = None, **scene: Any) -> str:
    """The figures of `show` as an SVG document. The key `width` sets its width.

    >>> svg("encodings", figures="table", width=600)[:4]
    '<svg'
    """
    return _request({"lab": lab, **scene}, Files(only_named=True)).send("show", "svg")[0].decode()
