# ruff: noqa: E501  (pages are easier to read with a statement a line)
"""Small single-page apps over one API, each built in one of the ways that front-end libraries are."""

import json
import random
import time

from sites.server import Reply

SIZE = 5
GOODS = [
    {"id": 700 + 3 * n, "name": f"{kind} {colour}", "code": f"K{n * 37:03}X", "maker": ("Acme", "Acme", "Birch")[n % 3]}
    for n, (kind, colour) in enumerate((k, c) for k in ("Lamp", "Stool", "Clock") for c in ("red", "blue", "sand", "moss"))
]  # fmt: skip
NAMES = [good["name"] for good in GOODS]


def as_json(value):
    return Reply(json.dumps(value), content_type="application/json")


def api(uneven=False):
    chance = random.Random(1)

    def page(seen):
        time.sleep(chance.choice((0, 0.05, 0.6)) if uneven else 0)
        start = (int(seen.query["page"]) - 1) * SIZE
        items = [{"id": good["id"], "name": good["name"], "shelf": f"S{good['id']}b"} for good in GOODS]
        return as_json({"total": len(GOODS), "items": items[start : start + SIZE]})

    return {"/api/list": page} | {f"/api/goods/{good['id']}": as_json(good) for good in GOODS}


def app(opens="", *, pager="<button id=next>Next</button>", turned=""):
    """A paged list with no links. `opens` runs on a click in the row of `item`, `turned` on one on Next."""
    return f"""<!doctype html><div id=root></div><script>
    const goods = {json.dumps(GOODS)};
    const get = async (url) => (await fetch(url)).json();
    const facts = (good) => `<h1>${{good.name}}</h1><dl><dt>Code</dt><dd>${{good.code}}</dd><dt>Maker</dt><dd>${{good.maker}}</dd></dl>`;
    let page = 1;
    async function list() {{
      const {{ items }} = await get(`/api/list?page=${{page}}`);
      const numbers = [1, 2, 3].map((n) => `<span ${{n === page ? "aria-current=page" : ""}}>${{n}}</span>`).join(" ");
      root.innerHTML = `<ul>${{items.map((item) => `<li><h3>${{item.name}}</h3><i>S${{item.id}}b</i> <a>View details</a></li>`).join("")}}</ul><div>${{numbers}} {pager}</div><dialog id=box></dialog>`;
      root.querySelectorAll("li a").forEach((a, n) => (a.onclick = async () => {{ const item = items[n]; {opens} }}));
      next.disabled = page === 3;
      next.onclick = () => {{ page++; {turned}; list() }};
    }}
    async function route() {{
      const [, id] = location.pathname.split("/goods/");
      if (id) root.innerHTML = facts(await get(`/api/goods/${{id}}`));
      else page = 1, list();
    }}
    (onpopstate = route)();
    </script>"""


ROUTER = "history.pushState(null, '', `/goods/${item.id}`); route()"
DRAWER = "box.show(); box.innerHTML = facts(await get(`/api/goods/${item.id}`))"
MODAL = "box.show(); setTimeout(() => (box.innerHTML = facts(goods.find((good) => good.id === item.id))), 80)"

# Two halves for each row, and only the rows and columns that are in view.
GRID = """<!doctype html><style>
  #view { width: 400px; height: 200px; overflow: auto; position: relative }
  #room { width: 1000px; height: 630px }
  [role=row], [role=row] > * { position: absolute; height: 30px; white-space: nowrap }
</style><div role=grid><div id=view><div id=room></div></div></div><button id=next>Next</button><script>
  let page = 0;
  function draw() {
    const first = Math.floor(view.scrollTop / 30), columns = [1, 2, 3, 4, 5].filter((c) => c * 200 - 200 < view.clientWidth);
    const row = (r, some, role, text) => `<div role=row aria-rowindex=${r + 1} style="top:${r * 30}px">` +
      some.map((c) => `<div role=${role} aria-colindex=${c} style="left:${c * 200 - 200}px;width:190px">${text(c)}</div>`).join("") + "</div>";
    const rows = [...Array(21).keys()].slice(Math.max(first, 1), first + 8).reverse();
    const half = (some) => rows.map((r) => row(r, some, "gridcell", (c) => `r${page * 20 + r}c${c}`)).join("");
    room.innerHTML = row(0, columns, "columnheader", (c) => "ABCDE"[c - 1] + " side") + half(columns.slice(1)) + half([1]);
  }
  view.onscroll = draw;
  new ResizeObserver(draw).observe(view);
  next.onclick = () => { next.disabled = ++page === 1; draw() };
</script>"""

