import pytest

from sites.jobs import HandFedJob, goods


@pytest.fixture
def job(tmp_path):
    """One that has been run once, in a folder of its own."""
    (tmp_path / "out").mkdir()
    made = HandFedJob(tmp_path / "out" / "a.xlsx")
    made.refresh(goods("oak 5", "ash 7", "elm 3"))
    return made
