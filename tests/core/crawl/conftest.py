import pytest

from pagepluck.core.crawl.engine import throttle
from pagepluck.core.crawl.runner import Run
from sites.saved import saved_rows
from sites.server import Site


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(throttle, "FIRST_WAIT", 0.002)


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.jsonl"


@pytest.fixture
def crawl(output):
    """Runs a recipe, and gives the saved rows and the summary."""

    def crawl(recipe, **options):
        summary = Run(recipe, output, **{"workers": 1, **options}).execute()
        return saved_rows(output) if output.exists() else None, summary

    return crawl
