import pytest

from pagepluck.core import Column, Page, Recipe
from pagepluck.core.errors import PageError
from sites.server import Site


def page_of(text, encoding="utf-8"):
    return Page.from_bytes(text.encode(encoding), "http://127.0.0.1/feed", "application/xml")


def value(text, xpath, take="text"):
    return Recipe(columns=(Column("Value", xpath, take),)).extract(page_of(text), raw=True)[0]["Value"]


def test_default_namespaces_go_and_prefixes_stay_as_written():
    text = '<a xmlns="urn:a" xmlns:m="urn:m"><m:t m:k="v">1</m:t><t>2</t><b xmlns="urn:b"><t>3</t></b></a>'
    page = page_of(text)
    assert page.xpath("//t/text()") == ["2", "3"]
    assert page.xpath("/a/m:t[@m:k='v']/text()") == ["1"]
    assert page.xpath("//t/preceding-sibling::m:t/text()") == ["1"]
    assert page.xpath("//*[local-name()='t']/text()") == ["1", "2", "3"]
    assert value(text, "//m:t", "@m:k") == "v"


def test_cdata_is_text():
    assert value("<a><b>x <![CDATA[<i> &amp; ]]>y</b></a>", "//b") == "x <i> &amp; y"


@pytest.mark.parametrize(
    ("encoding", "word"),
    [("GBK", "书店"), ("ISO-8859-1", "café"), ("UTF-16", "книга"), ("Shift_JIS", "本屋")],
)
def test_the_declared_encoding_is_used(encoding, word):
    page = page_of(f'<?xml version="1.0" encoding="{encoding}"?><a>{word}</a>', encoding)
    assert page.xpath("string(/a)") == word


def test_a_feeds_html_is_read_as_a_reader_sees_it():
    text = "<rss><channel><item><description>&lt;p>A &amp;amp; B&lt;/p></description></item></channel></rss>"
    assert value(text, "//description") == "A & B"
    assert value(text, "//description", "html") == "<p>A &amp; B</p>"


def test_links_follow_xml_base():
    text = '<feed xml:base="/posts/"><link href="1"/></feed>'
    assert value(text, "//link", "link") == "http://127.0.0.1/posts/1"


def test_common_slips_are_mended_without_loss():
    text = '\n<?xml version="1.0"?><a>R&D &eacute;&#1;\x02?a=1&b=2 <![CDATA[&eacute;]]></a>'
    assert value(text, "/a") == "R&D é ?a=1&b=2 &eacute;"


def test_the_documents_own_entities_are_expanded():
    assert value('<!DOCTYPE a [<!ENTITY co "Acme">]><a>&co; Ltd</a>', "/a") == "Acme Ltd"


def test_entities_load_no_file_or_address(tmp_path):
    (file := tmp_path / "private.txt").write_text("private")
    with Site({"*": '<!ENTITY far "private">'}) as site:
        text = (
            f'<!DOCTYPE a SYSTEM "{site.url("/a.dtd")}" [<!ENTITY file SYSTEM "{file.as_uri()}">'
            f'<!ENTITY web SYSTEM "{site.url("/web")}">]><a>&file; &web; &far;</a>'
        )
        assert value(text, "/a") == "&file; &web; &far;"
        assert not site.log


def test_a_dtd_on_disk_is_not_read(tmp_path):
    (file := tmp_path / "a.dtd").write_text('<!ENTITY far "private">')
    assert value(f'<!DOCTYPE a SYSTEM "{file}"><a>&far;</a>', "/a") == "&far;"
    with pytest.raises(PageError, match=r"'p' not defined|%p; not found"):
        value(f'<!DOCTYPE a [<!ENTITY % p SYSTEM "{file.as_uri()}"> %p;]><a>&far;</a>', "/a")


def test_entities_that_multiply_are_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(PageError, match="entities grow"):
        page_of(f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e9;</a>').xpath("/")


def test_nesting_up_to_the_limit_is_read():
    assert page_of("<a>" * 256 + "x" + "</a>" * 256).xpath("string(/)") == "x"


@pytest.mark.parametrize("depth", [257, 100_000])
def test_deeper_nesting_is_refused(depth):
    with pytest.raises(PageError, match="more than 256 levels"):
        page_of("<a>" * depth + "</a>" * depth).xpath("/")


@pytest.mark.parametrize("text", ["<a>\n<b>1</b><b>2", "<a>\n<b></c></a>"])
def test_broken_xml_gives_no_part_of_the_rows(text):
    with pytest.raises(PageError, match="broken at line 2"):
        page_of(text).xpath("/")
