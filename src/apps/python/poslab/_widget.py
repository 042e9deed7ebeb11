"""The live figure, through anywidget. web/embed/widget.ts is the other side."""

import uuid
from collections.abc import Callable, Mapping
from typing import Any

import anywidget
import traitlets

from ._runtime import BUILT


class FigureWidget(anywidget.AnyWidget):
    _esm = BUILT / "widget.js"
    scene = traitlets.Dict(traitlets.Unicode()).tag(sync=True)
    svg = traitlets.Unicode().tag(sync=True)
    files = traitlets.Dict(traitlets.Bytes()).tag(sync=True)
    kernel = traitlets.Unicode(uuid.uuid4().hex).tag(sync=True)

    def __init__(
        self, scene: Mapping[str, str], svg: str, files: dict[str, bytes], follow: Callable[[dict[str, str]], None]
    ) -> None:
        super().__init__(scene=dict(scene), svg=svg, files=files)
        self.observe(lambda change: follow(change["new"]), "scene")
        self.on_msg(self._send_page)

    def show(self, scene: Mapping[str, str], svg: str, files: dict[str, bytes]) -> None:
        with self.hold_sync():
            self.scene, self.svg, self.files = dict(scene), svg, files

    def view(self) -> dict[str, object]:
        reference = {"version_major": 2, "version_minor": 1, "model_id": self.model_id}
        return {"application/vnd.jupyter.widget-view+json": reference}

    def _send_page(self, _: object, content: Any, _buffers: object) -> None:
        """As a message, since a notebook saves a widget's state but not its messages."""
        if content == {"wants": "page"}:
            self.send({"gives": "page"}, [(BUILT / "page.html.gz").read_bytes()])
