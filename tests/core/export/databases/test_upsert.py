"""Every kind of database, each read back with its own driver."""

import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from uuid import uuid4

import pytest
from hypothesis import given, settings, strategies as st

from pagepluck.core import Column, Level, Recipe, run
from pagepluck.core.errors import OutputError
from pagepluck.core.export.databases import database_url as addresses
from pagepluck.core.export.exporter import check_output, save
from pagepluck.core.export.table_types import RowOrigin
from pagepluck.core.recipe.output_settings import Output
from sites import programs
from sites.catalogue import QUICK
from sites.server import Reply, Site
from sites.tables import ANY_TEXT, table_of

SQL = ["sqlite", "postgresql", "mysql"]
SERVERS = ["postgresql", "mysql", "mongodb", "redis"]
BOOKS = {"Title": "text", "Price": "number"}


def on(kinds):
    return pytest.mark.parametrize("database", kinds, indirect=True)


class Database:
    def __init__(self, kind, address, client):
        self.kind, self.address, self.client = kind, address, client
        self.output = address if kind == "sqlite" else addresses.with_password(address, programs.PASSWORD)

    def save(self, name, columns, rows, **options):
        return save(table_of(columns, rows), self.output, Output(table=name, **options))

    def sql(self, statement):
        cursor = self.client.cursor()
        cursor.execute(statement)
        return cursor

    def rows(self, name):
        if self.kind == "redis":
            return [self.client.hgetall(key) for key in self.client.lrange(name, 0, -1)]
        if self.kind == "mongodb":
            rows = list(self.client.shop[name].find({}, {"_id": False}))
        else:
            cursor = self.sql(f'SELECT * FROM "{name}"')
            rows = [dict(zip([c[0] for c in cursor.description], row, strict=True)) for row in cursor]
        return [{key: value for key, value in row.items() if value is not None} for row in rows]

    def books(self, name):
        return sorted((row.get("Title", ""), float(str(row.get("Price", 0)))) for row in self.rows(name))


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    @contextmanager
    def sqlite():
        signs = "#%20" if sys.platform == "win32" else "?#%20"
        path = tmp_path_factory.mktemp("sqlite") / f"rows {signs}.sqlite"
        with closing(sqlite3.connect(path, isolation_level=None)) as client:
            yield str(path), client

    with ExitStack() as servers:
        yield cache(lambda kind: Database(kind, *servers.enter_context(getattr(programs, kind, sqlite)())))


@pytest.fixture(params=["sqlite", *SERVERS])
def database(request, started):
    return started(request.param)


@pytest.fixture
def name():
    return f"t{uuid4().hex}"


def test_values_are_typed_and_exact(database, name):
    columns = {"Code": "text", "Price": "number", "Day": "date", "At": "date"}
    database.save(name, columns, [("00123", "£1,234.56", "23/04/2026", "2026-04-23 10:30")])
    (row,) = database.rows(name)
    moment = datetime(2026, 4, 23, 10, 30)
    if database.kind == "mongodb":
        row["Price"] = row["Price"].to_decimal()
    expected = {
        "sqlite": [1234.56, "2026-04-23", str(moment)],
        "redis": ["1234.56", "2026-04-23", str(moment)],
        "mongodb": [Decimal("1234.56"), datetime(2026, 4, 23), moment],
    }.get(database.kind, [Decimal("1234.56"), date(2026, 4, 23), moment])
    assert [row[column] for column in columns] == ["00123", *expected]


def test_saving_again_adds_only_what_is_new(database, name):
    rows = [("Same", "1.50"), ("Same", "1.50"), ("same", "1.50"), (None, None), ("Other", "2")]
    database.save(name, BOOKS, rows[:1])
    database.save(name, BOOKS, rows)
    saved = database.save(name, BOOKS, rows)
    assert database.books(name) == [("", 0), ("Other", 2), ("Same", 1.5), ("Same", 1.5), ("same", 1.5)]
    assert saved.notes == ("Rows that the database already had: 5.",)


