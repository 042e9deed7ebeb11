"""The package's `poslab` command, beside the native one."""

import os
import shlex
import stat
import subprocess
from pathlib import Path

import numpy as np
import poslab
import pytest

NATIVE = Path("build/native/poslab").absolute()
INSTALLED = Path(poslab.__file__).parent.parent / "bin/poslab"
CASES = Path("tests/fixtures/cases").absolute()


def shell(program, line, cwd):
    script = line.format(poslab=shlex.quote(str(program)), cases=shlex.quote(str(CASES)))
    done = subprocess.run(["bash", "-c", script], cwd=cwd, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    ("status", "line"),
    [
        (0, "{poslab} --version && {poslab} show order --help --lang zh"),
        (0, "{poslab} attend 猫捉老鼠 --encoding=rope --causal --permute 3,2,1,0 | head -5"),
        (0, "{poslab} diagnose - --config <(cat {cases}/15-llama32-config.json) < {cases}/15-unscaled.txt"),
        (0, "{poslab} run llama 'dog bites' --generate 5"),
        (0, "{poslab} table integer --length 200000 --dim 1 | head -2"),
        (2, "{poslab} table rope --lang zh"),
        (2, "{poslab} inspect absent.json"),
        (2, "{poslab} table -o absent/table.csv"),
    ],
)
def test_it_answers_as_the_native_program_does(status, line, models):
    answer = shell(INSTALLED, line, models)
    assert answer == shell(NATIVE, line, models)
    assert (answer[0], bool(answer[1]), bool(answer[2])) == (status, status == 0, status != 0)


def test_output_follows_a_link_keeps_permissions_and_spares_a_read_only_file(tmp_path):
    target = tmp_path / "表.npy"
    target.touch(0o640)
    (tmp_path / "link.npy").symlink_to(target)
    assert shell(INSTALLED, "{poslab} table binary --length 2 --dim 1 -o link.npy", tmp_path) == (0, "", "")
    assert stat.S_IMODE(target.stat().st_mode) == 0o640

    target.chmod(0o440)
    assert "read-only" in shell(INSTALLED, "{poslab} table -o link.npy", tmp_path)[2]
    assert np.load(target).tolist() == [[0], [1]]
    assert sorted(os.listdir(tmp_path)) == ["link.npy", "表.npy"]
