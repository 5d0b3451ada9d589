import re

import pytest

from tests.conftest import ROOT


@pytest.fixture(scope="session")
def example():
    """The lesson that the teaching guide prints."""
    guide = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    return re.search(r"```toml\n(.*?)```", guide, re.DOTALL)[1]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GSVIS_LESSONS", str(tmp_path))
    return tmp_path
