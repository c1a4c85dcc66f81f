"""A county's tender notices, on a site as old ones are: GBK, layout tables, cut titles, rows that open by
script, pinned notices, and attachments of which one is an error page. A button brings the next day's rows."""

import random
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from pagepluck.core.demo.paginator import Paginator
from pagepluck.core.demo.web_framework import (
    SiteRequest,
    SiteResponse,
    SiteSection,
    not_found,
    redirect,
    render,
)

PINNED = (3, 52)
LOST_FILE = (49, 1)
"""This notice's attachment gives an error page on the first day."""
_LAST_OF_DAY = {1: 56, 2: 60}
_PER_PAGE = 8
_TITLE_SHOWN = 18
_BUYERS = ("青禾县教育局", "青禾县人民医院", "云溪镇人民政府", "青禾县水务局", "石榴湾街道办事处")
_WORKS = ("多媒体教学设备采购", "道路硬化", "污水管网改造及配套泵站建设", "物业服务", "堃园小区屋面防水维修")
_KINDS = ("招标公告", "竞争性磋商公告", "询价公告")
_FILES = (
    ("招标文件", ".doc", b"\xd0\xcf\x11\xe0"),
    ("图纸", ".pdf", b"%PDF-1.4"),
    ("工程量清单", ".zip", b"PK\3\4"),
)
_days: dict[str, int] = {}
"""By the server's address, since a process may serve the site more than once."""


class TenderFile(NamedTuple):
    """An attachment of a notice."""

    label: str
    name: str
    data: bytes


class TenderNotice(NamedTuple):
    """One tender notice, with its attachments."""

    id: int
    title: str
    buyer: str
    day: date
    budget: int
    files: tuple[TenderFile, ...]


@cache
def notices(day: int) -> tuple[TenderNotice, ...]:
    """Return a day's notices, newest first. Some have the same title."""
    return tuple(_notice(number) for number in range(_LAST_OF_DAY[day], 0, -1))


def _notice(number: int) -> TenderNotice:
    chance = random.Random(number)
    buyer = chance.choice(_BUYERS)
    files = (
        TenderFile(f"{label}{ending}", f"{label}{number}{ending}", b"%b notice %d" % (start, number))
        for label, ending, start in _FILES[: (2, 3, 0, 1)[number % 4]]
    )
    title = f"{buyer}{chance.choice(_WORKS)}项目{chance.choice(_KINDS)}"
    day = date(2026, 1, 5) + timedelta(days=number // 2 * 3)
    return TenderNotice(number, title, buyer, day, chance.randint(30, 4000) * 500, tuple(files))


def _in_gbk(template: str, request: SiteRequest, **values: object) -> SiteResponse:
    """Render a page in GBK. Only a `meta` tag names the encoding, and it names the smaller GB2312."""
    return SiteResponse(render(template, request, **values).body.decode().encode("gbk"), "text/html")


def _day(request: SiteRequest) -> int:
    return _days.get(request.headers["host"], 1)


def _requested_notice(request: SiteRequest) -> TenderNotice | None:
    return next((each for each in notices(_day(request)) if each.id == request.number("id", 0)), None)


def _list(request: SiteRequest) -> SiteResponse:
    every = notices(_day(request))
    pages = Paginator(every, _PER_PAGE)
    page = min(max(request.number("page", 1), 1), pages.last)
    pinned = [notice for number in PINNED for notice in every if notice.id == number]
    values = {"page": page, "last": pages.last, "longest": _TITLE_SHOWN, "day": _day(request)}
    return _in_gbk("tenders.html", request, pinned=pinned, notices=pages[page], **values)


def _show(request: SiteRequest) -> SiteResponse:
    notice = _requested_notice(request)
    return _in_gbk("tender.html", request, notice=notice) if notice else not_found(request)


def _download(request: SiteRequest) -> SiteResponse:
    notice, index = _requested_notice(request), request.number("n", 0)
    if not notice or index >= len(notice.files) or ((notice.id, index), _day(request)) == (LOST_FILE, 1):
        page = "<script>alert('文件不存在或已被删除！');history.back();</script>"
        return SiteResponse(page.encode("gbk"), "text/html")
    file = notice.files[index]
    name = (file.name.encode("gbk").decode("latin-1"), quote(file.name, encoding="gbk"), quote(file.name))
    disposition = {"Content-Disposition": f"attachment; filename={name[notice.id % 3]}"}
    return SiteResponse(file.data, "application/octet-stream", headers=disposition)


def _next_day(request: SiteRequest) -> SiteResponse:
    if request.method == "POST":
        _days[request.headers["host"]] = 3 - _day(request)
    return redirect("/tenders")


SECTION = SiteSection(
    title="Tenders",
    path="/tenders",
    summary="An old Chinese site: cut titles, rows that open by script, pinned notices and attachments.",
    routes={
        "/tenders": _list,
        "/tenders/show.asp": _show,
        "/tenders/down.asp": _download,
        "/tenders/day": _next_day,
    },
)