def test_an_interrupted_export_is_finished_without_repeats(database, name):
    rows = [(f"Book {number % 900}", None) for number in range(2500)]
    table = table_of({"Title": "text", "Note": "text"}, rows)

    def stop(done):
        if done >= 2000:
            raise KeyboardInterrupt

    database.save(name, table.columns, rows[:10])
    with pytest.raises(KeyboardInterrupt):
        save(table, database.output, Output(table=name), stop)
    database.save(name, table.columns, rows)
    assert sorted(row["Title"] for row in database.rows(name)) == sorted(title for title, _ in rows)


def test_rows_are_updated_by_key(database, name):
    database.save(name, BOOKS, [("A", "1"), ("a", "2"), ("Gone", "3"), ("C", "4"), (None, "8")])
    rows = [("A", "1.25"), ("a", "2"), ("New", "5"), ("New", "6"), ("C", None), (None, "8"), (None, "9")]
    for _ in range(2):
        saved = database.save(name, BOOKS, rows, key=("Title",))
    assert database.books(name) == [
        ("", 8),
        ("", 9),
        ("A", 1.25),
        ("C", 0),
        ("Gone", 3),
        ("New", 5),
        ("a", 2),
    ]
    assert "Rows left out because an earlier row has the same key: 1." in saved.notes
    assert "Other rows, which were in the table before and stay: 1." in saved.notes


def save_details(database, name, rows, **options):
    """A list's title and price, and a detail page's code. A code of `...` is on a page that was not read."""
    origins = [
        RowOrigin(f"http://a/{code}", 1, 1e9 + 60 * (code is not ...), (2,) if code is ... else ())
        for *_, code in rows
    ]
    table = table_of(
        {**BOOKS, "Code": "text"},
        [tuple(None if cell is ... else cell for cell in row) for row in rows],
        origins=lambda: iter(origins),
        complete=not any(origin.unread for origin in origins),
        level_starts=(2,),
    )
    save(table, database.output, Output(table=name, **options))
    return sorted((row["Title"], row.get("Code", "")) for row in database.rows(name))


def test_an_unread_cell_keeps_its_stored_value_but_an_empty_one_does_not(database, name):
    save_details(database, name, [("A", "1", "a"), ("B", "2", "b")], key=("Title",))
    stored = save_details(database, name, [("A", "5", ...), ("B", "2", None)], key=("Title",))
    assert (stored, database.books(name)) == ([("A", "a"), ("B", "")], [("A", 5), ("B", 2)])


@pytest.mark.parametrize("options", [{}, {"key": ("Code",)}, {"extra": ("address", "time")}], ids=str)
def test_a_resumed_run_completes_its_partial_rows(database, name, options):
    whole = [("A", "1.50", "a"), ("Twin", "Sold out", "b"), ("Twin", "Sold out", "c"), ("D", None, "d")]
    for read in (1, 2, 2, 4, 1):
        rows = [*whole[:read], *((title, price, ...) for title, price, _ in whole[read:])]
        assert len(stored := save_details(database, name, rows, **options)) == 4
    assert stored == sorted((title, code) for title, _, code in whole)


@on(["sqlite"])
@pytest.mark.parametrize("key", [(), ("Title",)])
def test_a_run_whose_detail_pages_fail_and_are_retried_stores_each_row_once(database, name, key):
    pages = {"/": "".join(f"<li><a href=/{title}>{title}</a>" for title in "abc")}
    pages |= {f"/{title}": f"<h1>About {title}</h1>" for title in "abc"}
    whole = [{"Title": title, "About": f"About {title}"} for title in "abc"]
    with Site(pages) as site:
        below = Level(link="./a", columns=(Column("About", "//h1"),))
        recipe = Recipe(start=(site.url(),), rows="//li", columns=(Column("Title", "./a"),), follow=below)
        recipe = recipe.but(fetch=QUICK, output=Output(table=name, key=key))
        for broken, resume in (("/b", False), ("", True), ("/c", False)):
            site.routes = pages | {broken: Reply("", 404)}
            run(recipe, database.output, resume=resume)
    assert database.rows(name) == whole


