import pickle

import pytest

from pagepluck.core.errors import AddressError
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.recipe import packs
from pagepluck.core.recipe.addresses import count_starts, expand_starts, first_url
from pagepluck.core.recipe.packs import packed, unpacked
from pagepluck.core.recipe.requests import Fetch, Pair
from pagepluck.core.secrets.inline import redact_inline_secrets


@pytest.fixture(autouse=True)
def small_packs(monkeypatch):
    monkeypatch.setattr(packs, "SIZE", 20)


def addresses(count, query=""):
    return [f"http://127.0.0.1:{8000 + n // 30}/café/{n}{query}" for n in range(count)]


def test_packs_stand_for_the_same_addresses_in_order():
    given = addresses(200)
    given[70:70] = ["http://127.0.0.1/[1-3]", "http://127.0.0.1/#/view", given[0]]
    starts = list(packed(given))
    assert len(starts) < 50
    assert list(unpacked(starts)) == given
    assert list(expand_starts(starts)) == list(expand_starts(given))
    assert count_starts(starts) == count_starts(given) == 205
    assert first_url(starts[20]) == first_url(given[20])


def test_a_bad_address_late_in_a_list_is_still_told_before_the_run():
    with pytest.raises(AddressError, match="not a web address"):
        count_starts(list(packed([*addresses(100), "http://bad host/", *addresses(100)])))


def test_a_site_named_only_inside_a_pack_gets_the_headers_in_a_worker_too():
    client = Fetcher(Fetch(headers=(Pair("X-Team", "blue"),)), list(packed(addresses(40))))
    headers = pickle.loads(pickle.dumps(client)).identity.headers
    assert headers("http://127.0.0.1:8001/", None)["X-Team"] == "blue"
    assert "X-Team" not in headers("http://127.0.0.1:8002/", None)


def test_a_key_in_packed_addresses_is_not_stored():
    starts, _ = redact_inline_secrets(list(packed(addresses(100, "?api_key=sesame-4"))), Fetch())
    assert ["sesame" in start for start in unpacked(starts)] == [False] * 100


def test_a_damaged_pack_is_refused():
    pack = list(packed(addresses(40)))[-1]
    with pytest.raises(AddressError, match="damaged"):
        list(expand_starts([pack[:-30]]))
