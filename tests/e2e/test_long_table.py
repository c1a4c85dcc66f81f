from running import run_to

from pagepluck.core.document import huge_page_trimming


def test_a_very_long_table_is_shown_in_part_and_collected_whole(user, tmp_path, monkeypatch):
    monkeypatch.setattr(huge_page_trimming, "MOST_TAGS", 4000)
    rows = "".join(f"<tr><td>Item {n}<td>{n}" for n in range(1400))
    (tmp_path / "long.html").write_text(f"<table><tr><th>Name<th>Count{rows}</table>")
    user.open(tmp_path / "long.html")
    assert "840 items in its middle are not shown" in user.notice("shortened")
    user.click("//tr[3]/td[1]")
    assert run_to(user, tmp_path / "long.csv").complete
    lines = (tmp_path / "long.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines == ["Name", *(f"Item {n}" for n in range(1400))]
