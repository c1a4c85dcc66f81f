from urllib.parse import urljoin

from hypothesis import given, settings, strategies as st

from pagepluck.core.document.page import Page

BASES = ["http://a.example", "https://a.example:8/x/y?z#w", "http://a.example?q=/1", "file:///x/y.html", ""]
PIECES = ["/", "/", "/a", "/b.c", "/..", "/.", "?", "?q=1", "#", ";", ":", " "]


@settings(max_examples=500)
@given(
    st.sampled_from(BASES),
    st.sampled_from(["", "", "http://b.example", "https://b.example:1"]),
    st.lists(st.sampled_from(PIECES), max_size=4),
)
def test_a_link_leads_where_the_standard_library_says(base, host, pieces):
    address = host + "".join(pieces)
    assert Page.from_bytes(b"<p>", base).absolute(address) == urljoin(base, address.strip())
