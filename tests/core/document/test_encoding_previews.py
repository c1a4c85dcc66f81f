import pytest

from pagepluck.core import Page, PluckError, Recipe
from pagepluck.core.document.encoding_previews import find_garbled_values, preview_encodings
from pagepluck.core.document.mojibake_values import looks_garbled

CHINESE = "这是一个关于图书的网页，我们在这里出售各种各样的新书和旧书，欢迎大家前来选购，价格公道，送货上门。"
TRADITIONAL = (
    "這是一個關於圖書的網頁，我們在這裡出售各種各樣的新書和舊書，歡迎大家前來選購，價格公道，送貨上門。"
)
RUSSIAN = "Это страница о книгах, здесь мы продаём новые и старые книги по хорошей цене."
FRENCH = "Les élèves préfèrent ces œuvres à prix réduit."


def page_of(text, real, declared=None):
    meta = f"<meta charset={declared}>" if declared else ""
    return Page.from_bytes(f"{meta}<p>{text}</p>".encode(real), "https://shop.example/", "text/html")


@pytest.mark.parametrize("declared", ["gbk", None])
def test_gbk_in_a_meta_tag_or_undeclared(declared):
    page = page_of(CHINESE, "gbk", declared)
    assert page.xpath("string(//p)") == CHINESE
    assert find_garbled_values(page, [CHINESE]) == []


def test_one_stray_byte_spoils_only_its_own_value():
    page = Page.from_bytes(f"<p>{CHINESE}<p>a".encode() + b"\xff", content_type="text/html; charset=utf-8")
    assert find_garbled_values(page, page.xpath("//p/text()")) == ["a\ufffd"]


@pytest.mark.parametrize(
    ("text", "real", "declared"),
    [
        (CHINESE, "gbk", "utf-8"),
        (CHINESE, "gbk", "iso-8859-1"),
        (CHINESE, "utf-8", "gbk"),
        (TRADITIONAL, "big5", "gbk"),
        (RUSSIAN, "cp1251", "windows-1252"),
        (RUSSIAN, "koi8-r", "windows-1251"),
        (RUSSIAN, "utf-8", "windows-1251"),
        (FRENCH, "utf-8", "iso-8859-1"),
        (FRENCH, "cp1252", "utf-8"),
    ],
)
def test_a_wrong_declaration_is_flagged_and_the_first_preview_mends_it(text, real, declared):
    page = page_of(text, real, declared)
    assert find_garbled_values(page, page.xpath("//p/text()"))
    best = preview_encodings(page)[0]
    assert best.sample == text
    assert Page.from_bytes(page.data, encoding=best.encoding).xpath("string(//p)") == text


@pytest.mark.parametrize(
    "text",
    [
        CHINESE,
        RUSSIAN,
        FRENCH,
        "NÃO",
        "IRMÃ”",
        "«\xa0été\xa0»",
        "Þýðing",
        "£9.50 ½",
        "Tiếng Việt",
        "联通",
        "ＡＢＣ",
    ],
)
def test_real_text_is_not_flagged(text):
    assert not looks_garbled(text)
    assert not looks_garbled(text, "plain", FRENCH, text)
    assert looks_garbled(text, "plain", "un cafÃ© noir")
    assert looks_garbled(text, "你好".encode().decode("gb18030"))


def test_a_recipe_with_an_unknown_encoding_is_refused(tmp_path):
    (tmp_path / "a.toml").write_text('[fetch]\nencoding = "gkb"')
    with pytest.raises(PluckError, match='"gkb" is not an encoding'):
        Recipe.load(tmp_path / "a.toml")


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("Søg på siden, hjælp", "windows-1252", "windows-1250"),
        ("Sie möchten uns unterstützen", "windows-1252", "windows-1253"),
        ("We’re open", "windows-1252", "ibm866"),
        ("Only £170", "windows-1252", "windows-1250"),
        ("Książka była już tańsza", "windows-1250", "windows-1252"),
    ],
)
def test_a_few_misread_signs_are_flagged(text, right, wrong):
    for encoding in (right, wrong):
        page = Page.from_bytes(f"<p>{text}".encode(right), "http://a.example/", "text/html", encoding)
        assert bool(find_garbled_values(page, page.xpath("//p/text()"))) == (encoding == wrong)
