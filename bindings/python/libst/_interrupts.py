"""Carries exceptions out of callbacks, and lets Ctrl-C end long calls.

Python runs its signal handlers on the main thread only, and never while that is in C code.
"""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial, wraps
from types import TracebackType
from typing import Any, ParamSpec, TypeVar

from ._native import ffi

P = ParamSpec("P")
T = TypeVar("T")


def _hears_signals() -> bool:
    return threading.current_thread() is threading.main_thread()


class Callbacks:
    """Carries an exception, such as that of Ctrl-C, across the C code that called back."""

    def __init__(self) -> None:
        self._raised: list[BaseException] = []

    def wrap(self, ctype: str, function: Callable[..., Any], on_error: int) -> Any:
        return ffi.callback(ctype, function, error=on_error, onerror=self.keep)

    def keep(self, kind: object, error: BaseException, traceback: TracebackType | None) -> None:
        self._raised.append(error.with_traceback(traceback))

    @contextmanager
    def keeping_ctrl_c(self) -> Iterator[None]:
        """Spares callbacks the first Ctrl-C, since a scan cannot go on after an exception."""

        def keep_once(*_: object) -> None:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            self._raised.append(KeyboardInterrupt())

        if not _hears_signals() or signal.getsignal(signal.SIGINT) != signal.default_int_handler:
            yield
            return
        try:
            signal.signal(signal.SIGINT, keep_once)
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    @property
    def failed(self) -> bool:
        return bool(self._raised)

    def reraise(self) -> None:
        if self._raised:
            first = self._raised[0]
            self._raised.clear()
            raise first from None


class _ThisThread(threading.local):
    """What the thread is in the middle of."""

    def __init__(self) -> None:
        self.runs: list[Callbacks] = []
        self.is_barred = False

    @contextmanager
    def barred_from_projects(self) -> Iterator[None]:
        """For a callback whose caller may be using a project, on this thread or another."""
        was_barred = self.is_barred
        try:
            self.is_barred = True
            yield
        finally:
            self.is_barred = was_barred


this_thread = _ThisThread()


def _settle(future: Future[T], work: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)


def abandonable(work: Callable[P, T]) -> Callable[P, T]:
    """For what C cannot cancel: after Ctrl-C, `work` ends unheeded on another thread.

    It must take its own locks, and keep alive what it uses. The process may exit meanwhile, so it
    must write no file of the user's.
    """

    @wraps(work)
    def wait(*arguments: P.args, **keywords: P.kwargs) -> T:
        bound = partial(work, *arguments, **keywords)
        # No thread can start while the interpreter shuts down.
        if not _hears_signals() or this_thread.is_barred or sys.is_finalizing():
            return bound()
        future: Future[T] = Future()
        threading.Thread(target=_settle, args=(future, bound), daemon=True).start()
        return future.result()

    return wait


def interruptibly(work: Callable[[threading.Event], T]) -> T:
    """Runs `work` on another thread, so that this one hears Ctrl-C and sets the event."""
    cancelled = threading.Event()
    future: Future[T] = Future()
    try:
        threading.Thread(target=_settle, args=(future, lambda: work(cancelled))).start()
        return future.result()
    finally:
        # The caller's locks must be held until the C code has returned, or can no longer start.
        while not (future.cancel() or future.done()):
            with suppress(BaseException):
                cancelled.set()
                future.exception()


def cancellation(cancelled: threading.Event) -> Any:
    return ffi.callback("bool(void *)", lambda _: cancelled.is_set())