# Cells with no rows around them, in a pinned and a scrolling part. Only the columns in view are drawn.
CELL_GRID = """<!doctype html><style>[role] [role] { position: absolute; width: 190px; height: 30px }</style>
<div role=grid style="display:flex;width:600px"><div id=view style="order:2;flex:1;overflow:auto;position:relative;height:200px"></div>
<div id=pinned style="width:200px;position:relative"></div></div><script>
  const column = (c, left) => [0, 1, 2, 3, 4].map((r) => `<div role=${r ? "gridcell" : "columnheader"} aria-rowindex=${r + 1} aria-colindex=${c} style="left:${left}px;top:${r * 30}px">${r ? `r${r}c${c}` : "ABCDE"[c - 1] + " side"}</div>`).join("");
  pinned.innerHTML = column(1, 0);
  new ResizeObserver(() => (view.innerHTML = "<div style=width:800px;height:1px></div>" + [2, 3, 4, 5].filter((c) => c * 200 - 400 < view.clientWidth).map((c) => column(c, c * 200 - 400)).join(""))).observe(view);
</script>"""

# A real table that keeps blank room for the columns that are out of view.
NARROW_TABLE = """<!doctype html><style>td, th { min-width: 200px; padding: 0 }</style><div id=view style="width:400px;overflow:auto"></div><script>
  new ResizeObserver(() => {
    const columns = [1, 2, 3, 4, 5].filter((c) => c * 200 - 200 < view.clientWidth);
    const row = (tag, text) => `<tr>${columns.map((c) => `<${tag}>${text(c)}`).join("")}`;
    view.innerHTML = `<div style=width:1000px><table cellspacing=0><thead>${row("th", (c) => "ABCDE"[c - 1] + " side")}<tbody>${[1, 2, 3, 4].map((r) => row("td", (c) => `r${r}c${c}`)).join("")}</table></div>`;
  }).observe(view);
</script>"""


def wordless_pager(draw):
    """A list of six pages. `draw` is the pager's HTML, from `page`, `icon(to)` and `numbers(tag, mark)`."""
    return f"""<!doctype html><ul id=list></ul><div id=bar></div><script>
    const goods = {json.dumps(GOODS)};
    function go(page) {{
      const icon = (to) => `<button onclick=go(${{to}}) ${{to < 1 || to > 6 || to === page ? "disabled" : ""}}><svg width=9 height=9></svg></button>`;
      const numbers = (tag, mark) => [1, 2, 3, 4, 5, 6].filter((n) => Math.abs(n - page) < 3).map((n) => `<${{tag}} onclick=go(${{n}}) ${{n === page ? mark : ""}}>${{n}}</${{tag}}>`).join("<!---->");
      list.innerHTML = goods.slice(page * 2 - 2, page * 2).map((good) => `<li><h3>${{good.name}}</h3><i>${{good.code}}</i>`).join("");
      bar.innerHTML = {draw};
    }}
    go(1);
    </script>"""


# A grid that ignores any change of its size, with two pages of rows that it draws as it is scrolled sideways.
FIXED_GRID = """<!doctype html><style>[role=row] { height: 30px } [role=row] > * { position: absolute; width: 190px }</style>
<div role=grid><div id=view style="width:400px;overflow:auto"><div id=room style="width:1000px;position:relative"></div></div></div>
<button id=next>Next</button><script>
  let page = 0;
  function draw() {
    const columns = [1, 2, 3, 4, 5].filter((c) => c * 200 > view.scrollLeft && c * 200 - 200 < view.scrollLeft + 400);
    const row = (role, text) => `<div role=row>${columns.map((c) => `<div role=${role} style="left:${c * 200 - 200}px">${text(c)}</div>`).join("")}</div>`;
    room.innerHTML = row("columnheader", (c) => "ABCDE"[c - 1] + " side") + [1, 2, 3, 4].map((r) => row("gridcell", (c) => `r${page * 4 + r}c${c}`)).join("");
  }
  (view.onscroll = draw)();
  next.onclick = () => { next.disabled = ++page === 1; draw() };
</script>"""

