"""Threads, memory, callbacks and Ctrl-C."""

import contextlib
import os
import pty
import resource
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import poslab
import pytest
from poslab._progress import ProgressLine

ENDLESS = "poslab.train('lookback', steps=20000, seeds=100"


def python(program, **streams):
    return subprocess.Popen([sys.executable, "-c", f"import poslab\n{program}"], stdout=subprocess.PIPE, **streams)


def test_threads_get_their_own_results(models):
    def work(i):
        if i % 3 == 0:
            with pytest.raises(poslab.Error, match=f"scheme{i}"):
                poslab.table(f"scheme{i}")
        return poslab.table("integer", length=1, dim=1, start=i).item(), poslab.run(models / "llama", [i])["logits"]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(60))) == [work(i) for i in range(60)]


def resident_bytes():
    with open("/proc/self/statm") as status:
        return int(status.read().split()[1]) * resource.getpagesize()


def test_memory_does_not_grow_over_10000_calls():
    ones = np.ones((8, 16))

    def five_calls(i):
        poslab.table("sinusoidal", length=16, dim=16, start=i)
        poslab.attention(ones, ones, ones, encoding="rope")
        poslab.code(f"rope(base={i + 2})")
        poslab.inspect({"model_type": "llama", "head_dim": 8, "rope_theta": i + 2})
        with contextlib.suppress(poslab.Error):
            poslab.table(f"scheme{i}")

    for i in range(200):
        five_calls(i)
    before = resident_bytes()
    for i in range(2000):
        five_calls(i)
    assert resident_bytes() - before < 100 * 10_000  # bytes for each call


def test_callbacks_run_on_the_callers_thread_and_may_call_again(models):
    pieces, shares = [], []

    def hear(piece):
        pieces.append((piece, threading.current_thread(), poslab.table("binary", length=1, dim=1).shape))

    result = poslab.run(models / "llama", "dog", generate=8, ignore_eos=True, on_text=hear, on_progress=shares.append)
    assert "".join(piece for piece, *_ in pieces) == result["text"] != ""
    assert {tuple(rest) for _, *rest in pieces} == {(threading.current_thread(), (1, 1))}
    assert (min(shares) >= 0, shares[-1]) == (True, 1)


def test_one_pass_can_be_stopped_after_its_weights_are_read(models):
    shares = []
    poslab.run(models / "llama", [5, 6])
    poslab.run(models / "llama", [5, 6], on_progress=shares.append)
    assert (shares[0], shares[-1]) == (0, 1)


def test_a_callback_that_raises_stops_the_work_and_no_other():
    def stop(_):
        raise LookupError

    with ThreadPoolExecutor() as pool:
        others = [pool.submit(poslab.train, "order", steps=30) for _ in range(3)]
        with pytest.raises(LookupError):
            poslab.train("lookback", steps=20000, seeds=100, on_progress=stop)
        assert [other.result() for other in others] == [poslab.train("order", steps=30)] * 3


def test_ctrl_c_stops_long_work_and_the_next_call_answers():
    # Calls take turns, so the table comes only if the training, which would take an hour, has really stopped.
    child = python(f"""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with it ignored
try:
    {ENDLESS}, on_progress=lambda share: print("working", flush=True))
except KeyboardInterrupt:
    print("stopped", poslab.table("binary", length=2, dim=1).tolist())""")
    assert child.stdout.readline() == b"working\n"
    child.send_signal(signal.SIGINT)
    assert child.communicate(timeout=120)[0].endswith(b"stopped [[0.0], [1.0]]\n")
    assert child.returncode == 0


def test_a_terminal_shows_progress():
    ours, theirs = pty.openpty()
    child = python(ENDLESS + ")", stderr=theirs)
    os.close(theirs)
    try:
        assert os.read(ours, 5).endswith(b"%\r")
    finally:
        child.kill()
        child.communicate()
        os.close(ours)


def test_progress_ends_once_and_for_good(monkeypatch):
    line, written = ProgressLine(), []
    monkeypatch.setattr(line, "_write", lambda text, _: written.append(text))
    monkeypatch.setattr("time.monotonic", lambda: 1e12 * (1 + len(written)))
    for share in (0.5, 0.6):
        line.show(share)
        line.end()
    assert written == [" 50%", "    "]


def test_a_forked_child_can_call_while_its_parent_works():
    child = python(f"""
import os
def fork(_):
    if os.fork() == 0:
        print(poslab.table("binary", length=2, dim=1).tolist(), flush=True)
        os._exit(0)
    os.wait()
    raise SystemExit
{ENDLESS}, on_progress=fork)""")
    assert child.communicate(timeout=120)[0] == b"[[0.0], [1.0]]\n"
    assert child.returncode == 0
