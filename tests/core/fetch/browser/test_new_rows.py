from hypothesis import given, strategies as st

from pagepluck.core.fetch.browser.new_rows import SeenRow, find_new_rows


def rows(texts, nodes):
    return [
        SeenRow(i, str(node), text, (text,)) for i, (text, node) in enumerate(zip(texts, nodes, strict=False))
    ]


def fresh(before, after, turns_pages=False):
    return [row.content for row in find_new_rows(before, after, turns_pages=turns_pages)]


@given(st.lists(st.sampled_from("abc"), min_size=2, max_size=30), st.data())
def test_window_that_keeps_its_elements_gives_each_row_once(texts, data):
    end = data.draw(st.integers(1, len(texts) - 1))
    start = data.draw(st.integers(0, end - 1))
    after = rows(texts[start:], range(start, len(texts)))
    assert fresh(rows(texts[:end], range(end)), after) == texts[end:]


@given(st.integers(1, 20), st.integers(0, 20), st.sampled_from([0, 100]))
def test_window_that_reuses_or_rebuilds_its_elements(size, shift, first_node):
    texts = [f"Item {number}" for number in range(size + shift)]
    after = rows(texts[shift:], range(first_node, 200))
    assert fresh(rows(texts[:size], range(size)), after) == texts[max(size, shift) :]


def test_next_page_may_start_with_the_twin_of_the_last_row():
    assert fresh(rows("ab", (1, 2)), rows("bc", (3, 4)), turns_pages=True) == ["b", "c"]


def test_row_whose_price_ticks_is_not_new():
    assert fresh(rows(["Tin 1.5", "Zinc 2"], (1, 2)), rows(["Tin 1.6", "Zinc 3"], (1, 2))) == []


def test_rows_added_to_the_middle_of_columns():
    assert fresh(rows("ab", (1, 2)), rows("acbd", (1, 3, 2, 4)), turns_pages=True) == ["c", "d"]


def test_row_that_a_virtual_list_puts_back_on_top_is_not_new():
    before, after = rows("bc", (2, 3)), rows("abcd", (4, 2, 3, 5))
    assert [row.content for row in find_new_rows(before, after, turns_pages=False, earlier={"a"})] == ["d"]
