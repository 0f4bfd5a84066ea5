"""Loads liblanesim.so, and declares lanesim.h to ctypes, which releases the GIL in each call."""

import ctypes
import functools
import json
from collections.abc import Callable
from ctypes import POINTER, c_char_p, c_double, c_int32, c_int64, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from ._errors import Error

INTERFACE_VERSION = 1
SKIP_BAD_DECKS = 1

# The 64-bit fields of the messages that the library gives. Their JSON is a string.
WIDE_FIELDS = frozenset(
    ["absorbed", "amount", "battles", "capped", "damage_dealt", "excess"]
    + ["hp", "hp_a", "hp_b", "raw", "seed", "stopped"]
)
# The doubles of those messages. Their JSON has no point if they are whole.
DOUBLE_FIELDS = frozenset(
    ["a_wins", "b_wins", "draw", "high", "low", "mean", "probability", "std_error", "weight"]
)


class ErrorStruct(ctypes.Structure):
    _fields_ = [("code", c_int32)] + [
        (name, c_char_p) for name in ("reason", "path", "value", "message")
    ]


class BatchStruct(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("threads", c_int32),
        ("pairs", c_void_p),
        ("matchup_count", c_int32),
        ("all_pairs", c_int32),
        ("counts", c_void_p),
        ("count", c_uint32),
        ("seeds", c_void_p),
        ("seed", c_uint64),
        ("cancel", c_void_p),
    ]


# The arrays of lanesim_battles and lanesim_totals, in order, with NumPy's types.
BATTLE_COLUMNS = {
    "matchup": "int64",
    "deck_a": "int32",
    "deck_b": "int32",
    "seed": "uint64",
    "outcome": "int8",
    "end_reason": "int8",
    "duration_ms": "int32",
    "hp_a": "int64",
    "hp_b": "int64",
}
TOTAL_COLUMNS = {
    "matchup": "int64",
    "deck_a": "int32",
    "deck_b": "int32",
    "seed": "uint64",
    "battles": "int64",
    "wins_a": "int64",
    "wins_b": "int64",
    "draws": "int64",
    "total_duration_ms": "int64",
}
_COLUMNS_HEAD = [("struct_size", c_uint32), ("capacity", c_int64)]


class BattlesStruct(ctypes.Structure):
    _fields_ = [*_COLUMNS_HEAD, *((name, c_void_p) for name in BATTLE_COLUMNS)]


class TotalsStruct(ctypes.Structure):
    _fields_ = [*_COLUMNS_HEAD, *((name, c_void_p) for name in TOTAL_COLUMNS)]


_ERROR = POINTER(ErrorStruct)
_HANDLE = c_void_p
_TEXTS = POINTER(c_char_p)
_OUT = POINTER(c_void_p)

# Each function's name after "lanesim_", with its result's type and then its arguments'.
_FUNCTIONS: dict[str, list[Any]] = {
    "version": [c_char_p],
    "rules_version": [c_uint32],
    "error_free": [None, _ERROR],
    "text_free": [None, c_void_p],
    "catalog_load": [_ERROR, c_char_p, _TEXTS, c_int64, _OUT],
    "catalog_free": [None, _HANDLE],
    "catalog_version": [c_char_p, _HANDLE],
    "catalog_json": [_ERROR, _HANDLE, _OUT],
    "decks_compile": [_ERROR, _HANDLE, _TEXTS, c_int64, c_char_p, _OUT],
    "decks_read": [_ERROR, _HANDLE, c_char_p, c_uint32, c_char_p, _OUT],
    "decks_recompile": [_ERROR, _HANDLE, _HANDLE, c_char_p, _OUT],
    "decks_free": [None, _HANDLE],
    "decks_count": [c_int32, _HANDLE],
    "decks_warnings": [c_char_p, _HANDLE],
    "decks_json": [_ERROR, _HANDLE, c_int32, _OUT],
    "decks_line": [_ERROR, _HANDLE, c_int32, _OUT],
    "decks_labels": [_ERROR, _HANDLE, _OUT],
    "cancel_new": [_ERROR, _OUT],
    "cancel_request": [None, _HANDLE],
    "cancel_free": [None, _HANDLE],
    "simulate": [_ERROR, _HANDLE, *map(POINTER, (BatchStruct, BattlesStruct, TotalsStruct))],
    "odds": [_ERROR, _HANDLE, c_int32, c_int32, c_double, c_uint64, c_int32, _HANDLE, _OUT],
    "replay": [_ERROR, _HANDLE, c_int32, c_int32, c_uint64, _OUT],
    "run_start": [_ERROR, _HANDLE, c_char_p, _OUT],
    "run_list_choices": [_ERROR, _HANDLE, c_char_p, _OUT],
    "run_apply_choice": [_ERROR, _HANDLE, c_char_p, _HANDLE, _OUT],
}


def _raise_error(result: Any, _function: object, _arguments: object) -> Any:
    """Raises the error that a function returned, if it returned one."""
    if not result:
        return None
    try:
        error = result.contents
        texts = (error.message, error.reason, error.path, error.value)
        message, reason, path, value = (text.decode(errors="replace") for text in texts)
        raise Error(message, reason, path, value, error.code)
    finally:
        library.lanesim_error_free(result)


def _load() -> ctypes.CDLL:
    path = Path(__file__).absolute().with_name("liblanesim.so")
    try:
        loaded = ctypes.CDLL(str(path))
    except OSError as error:
        raise ImportError(f"lanesim cannot load its library: {error}", path=str(path)) from None
    if loaded.lanesim_interface_version() < INTERFACE_VERSION:
        raise ImportError(f"{path} is older than the package around it", path=str(path))
    for name, (result, *arguments) in _FUNCTIONS.items():
        function = getattr(loaded, "lanesim_" + name)
        function.restype, function.argtypes = result, arguments
        if result is _ERROR:
            function.errcheck = _raise_error
    return loaded


library = _load()


class Handle:
    """Owns what a function of the library gives through its last argument.

    ctypes takes a Handle wherever a function wants the pointer. A running call
    holds its arguments, so nothing is freed while the library uses it.
    """

    # Python discards a KeyboardInterrupt that is raised inside a finalizer. So __del__ is
    # no method, but a slot for a call that runs no Python code and cannot be interrupted.
    __slots__ = ("__del__", "_as_parameter_", "pointer")

    def __init__(self, make: Callable[..., Any], free: Callable[..., Any], *arguments: object):
        self.pointer = self._as_parameter_ = c_void_p()
        self.__del__ = functools.partial(free, self.pointer)
        make(*arguments, ctypes.byref(self.pointer))


def text_of(function: Callable[..., Any], *arguments: object) -> str:
    """Calls a function that gives a text."""
    text = c_void_p()
    try:
        function(*arguments, ctypes.byref(text))
        return ctypes.string_at(text).decode()
    finally:
        library.lanesim_text_free(text)


def _with_numbers(fields: dict[str, Any]) -> dict[str, Any]:
    for name in WIDE_FIELDS.intersection(fields):
        if isinstance(fields[name], str):
            fields[name] = int(fields[name])
    for name in DOUBLE_FIELDS.intersection(fields):
        fields[name] = float(fields[name])
    return fields


def message_of(function: Callable[..., Any], *arguments: object) -> dict[str, Any]:
    """Calls a function that gives JSON. Its integers become ints, and its doubles floats."""
    message: dict[str, Any] = json.loads(text_of(function, *arguments), object_hook=_with_numbers)
    return message


def text_array(texts: list[bytes]) -> "ctypes.Array[c_char_p]":
    return (c_char_p * len(texts))(*texts)
