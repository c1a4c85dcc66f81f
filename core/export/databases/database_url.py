"""A database's address: its kind, its table and its password, which is a secret."""

from importlib.util import find_spec
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from pagepluck.core.errors import OutputError
from pagepluck.core.export.file_or_database import scheme_of, split_password
from pagepluck.core.i18n import tr
from pagepluck.core.secrets import find_secret, store_secret


class DatabaseKind(NamedTuple):
    """A supported database server, with its URL schemes, driver and default port."""

    title: str
    schemes: tuple[str, ...]
    """The first is also the name of the extra that installs the driver."""
    driver: str
    port: int
    module: str
    """The module of this package that has its `connect`."""


POSTGRESQL = DatabaseKind("PostgreSQL", ("postgresql", "postgres"), "psycopg", 5432, "sql")
MYSQL = DatabaseKind(tr("MySQL or MariaDB"), ("mysql", "mariadb"), "pymysql", 3306, "sql")
MONGODB = DatabaseKind("MongoDB", ("mongodb", "mongodb+srv"), "pymongo", 27017, "mongo")
REDIS = DatabaseKind("Redis", ("redis", "rediss"), "redis", 6379, "redis_list")
DATABASE_KINDS = (POSTGRESQL, MYSQL, MONGODB, REDIS)
CONNECT_SECONDS = 8
ANSWER_SECONDS = 300


class DatabaseAddress(NamedTuple):
    """The parts of a database's URL, without its password."""

    kind: DatabaseKind
    url: str
    """For the driver: without the password and the table."""
    host: str
    port: int | None
    user: str
    database: str
    table: str | None

    @property
    def secret(self) -> tuple[str, str]:
        """The site and name of its password. No recipe can ask for a name with a space in it."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"https://{host}:{self.port or self.kind.port}", f"{self.kind.schemes[0]} {self.user}"


def parse_database_address(output: str) -> DatabaseAddress:
    scheme, public = scheme_of(output) or "", split_password(output)[0]
    kind = next(
        (kind for kind in DATABASE_KINDS if {scheme, scheme.partition("+")[0]} & set(kind.schemes)), None
    )
    if kind is None:
        known = ", ".join(f"{kind.schemes[0]}://" for kind in DATABASE_KINDS)
        raise OutputError(
            tr("Rows cannot be saved to {}:// addresses. Give a file's name, or one of {}.").format(
                scheme, known
            )
        )
    try:
        parts = urlsplit(public)
        first = urlsplit(f"//{parts.netloc.partition(',')[0]}")
        host, port = first.hostname or "localhost", first.port
    except ValueError:
        raise OutputError(
            tr("The database's address cannot be read. Write it like {}://user@host:{}/database.").format(
                scheme, kind.port
            )
        ) from None
    options = dict(parse_qsl(parts.query))
    table = options.pop("table", None)
    url = f"{scheme}://{parts.netloc}{parts.path or '/'}{'?' if options else ''}{urlencode(options)}"
    return DatabaseAddress(
        kind, url, host, port, unquote(first.username or ""), unquote(parts.path[1:]), table
    )


def format_database_address(kind: DatabaseKind, host: str, port: int, user: str, database: str) -> str:
    host = f"[{host}]" if host.count(":") > 1 and not host.startswith("[") else host
    login = f"{quote(user, safe='')}@" if user else ""
    return f"{kind.schemes[0]}://{login}{host}:{port}/{quote(database, safe='')}"


def with_password(output: str, password: str) -> str:
    scheme, _, rest = output.partition("://")
    user, _, place = rest.rpartition("@")
    return f"{scheme}://{user}:{quote(password, safe='')}@{place}" if password else output


def password_for(output: str) -> str | None:
    """Return the password in the address, or else the one stored for its server and user."""
    written = split_password(output)[1]
    return unquote(written) if written else find_secret(*parse_database_address(output).secret)


def store_password(output: str, password: str) -> bool:
    """Store a database's password. False if there is no keyring: then it lasts until the program ends."""
    return store_secret(*parse_database_address(output).secret, password)


def require_driver(kind: DatabaseKind) -> None:
    if find_spec(kind.driver) is None:
        raise OutputError(
            tr(
                "Saving to {} needs the driver {}, which is not installed. "
                'In the source folder, run: pip install ".[{}]"'
            ).format(kind.title, kind.driver, kind.schemes[0])
        )
