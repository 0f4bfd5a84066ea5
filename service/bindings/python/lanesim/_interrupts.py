"""Lets Ctrl-C stop a long call of the library."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from ._library import Handle, library

T = TypeVar("T")

# A signal that another thread received does not wake a waiting thread.
_SECONDS_BETWEEN_LOOKS = 0.05
# A batch stops well within this. Reading decks cannot be cancelled, and is left to end.
_SECONDS_TO_STOP = 0.25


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

    def work() -> None:
        try:
            outcome.set_result(call(cancel))
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=work, name="lanesim")
    try:
        try:
            thread.start()
        except RuntimeError:
            # No thread can start, as when the interpreter is exiting.
            work()
        while not wait([outcome], _SECONDS_BETWEEN_LOOKS).done:
            pass
    finally:
        library.lanesim_cancel_request(cancel)
        if thread.is_alive():
            thread.join(_SECONDS_TO_STOP)
    return outcome.result()
