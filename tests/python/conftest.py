import subprocess

import pytest


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    """The folder of the tiny checkpoints."""
    folder = tmp_path_factory.mktemp("models")
    subprocess.run(["node", "tests/python/javascript.ts", "checkpoints", folder], check=True)
    return folder
