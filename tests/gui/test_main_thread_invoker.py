import threading

from PySide6.QtCore import QObject
from shiboken6 import delete

from pagepluck.gui.main_thread_invoker import MainThreadInvoker


def test_a_call_from_another_thread_runs_on_the_gui_thread(qtbot):
    owner, threads = QObject(), []
    courier = MainThreadInvoker(owner)
    threading.Thread(target=courier.send, args=(lambda: threads.append(threading.current_thread()),)).start()
    qtbot.waitUntil(lambda: bool(threads), timeout=30_000)
    assert threads == [threading.main_thread()]


def send_until(stop, courier, call):
    while not stop.is_set():
        courier.send(call)


def test_calls_are_dropped_when_the_owner_is_destroyed_in_the_midst_of_them(qapp):
    calls = []
    for _ in range(100):
        owner, stop = QObject(), threading.Event()
        sender = threading.Thread(
            target=send_until, args=(stop, MainThreadInvoker(owner), lambda: calls.append(1))
        )
        sender.start()
        delete(owner)
        stop.set()
        sender.join()
    qapp.processEvents()
    assert calls == []