def test_a_key_of_two_columns_may_be_long_or_partly_empty(database, name):
    columns, long = {"Shop": "text", **BOOKS}, "".join(uuid4().hex for _ in range(200))
    for price in ("1", "2"):
        database.save(name, columns, [(long, "A", price), (None, "A", price + "0")], key=("Shop", "Title"))
    assert database.books(name) == [("A", 2), ("A", 20)]


@on(["sqlite", "postgresql"])
def test_a_key_of_two_columns_has_one_index_over_both(database, name):
    """With an index for each, an update may go through all the rows of a shop."""
    for price in "12":
        database.save(name, {"Shop": "text", **BOOKS}, [("S", "A", price)], key=("Title", "Shop"))
    query = {
        "sqlite": f"SELECT sql FROM sqlite_master WHERE type = 'index' AND tbl_name = '{name}'",
        "postgresql": f"SELECT indexdef FROM pg_indexes WHERE tablename = '{name}'",
    }
    [(index,)] = database.sql(query[database.kind])
    assert '"Title"' in index and '"Shop"' in index


def test_a_value_that_is_no_number_is_kept(database, name):
    rows = [("A", "Sold out"), ("B", "1" * 40 + ".5"), ("C", "007"), ("D", "3")]
    for _ in range(2):
        database.save(name, BOOKS, rows)
    found = [str(row.get("Price", row.get("Price (text)"))) for row in database.rows(name)]
    assert found[:3] == ["Sold out", "1" * 40 + ".5", "007"]
    assert len(found) == 4
    database.save(name, BOOKS, [("A", "4")], key=("Title",))
    assert not any("Sold out" in row.values() for row in database.rows(name))


def test_a_later_value_with_more_decimals_is_not_rounded(database, name):
    database.save(name, BOOKS, [("A", "1.5")])
    database.save(name, BOOKS, [("B", "0.123456789")])
    assert "0.123456789" in map(str, database.rows(name)[1].values())


def test_any_column_name_works(database):
    names = ["select", 'a"b`c', "Price", "price", "100% (net)", "%(x)s", ":x ?", "a.b", "$set", "_id", "xmin"]
    names += [
        "价格" * 40,
        "价格" * 41,
        "😀",
        "🙂",
        "end ",
        "x\0y",
        "__[POSTCOMPILE_a]",
        "a); DROP TABLE t; --",
    ]
    table = f"odd name-{uuid4().hex[:6]}"
    database.save(table, {"select": "text"}, [("first",)])
    for value in "abb":
        row = ("first", "key", *(f"{value}{place}" for place in range(2, len(names))))
        database.save(table, dict.fromkeys(names, "text"), [row], key=("select",))
    assert [sorted(found.values()) for found in database.rows(table)] == [sorted(row)]


def test_any_text_comes_back(database):
    @settings(max_examples=8)
    @given(st.lists(ANY_TEXT, min_size=10, max_size=30))
    def round_trip(texts):
        name = f"t{uuid4().hex}"
        for _ in range(2):
            database.save(name, {"Text": "text"}, [(text,) for text in texts])
        if database.kind == "postgresql":
            texts = [text.replace("\0", "\ufffd") for text in texts]
        assert [row["Text"] for row in database.rows(name)] == texts

    round_trip()


def test_half_a_character_is_replaced(database, name):
    database.save(name, BOOKS, [("a\ud800b", "1")])
    assert database.books(name) == [("a\ufffdb", 1)]


@on(SQL)
def test_a_table_made_by_hand_keeps_its_rows_and_columns(database, name):
    database.sql(f'CREATE TABLE "{name}" (title VARCHAR(20), price DECIMAL(8,2), stock INTEGER, mine TEXT)')
    database.sql(f"""INSERT INTO "{name}" VALUES ('A', 1, 1, 'note'), ('Z', 9, 9, 'old')""")
    columns = {**BOOKS, "Stock": "text", "Author": "text"}
    for _ in range(2):
        database.save(name, columns, [("A", "2.50", "7", "Ann"), ("B", "3", "8", "Bo")], key=("Title",))
    assert sorted(database.rows(name), key=lambda row: row["title"]) == [
        {"title": "A", "price": 2.5, "stock": 7, "mine": "note", "Author": "Ann"},
        {"title": "B", "price": 3, "stock": 8, "Author": "Bo"},
        {"title": "Z", "price": 9, "stock": 9, "mine": "old"},
    ]


