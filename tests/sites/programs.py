"""Real database servers on loopback ports of their own, and LibreOffice.

A test that needs a missing program is skipped; with PAGEPLUCK_REQUIRE_PROGRAMS set, it fails.
"""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

PASSWORD = "p@ss/w#rd é"


def need(program, driver=None):
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    found = shutil.which(program, path=os.pathsep.join(folders))
    if not found or (driver and not find_spec(driver)):
        give_up = pytest.fail if os.environ.get("PAGEPLUCK_REQUIRE_PROGRAMS") else pytest.skip
        give_up(f"{driver if found else program} is not installed")
    return found


@contextmanager
def closed_port():
    """A port that is held, and on which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@contextmanager
def _place():
    if os.name != "posix":
        pytest.skip("The servers are started with options and signals that Windows lacks.")
    with closed_port() as port:
        pass
    with tempfile.TemporaryDirectory(prefix="pagepluck-db-") as folder:
        yield Path(folder), port


@contextmanager
def _serving(command, folder, connect, stop=None, user=None):
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(
            [str(part) for part in command], stdout=log, stderr=log, cwd=folder, user=user
        )
    try:
        deadline = time.monotonic() + 60
        while True:
            try:
                client = connect()
                break
            except Exception:
                is_starting = server.poll() is None and time.monotonic() < deadline
                assert is_starting, (folder / "log").read_text()[-900:]
                time.sleep(0.1)
        with client:
            yield client
    finally:
        server.send_signal(stop) if stop else server.kill()
        server.wait()


@contextmanager
def postgresql():
    """Gives an address without its password, and the driver's own connection. So do the others."""
    initdb, postgres = need("initdb", "psycopg"), need("postgres")
    import psycopg

    with _place() as (folder, port):
        user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        (folder / "password").write_text(PASSWORD, encoding="utf-8")
        if user:
            shutil.chown(folder, user)
        options = ["--username=anna", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8"]
        command = [initdb, "-D", "data", *options, "--no-locale", "--no-sync"]
        subprocess.run(command, cwd=folder, user=user, check=True, capture_output=True)
        command = [postgres, "-D", "data", "-p", port, "-h", "127.0.0.1", "-k", "", "-F"]
        address = f"postgresql://anna@127.0.0.1:{port}/postgres"

        def connect():
            return psycopg.connect(address, password=PASSWORD, autocommit=True)

        with _serving(command, folder, connect, signal.SIGQUIT, user) as client:
            yield address, client


@contextmanager
def mysql():
    install, mariadbd = need("mariadb-install-db", "pymysql"), need("mariadbd")
    import pymysql

    with _place() as (folder, port):
        options = [
            "--no-defaults",
            f"--datadir={folder}/data",
            "--innodb-log-file-size=8M",
            "--skip-name-resolve",
        ]
        options += ["--user=root"] if os.geteuid() == 0 else []
        subprocess.run([install, *options, "--skip-test-db"], check=True, capture_output=True)
        (folder / "start.sql").write_text(
            "CREATE DATABASE shop;\nSET NAMES utf8mb4;\n"
            f"GRANT ALL ON shop.* TO anna@'127.0.0.1' IDENTIFIED BY '{PASSWORD}';\n",
            encoding="utf-8",
        )
        command = [
            mariadbd,
            *options,
            f"--port={port}",
            "--bind-address=127.0.0.1",
            f"--socket={folder}/socket",
        ]

        def connect():
            login = {
                "user": "anna",
                "password": PASSWORD.encode(),
                "database": "shop",
                "sql_mode": "ANSI_QUOTES",
            }
            return pymysql.connect(host="127.0.0.1", port=port, autocommit=True, **login)

        with _serving([*command, f"--init-file={folder}/start.sql"], folder, connect) as client:
            yield f"mysql://anna@127.0.0.1:{port}/shop", client


@contextmanager
def mongodb():
    mongod = need("mongod", "pymongo")
    import pymongo

    with _place() as (folder, port):
        command = [mongod, f"--dbpath={folder}", f"--port={port}", "--bind_ip=127.0.0.1", "--nounixsocket"]
        address = f"mongodb://anna@127.0.0.1:{port}/shop"

        def connect():
            with pymongo.MongoClient("127.0.0.1", port, serverSelectionTimeoutMS=1000) as first:
                first.admin.command("createUser", "anna", pwd=PASSWORD, roles=["readWriteAnyDatabase"])
            return pymongo.MongoClient(address, password=PASSWORD, authSource="admin")

        with _serving([*command, "--auth"], folder, connect) as client:
            yield address, client


@contextmanager
def redis():
    server = need("redis-server", "redis")
    from redis import Redis

    with _place() as (folder, port):
        command = [server, "--port", port, "--bind", "127.0.0.1", "--save", "", "--requirepass", PASSWORD]

        def connect():
            client = Redis("127.0.0.1", port, password=PASSWORD, decode_responses=True)
            client.ping()
            return client

        with _serving(command, folder, connect) as client:
            yield f"redis://127.0.0.1:{port}/0", client


def libreoffice_convert(path, kind, folder):
    """Open a file in LibreOffice and save it as another kind."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [need("soffice"), profile, "--headless", "--convert-to", kind, "--outdir", folder, path]
    subprocess.run(command, check=True, capture_output=True)
