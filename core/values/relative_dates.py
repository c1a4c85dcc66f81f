"""Dates that are counted from now, such as "3 days ago" and "昨天 23:01"."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

from pagepluck.core.values import locales

_EXACT_UNITS = ("second", "minute", "hour", "day")
_UNIT_WORDS = {
    "second": "s sec second 秒 秒钟 秒鐘 초",
    "minute": "m min minute 分 分钟 分鐘 분",
    "hour": "h hr hour 小时 小時 个小时 時間 시간",
    "day": "d day 天 日 일",
    "week": "w wk week 周 週 週間 星期 个星期 주",
    "month": "mo mth month 月 个月 個月 か月 ヶ月 개월",
    "year": "y yr year 年 년",
}
_UNITS = {word: unit for unit, words in _UNIT_WORDS.items() for word in words.split()}
_DAYS_BACK = {
    word: days
    for days, words in enumerate(
        (
            "today heute aujourd'hui hoy hoje oggi vandaag idag dzisiaj dziś dnes bugün сегодня сьогодні "
            "今天 今日 오늘",
            "yesterday gestern hier ayer ontem ieri gisteren igår wczoraj včera dün вчера вчора "
            "昨天 昨日 어제",
            "vorgestern avant-hier anteayer anteontem позавчера 前天 一昨日",
        )
    )
    for word in words.split()
}
_NOW = ("now", "just now", "moments ago", "a moment ago", "a few seconds ago", "刚刚", "剛剛", "たった今")
_LABEL = re.compile(r"^(?:(?:last )?(?:posted|published|updated|added|edited|opened|created):? )?(?:about )?")
_AGO = re.compile(r"(\d{1,5}|an?) ?([^\W\d]+?)(?:(?<=[a-z]{2})s)?\.? ?(?:ago|以?前|전)")
_DAY_AND_CLOCK = re.compile(
    r"([^\s\d,]+),? ?(?:(?:at|um|à|a las|às|alle|om|в) )?(?:(\d\d?):(\d\d) ?([ap]m)?)?"
)
_COARSE = re.compile(r"(?:last|this) (?:week|month|year)|(?:over|almost) \w+ years? ago|上周|上个?月|去年")
_ONE = re.compile(r"\b(?:eine[mr]|un[ae]?|uma?|een|één|en|ett|bir)\b(?= )")
_RESOLVED = re.compile(r"(\d{4}-\d\d-\d\d(?: \d\d:\d\d)?) \((.+)\)")
_LONGEST = 60


def resolve_relative_date(text: str, now: float, language: str | None) -> str:
    """The text with its date before it, as in "2026-04-03 (3 days ago)"; any other text as it is.

    A count of weeks, months or years names no day, so it stays as it is too.
    """
    ends_in_year = text[-4:].isdecimal()
    if ends_in_year or not (words := _normalize(text)) or words[:4].isdecimal():
        return text
    moment = datetime.fromtimestamp(now)
    if counted := _count_back(words, language):
        unit, count = counted
        if unit not in _EXACT_UNITS:
            return text
        moment -= timedelta(**{f"{unit}s": count})
        return f"{moment:%Y-%m-%d} ({text})" if unit == "day" else f"{moment:%Y-%m-%d %H:%M} ({text})"
    if not (named := _named_day(words)):
        return text
    day = f"{moment - timedelta(_DAYS_BACK[named[1]]):%Y-%m-%d}"
    if not named[2]:
        return f"{day} ({text})"
    hour = int(named[2]) % 12 + 12 * (named[4] == "pm") if named[4] else int(named[2])
    return f"{day} {hour:02}:{named[3]} ({text})"


def resolved_date(text: str, language: str | None) -> str | None:
    """The date that `resolve_relative_date` put before a text; None for any other text."""
    found = _RESOLVED.fullmatch(text)
    return found[1] if found and is_relative_date(found[2], language) else None


def is_relative_date(text: str, language: str | None = None) -> bool:
    """Whether a cell's text is counted from now, however coarsely, and so drifts from day to day."""
    words = _normalize(found[2] if (found := _RESOLVED.fullmatch(text)) else text)
    return bool(words and (_count_back(words, language) or _named_day(words) or _COARSE.fullmatch(words)))


def may_stand_for_date(text: str, language: str | None) -> bool:
    """Whether a text is a relative date, or a span such as "65 min." that a tooltip may give the date of."""
    span = _normalize(text).removeprefix("in ")
    return is_relative_date(text, language) or is_relative_date(f"{span} ago", language)


def _normalize(text: str) -> str:
    return _LABEL.sub("", " ".join(text.casefold().replace("’", "'").split())) if len(text) < _LONGEST else ""


def _named_day(words: str) -> re.Match[str] | None:
    found = _DAY_AND_CLOCK.fullmatch(words)
    return found if found and found[1] in _DAYS_BACK else None


def _count_back(words: str, language: str | None) -> tuple[str, int] | None:
    if words in _NOW:
        return "minute", 0
    if (found := _AGO.fullmatch(words)) and found[2] in _UNITS:
        return _UNITS[found[2]], int(found[1]) if found[1].isdecimal() else 1
    if locales.is_english(language):
        return None
    words = _ONE.sub("1", words)
    counts = re.findall(r"\d+", words)
    if len(counts) != 1 or len(counts[0]) > 5:
        return None
    unit = _phrases(language).get(words.replace(counts[0], "0"))
    return (unit, int(counts[0])) if unit else None


@lru_cache(16)
def _phrases(language: str) -> dict[str, str]:
    """The unit of each way in which a language says "0 days ago"."""
    return {
        re.sub(r"\d+", "0", " ".join(phrase.casefold().split())): unit
        for unit in _UNIT_WORDS
        for phrase in locales.past_phrases(language, unit)
    }