@on(["postgresql", "mysql"])
def test_a_value_that_the_table_refuses_is_an_error_and_changes_nothing(database, name):
    database.sql(f'CREATE TABLE "{name}" ("Title" VARCHAR(3), "Price" INTEGER)')
    with pytest.raises(OutputError, match="too long"):
        database.save(name, BOOKS, [("A", "1"), ("Too long", "2")])
    assert database.rows(name) == []


@on(SERVERS)
def test_a_wrong_password_is_named_and_never_shown(database):
    with pytest.raises(OutputError, match="Check the user name, the password") as raised:
        check_output(addresses.with_password(database.address, "hunter2"))
    assert "hunter2" not in str(raised.value)


@on(SERVERS)
def test_the_password_can_come_from_a_secret_and_the_table_from_the_address(database, name, monkeypatch):
    site, secret = addresses.parse_database_address(database.address).secret
    variable = f"PAGEPLUCK_SECRET_{secret.strip().upper().replace(' ', '_')}"
    monkeypatch.setenv(variable, programs.PASSWORD)
    monkeypatch.setenv(f"{variable}_SITE", site.removeprefix("https://"))
    check_output(database.address)
    saved = save(table_of(BOOKS, [("A", "1")]), f"{database.address}?table={name}")
    assert (saved.rows, database.books(name)) == (1, [("A", 1)])


@on(SERVERS)
def test_a_password_may_be_typed_without_escapes(database, name):
    scheme, rest = database.address.split("://")
    user, _, place = rest.rpartition("@")
    saved = save(
        table_of(BOOKS, [("A", "1")]), f"{scheme}://{user}:{programs.PASSWORD}@{place}", Output(table=name)
    )
    assert (saved.target, database.books(name)) == (database.address, [("A", 1)])


@on(SERVERS)
def test_a_server_that_is_not_running_is_named(database, monkeypatch):
    if database.kind == "mongodb":  # Its driver tries again until the time is up.
        monkeypatch.setattr("pagepluck.core.export.databases.mongo.CONNECT_SECONDS", 1)
    with programs.closed_port() as port, pytest.raises(OutputError, match="server is running"):
        check_output(f"{database.kind}://anna:secret@127.0.0.1:{port}/0")


@on(["postgresql", "mysql", "redis"])
def test_an_unknown_option_is_named(database):
    with pytest.raises(OutputError, match="nonsense"):
        check_output(f"{database.output}?nonsense=1")


@on(["redis"])
def test_another_programs_redis_key_is_left_alone(database, name):
    database.client.set(name, "mine")
    with pytest.raises(OutputError, match="another table"):
        database.save(name, BOOKS, [("A", "1")])
    assert database.client.get(name) == "mine"


def test_a_missing_driver_is_named_with_its_install_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "pymongo", None)
    with pytest.raises(OutputError, match=r'pymongo.*pip install "\.\[mongodb\]"'):
        check_output("mongodb://127.0.0.1/shop")


@pytest.mark.parametrize(
    ("output", "words"),
    [("ftp://127.0.0.1/x", "postgresql://"), ("mysql://anna:secret@127.0.0.1:port/x", "Write it like")],
)
def test_a_bad_address_is_explained(output, words):
    with pytest.raises(OutputError, match=words):
        check_output(output)


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    path = tmp_path / "notes.sqlite"
    path.write_text("My notes, which are not a database.")
    with pytest.raises(OutputError, match="not a database"):
        check_output(path)
    assert path.read_text().startswith("My notes")


def test_no_rows_make_no_sqlite_file(tmp_path):
    check_output(tmp_path / "a.sqlite")
    assert save(table_of(BOOKS, []), tmp_path / "a.sqlite").rows == 0
    assert list(tmp_path.iterdir()) == []
