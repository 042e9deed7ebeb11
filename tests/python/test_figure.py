"""`show`, and the Python side of the live figure. tests/packages has the browser's side."""

import gzip
import json
import pickle
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import poslab
import pytest
from IPython.lib.pretty import pretty
from rotations import LLAMA, frequencies

VIEW = "application/vnd.jupyter.widget-view+json"


def widget_of(figure):
    assert VIEW in figure._repr_mimebundle_()
    return figure._widget


def reader_sets(figure, **keys):
    widget_of(figure).set_state({"scene": {**figure.scene, **keys}})


def test_it_is_the_report_as_a_plain_dict():
    figure = poslab.show("order", encoding="rope")
    assert json.loads(json.dumps(figure)) == pickle.loads(pickle.dumps(figure)) == figure
    assert figure.scene == {"lab": "order", "encoding": "rope", "lang": "en"}
    with pytest.raises(TypeError):
        figure.scene["encoding"] = "alibi"


def test_set_changes_some_keys_and_a_refusal_changes_none():
    figure = poslab.show("order", text="a & b = c+d", lang="zh")
    widget = widget_of(figure)
    figure.set(encoding="rope")
    wanted = poslab.show("order", text="a & b = c+d", lang="zh", encoding="rope")
    with pytest.raises(poslab.Error, match="rpoe"):
        figure.set(encoding="rpoe")
    assert (figure, widget.scene, widget.svg) == (wanted, wanted.scene, wanted.svg)

    figure.set(text=None)
    assert figure.scene == {"lab": "order", "encoding": "rope", "lang": "zh"}
    figure.set(preset="alibi")
    assert figure == poslab.show("order", preset="alibi", lang="zh")
    figure.set(lab="shift")
    assert figure.scene == {"lab": "shift", "lang": "zh"}


def test_another_slide_brings_its_own_scene():
    figure = poslab.show(tour="intro", slide=6, lang="zh")
    figure.set(slide=12)
    assert figure == poslab.show(tour="intro", slide=12, lang="zh")
    figure.set(tour=Path("tests/fixtures/tour-v1.tour").read_bytes())
    assert figure == poslab.show(tour="tests/fixtures/tour-v1.tour", lang="zh")


def test_a_listener_that_raises_leaves_the_live_figure_in_step():
    figure = poslab.show("shift")
    widget = widget_of(figure)
    figure.on_change(lambda scene: scene["absent"])
    with pytest.raises(KeyError):
        figure.set(k=9)
    assert widget.scene["k"] == figure.scene["k"] == "9"


def test_a_file_is_kept_through_a_change_of_folder(tmp_path, monkeypatch):
    figure = poslab.show(link="#lab=context", config="tests/fixtures/cases/15-llama32-config.json", second=LLAMA)
    finding = figure["finding"]
    monkeypatch.chdir(tmp_path)
    figure.set(theme="dark")
    assert figure["finding"] == finding


def test_the_readers_changes_come_back():
    figure = poslab.show("relative", figures="picture")
    heard = []
    figure.on_change(lambda scene: heard.append(scene["offset"]))
    reader_sets(figure, offset="20")
    assert (figure.scene["offset"], heard) == ("20", ["20"])
    figure.set()
    assert figure == poslab.show("relative", figures="picture", offset=20)


def test_a_reader_cannot_name_a_file_on_the_kernels_disk(tmp_path):
    for name in ("given", "private"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "config.json").write_text(json.dumps(LLAMA))
    figure = poslab.show("context", config=tmp_path / "given", figures="finding")
    assert list(widget_of(figure).files) == [f"{tmp_path}/given/config.json"]
    for path in ("private/config.json", "given/../private/config.json"):
        reader_sets(figure, config=f"{tmp_path}/{path}")
        with pytest.raises(poslab.Error, match="config.json"):
            figure.set()


def test_files_go_to_the_live_figure_unless_they_are_large(tmp_path):
    figure = poslab.show("diagnose", file=frequencies(), config=LLAMA)
    figure.set(lang="zh")
    assert json.loads(widget_of(figure).files[figure.scene["config"]]) == LLAMA

    np.savez(tmp_path / "large.npz", inv_freq=frequencies(), weights=np.zeros(5 << 20))
    assert set(poslab.show("diagnose", file=tmp_path / "large.npz")._repr_mimebundle_()) == {"image/svg+xml"}


def test_what_a_notebook_saves_is_an_svg_and_no_module():
    figure = poslab.show("relative", encoding="rope", figures="picture")
    assert ElementTree.fromstring(figure._repr_mimebundle_()["image/svg+xml"]).tag.endswith("}svg")
    assert pretty(figure) == figure["finding"]
    widget, sent = widget_of(figure), []
    assert len(json.dumps(widget.get_state())) < len(json.dumps(figure.svg)) + 12_000

    widget.send = lambda _, buffers: sent.extend(buffers)
    widget._handle_custom_msg({"wants": "page"}, [])
    assert [gzip.decompress(page)[:15] for page in sent] == [b"<!doctype html>"]


def test_without_anywidget_it_is_still_and_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "poslab._widget", None)
    figure = poslab.show("order", figures="picture")
    with pytest.warns(UserWarning, match="install anywidget"):
        assert figure._repr_mimebundle_() == {"image/svg+xml": figure.svg}