# A pinned and a scrolling half, each a table of headers and a table of rows, with no roles.
SPLIT_TABLES = """<!doctype html><style>td, th { width: 100px; padding: 0 } table { border-spacing: 0 }</style>
<div id=grid style=display:flex></div><script>
  const half = (columns) => `<div><table><tr>${columns.map((c) => `<th>${"ABCDE"[c - 1]} side`).join("")}</table>
    <table>${[1, 2, 3, 4].map((r) => `<tr>${columns.map((c) => `<td>r${r}c${c}`).join("")}`).join("")}</table></div>`;
  grid.innerHTML = half([1, 2]) + half([3, 4, 5]);
</script>"""


def plain_grid(draw, *, resizes=True):
    """A grid with no roles, of 12 rows and 5 columns, that draws only those in view.

    `draw` is the scroller's HTML, from `rows`, `columns` and `cell(r, c, top)`. Row 0 is the header.
    """
    return f"""<!doctype html><style>
      i {{ position: absolute; width: 200px; height: 30px }} td {{ width: 200px; height: 30px; padding: 0 }}
      table {{ table-layout: fixed; width: 1000px; border-spacing: 0 }}
    </style><h1>Stock</h1><div style=width:600px><div id=head style="overflow:hidden;position:relative"></div>
    <div id=view style="height:150px;overflow:auto;position:relative"></div></div><script>
      const text = (r, c) => (r ? `r${{r}}c${{c}}` : "ABCDE"[c - 1] + " side");
      const cell = (r, c, top = 0) => `<i style="left:${{c * 200 - 200}}px;top:${{top}}px;font-weight:${{r ? 400 : 700}}">${{text(r, c)}}</i>`;
      const room = (html, height) => `<div style="width:1000px;height:${{height}}px">${{html}}</div>`;
      function draw() {{
        const [left, right] = [view.scrollLeft, view.scrollLeft + {"view.clientWidth" if resizes else 600}];
        const columns = [1, 2, 3, 4, 5].filter((c) => c * 200 > left && c * 200 - 200 < right);
        const rows = [...Array(13).keys()].filter((r) => r * 30 + 30 >= view.scrollTop && r * 30 < view.scrollTop + 210);
        view.innerHTML = {draw};
        head.scrollLeft = left;
      }}
      view.onscroll = draw;
      new ResizeObserver(draw).observe(view);
    </script>"""


LOOSE_CELLS = "room(rows.flatMap((r) => columns.map((c) => cell(r, c, r * 30))).join(''), 390)"
ROWS_UNDER_A_HEADER = """(head.innerHTML = room(columns.map((c) => cell(0, c)).join(''), 30), room(rows.filter(Boolean).map(
  (r) => `<div style="position:absolute;height:30px;top:${r * 30 - 30}px">${columns.map((c) => cell(r, c)).join('')}</div>`).join(''), 360))"""
TWO_TABLES = """((line) => (head.innerHTML = `<table>${line(0)}</table>`, `<table>${[...Array(12).keys()].map((r) => line(r + 1)).join('')}</table>`))(
  (r) => `<tr><td style=width:${columns[0] * 200 - 200}px></td>${columns.map((c) => `<td>${text(r, c)}`).join('')}<td style=width:auto></td>`)"""

# A list with no scroll position of its own, which stays where it was when its page is turned.
WHEEL_LIST = """<!doctype html><div id=view style="height:150px;overflow:hidden"><ul id=list style="margin:0;position:relative"></ul></div>
<button id=next>Next</button><script>
  let page = 0, y = 0;
  function draw(by) {
    y = Math.max(0, Math.min(450, y + by));
    list.style.height = `${600 - y}px`;
    list.innerHTML = [...Array(20).keys()].slice(y / 30, y / 30 + 6).map((n) => `<li style="position:absolute;height:30px;top:${n * 30 - y}px">Row ${page * 20 + n}`).join("");
  }
  view.onwheel = (event) => draw(event.deltaY);
  view.onscroll = () => { const by = view.scrollTop; view.scrollTop = 0; if (by) draw(by) };
  next.onclick = () => { next.disabled = ++page === 1; draw(0) };
  draw(0);
</script>"""
