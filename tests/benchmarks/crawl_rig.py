"""Servers and measuring for the crawl benchmark."""

import asyncio
import os
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

import psutil

NGINX = """
daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr;
events {{ worker_connections 1024; }}
http {{
    access_log off; sendfile on; tcp_nodelay on; keepalive_requests 1000000; default_type text/html;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{ listen 127.0.0.1:{port}; root {folder}; }}
}}
"""


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def measure(command, **environment):
    """Wall time, CPU time of all processes, and their peak PSS together."""
    started = time.perf_counter()
    process = psutil.Popen(map(str, command), env={**os.environ, **environment}, stderr=subprocess.PIPE)
    ended, peaks = threading.Event(), [0]
    watcher = threading.Thread(target=_watch, args=(process, ended, peaks))
    watcher.start()
    messages = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    ended.set()
    watcher.join()
    assert status == 0, messages.decode()
    return Cost(seconds, usage.ru_utime + usage.ru_stime, max(peaks) / 2**20)


def _watch(process, ended, peaks):
    while not ended.wait(0.25):
        with suppress(psutil.Error):
            peaks.append(sum(each.memory_full_info().pss for each in (process, *process.children())))


@contextmanager
def nginx(folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "nginx.conf").write_text(NGINX.format(folder=folder, port=port))
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]) as server:
        try:
            while server.poll() is None and not _listens(port):
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def slow_server(folder, delay):
    """Serves the folder until the program ends, each answer after a delay."""

    async def answer(reader, writer):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while head := await reader.readuntil(b"\r\n\r\n"):
                waiting = asyncio.create_task(asyncio.sleep(delay))
                body = (folder / head.split()[1].decode().lstrip("/")).read_bytes()
                await waiting
                writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body))

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(answer, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
