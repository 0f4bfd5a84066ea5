"""Lets Ctrl-C stop a long call of the library."""

import _thread
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from ._library import Handle, library

T = TypeVar("T")

# A signal that another thread received does not wake a waiting thread.
_SECONDS_BETWEEN_LOOKS = 0.05
# A batch stops well within this. Reading decks cannot be cancelled, and is left to end.
_SECONDS_TO_STOP = 0.25


def _work(
    call: Callable[[Handle], T], cancel: Handle, outcome: Future[T], running: _thread.LockType
) -> None:
    try:
        outcome.set_result(call(cancel))
    except BaseException as error:
        outcome.set_exception(error)
        # The error's traceback holds this frame. If the frame held the error in turn, the
        # call's arrays would stay until a garbage collection.
        del outcome
    finally:
        running.release()


def interruptibly(call: Callable[[Handle], T]) -> T:
    """Returns `call(cancel)`. If a signal's handler raises, it requests the cancel first.

    Python runs handlers only on the main thread, and only outside C. So the main thread
    waits while another makes the call. That thread holds all that `call` refers to, so
    no array is freed under the library, however often the wait is interrupted.
    """
    cancel = Handle(library.lanesim_cancel_new, library.lanesim_cancel_free)
    if threading.current_thread() is not threading.main_thread():
        return call(cancel)
    outcome: Future[T] = Future()
    # This uses a bare thread and lock. Thread, Event and Future wait in Python code, where a
    # KeyboardInterrupt can be swallowed, or can leave a lock held so that the exit hangs.
    running = _thread.allocate_lock()
    running.acquire()
    try:
        try:
            _thread.start_new_thread(_work, (call, cancel, outcome, running))
        except RuntimeError:
            # No thread can start, as when the interpreter is exiting.
            return call(cancel)
        while not running.acquire(timeout=_SECONDS_BETWEEN_LOOKS):
            pass
    except BaseException:
        library.lanesim_cancel_request(cancel)
        if not outcome.done():
            running.acquire(timeout=_SECONDS_TO_STOP)
        raise
    try:
        return outcome.result()
    finally:
        # This avoids the same cycle as in _work.
        del outcome
