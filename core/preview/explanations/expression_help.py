"""Explaining an expression in any of the three languages, and examples of each language."""

from pagepluck.core.document import Page
from pagepluck.core.errors import SelectorError
from pagepluck.core.extract import Language, css_to_xpath
from pagepluck.core.i18n import tr
from pagepluck.core.preview.explanations.regex import explain_regex
from pagepluck.core.preview.explanations.xpath import explain_xpath


def explain_expression(page: Page, language: Language, expression: str) -> list[str]:
    """Explain an XPath, a CSS selector or a regex in plain words, one line a step."""
    if not expression.strip():
        return []
    if language == "regex":
        return explain_regex(expression)
    try:
        return explain_xpath(css_to_xpath(expression, page) if language == "css" else expression)
    except SelectorError as error:
        return [str(error)]


def reference_examples(language: Language) -> dict[str, dict[str, str]]:
    """Return a language's examples with their meanings, under headings."""
    return {"xpath": _xpath, "css": _css, "regex": _regex}[language]()


def _xpath() -> dict[str, dict[str, str]]:
    return {
        tr("Paths"): {
            "//a": tr("Every link in the page"),
            "//li/a": tr("Links directly inside a list item"),
            ".//a": tr("Links inside the row"),
            "//a/@href": tr("An attribute"),
            "//p/text()": tr("An element's own text"),
            "//tr/td[2]": tr("The second cell of each table row"),
            "(//a)[1]": tr("The first link of all"),
            "//h1 | //h2": tr("Both kinds together"),
        },
        tr("Axes"): {
            "//a/..": tr("The element around it"),
            "//a/ancestor::li": tr("A list item around it, however far up"),
            "//th/following-sibling::td[1]": tr("The next one at the same level"),
            "//td/preceding-sibling::th[1]": tr("The one before, at the same level"),
            "//li/preceding::h2[1]": tr("The nearest heading above"),
        },
        tr("Functions"): {
            "//p[contains(@class, 'price')]": tr("An attribute holds some text"),
            "//a[starts-with(@href, '/')]": tr("An attribute starts with some text"),
            "//a[normalize-space() = 'Next']": tr("The text, with tidy spaces"),
            "//li[not(a)]": tr("The opposite of a condition"),
            "//li[last()]": tr("The last one"),
            "count(//a)": tr("How many there are"),
            "substring-after(//h1, ':')": tr("The text after a sign"),
        },
    }


def _css() -> dict[str, dict[str, str]]:
    return {
        tr("Selectors"): {
            "a": tr("Every link in the page"),
            ".price": tr("By class"),
            "#main": tr("By id"),
            "li a": tr("Links anywhere inside a list item"),
            "li > a": tr("Links directly inside a list item"),
            "th + td": tr("The next one at the same level"),
            "a[href^='/']": tr("An attribute starts with some text"),
            "td:nth-child(2)": tr("The second cell of each table row"),
        }
    }


def _regex() -> dict[str, dict[str, str]]:
    return {
        tr("Patterns"): {
            r"\d+": tr("A whole number"),
            r"\d{4}": tr("Exactly four digits"),
            r"[\d.,]+": tr("Digits, points and commas"),
            r"\w+": tr("A word"),
            r"\$\s*(\d+)": tr("Brackets mark the part to keep"),
            "<b>(.*?)</b>": tr("As little as possible between two texts"),
            'href="([^"]*)"': tr("Everything up to a quote"),
            "cat|dog": tr("Either of two texts"),
        },
        tr("Options"): {
            "(?i)price": tr("Capitals and small letters count as the same"),
            "(?s)<p>.*?</p>": tr("“Any character” includes line breaks"),
        },
    }
