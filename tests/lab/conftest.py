import sys

import pytest

from citow.lab.own_bots import forget


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty current folder, whose bots are forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield tmp_path
    forget(tmp_path)
