from urllib.parse import urljoin

from hypothesis import given, settings, strategies as st

from pagepluck.core.document.page import Page

BASES = ["http://a.example", "https://a.example:8/x/y?z#w", "http://a.example?q=/1", "file:///x/y.html", ""]
BASES += ["http://a.example/x//y/z;p", "http://a.example/x/../y/"]
PIECES = ["/", "/", "/a", "a", "é", "/b.c", "/..", "../", "./", "/.", "?", "?q=1", "#", "#f", ";", ":", " "]


@settings(max_examples=500, derandomize=True)
@given(
    st.sampled_from(BASES),
    st.sampled_from(["", "", "http://b.example", "https://b.example:1", "//b.example"]),
    st.lists(st.sampled_from(PIECES), max_size=4),
)
def test_a_link_leads_where_the_standard_library_says(base, host, pieces):
    address = host + "".join(pieces)
    assert Page.from_bytes(b"<p>", base).absolute(address) == urljoin(base, address.strip())
