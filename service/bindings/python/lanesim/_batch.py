"""Describes a batch to the library, and has it fill new arrays."""

import contextlib
import ctypes
import mmap
import os
from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _arguments
from ._decks import Decks
from ._errors import RESOURCE_EXHAUSTED, field_error
from ._interrupts import interruptibly
from ._library import (
    BATTLE_COLUMNS,
    TOTAL_COLUMNS,
    BatchStruct,
    BattlesStruct,
    Handle,
    TotalsStruct,
    library,
)
from ._results import Battles, Totals

Matchups = Iterable[Iterable[SupportsIndex]] | NDArray[np.integer[Any]]
PerMatchup = SupportsIndex | Iterable[SupportsIndex]

_MAX_COUNT = 2**32 - 1
_MAX_MATCHUPS = 2**31 - 1
# So few battles end before anybody could press Ctrl-C, and are not worth a thread.
_QUICKLY_PLAYED = 16
# NumPy asks the kernel for huge pages for an array of this many bytes or more.
_HUGE_PAGES_FROM = 4 << 20


def _new_column(dtype: str, rows: int) -> NDArray[Any]:
    size = rows * np.dtype(dtype).itemsize
    if size < _HUGE_PAGES_FROM:
        return np.empty(rows, dtype)
    # Huge pages can cost several times as much to touch first, so this maps ordinary ones.
    return np.frombuffer(mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE), dtype)


def _new_columns(types: dict[str, str], rows: int) -> dict[str, NDArray[Any]]:
    size = rows * sum(np.dtype(dtype).itemsize for dtype in types.values())
    # Linux would grant more than it has, and end the process when the rows are written.
    if size <= os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"):
        with contextlib.suppress(MemoryError, OSError):
            return {name: _new_column(dtype, rows) for name, dtype in types.items()}
    cause = f"{rows:,} rows take {size:,} bytes, and there is not enough memory; split the batch"
    raise field_error("matchups", cause, "REASON_RESPONSE_TOO_LARGE", str(rows), RESOURCE_EXHAUSTED)


class Batch:
    """The checked arguments of Game.simulate or Game.totals, and the arrays that C points to."""

    def __init__(
        self,
        decks: Decks,
        matchups: Matchups | None,
        count: PerMatchup,
        seed: PerMatchup,
        threads: SupportsIndex,
    ):
        self._decks = decks
        self._arrays: list[NDArray[Any]] = []
        self._struct = struct = BatchStruct(ctypes.sizeof(BatchStruct))
        struct.threads = _arguments.whole(threads, "threads", 0, _arguments.MAX_THREADS)
        if matchups is None:
            struct.all_pairs = 1
            self._matchups = len(decks) ** 2
        else:
            pairs = _arguments.whole_array(matchups, "matchups", "int32", -(2**31), width=2)
            self._matchups = _arguments.whole(len(pairs), "len(matchups)", 0, _MAX_MATCHUPS)
            struct.pairs, struct.matchup_count = self._hold(pairs), self._matchups

        if _arguments.is_list(count):
            # If another thread raised a count during the call, the rows would overflow.
            counts = self._per_matchup(count, "count", "uint32", 1).copy()
            struct.counts = self._hold(counts)
            self._battles = int(counts.sum(dtype=np.int64))
        else:
            struct.count = _arguments.whole(count, "count", 1, _MAX_COUNT)
            self._battles = self._matchups * struct.count
        if _arguments.is_list(seed):
            struct.seeds = self._hold(self._per_matchup(seed, "seed", "uint64", 0))
        else:
            struct.seed = _arguments.whole(seed, "seed", 0, _arguments.MAX_SEED)

    def battles(self) -> Battles:
        return Battles(self._play(BattlesStruct, BATTLE_COLUMNS, self._battles))

    def totals(self) -> Totals:
        return Totals(self._play(TotalsStruct, TOTAL_COLUMNS, self._matchups))

    def _hold(self, array: NDArray[Any]) -> int:
        """Returns the address of `array`, which then lives as long as this batch."""
        self._arrays.append(array)
        return array.ctypes.data

    def _per_matchup(self, values: object, path: str, dtype: str, least: int) -> NDArray[Any]:
        if self._struct.all_pairs:
            cause = "can be a list only beside a list of matchups"
            raise field_error(path, cause, "REASON_CONFLICTING_FIELD")
        array = _arguments.whole_array(values, path, dtype, least)
        if len(array) != self._matchups:
            cause = f"must have a number for each matchup: {self._matchups}, not {len(array)}"
            raise field_error(path, cause, "REASON_CONFLICTING_FIELD", str(len(array)))
        return array

    def _play(
        self, kind: type[ctypes.Structure], types: dict[str, str], rows: int
    ) -> dict[str, NDArray[Any]]:
        columns = _new_columns(types, rows)
        arrays = kind(ctypes.sizeof(kind), rows, *map(self._hold, columns.values()))
        outputs = (arrays, None) if kind is BattlesStruct else (None, arrays)

        def play(cancel: Handle | None) -> None:
            self._struct.cancel = cancel and cancel.pointer
            library.lanesim_simulate(self._decks._handle, self._struct, *outputs)

        if self._battles <= _QUICKLY_PLAYED:
            play(None)
        else:
            interruptibly(play)
        return columns
