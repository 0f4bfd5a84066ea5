"""Checks Python's values on their way to C, where ctypes and NumPy would wrap or cut them."""

import json
import numbers
import operator
import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._errors import Error, field_error

FilePath = str | os.PathLike[str]

MAX_SEED = 2**64 - 1
MAX_THREADS = 1024
_COARSEST_PRECISION = 0.5


def _shown(value: object) -> str:
    # Python refuses to print an int of thousands of digits.
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    return reprlib.repr(value)


def wrong_type(value: object, path: str, wanted: str) -> Error:
    return field_error(path, f"expected {wanted}, not {_shown(value)}", value=_shown(value))


def whole(value: object, path: str, least: int, most: int) -> int:
    """Returns an integer of any type as an int. It refuses floats and bools."""
    if isinstance(value, bool | np.bool_) or not isinstance(value, SupportsIndex):
        raise wrong_type(value, path, "an integer")
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(value, path, "an integer") from None
    if not least <= number <= most:
        cause = f"must be {least} to {most}, not {_shown(number)}"
        raise field_error(path, cause, "REASON_NUMBER_OUT_OF_RANGE", _shown(number))
    return number


def precision(value: object, path: str) -> float:
    """Returns the precision of odds as a float. It refuses 0, which C takes for the default."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(value, path, "a number")
    if value <= 0 or not value <= _COARSEST_PRECISION:
        cause = f"must be above 0 and at most {_COARSEST_PRECISION}, not {_shown(value)}"
        raise field_error(path, cause, "REASON_NUMBER_OUT_OF_RANGE", _shown(value))
    return float(value)


def is_list(value: object) -> bool:
    """Returns whether `value` holds items, as a list, an array or a generator does."""
    return (
        isinstance(value, Iterable)
        and not isinstance(value, str | bytes | Mapping)
        and getattr(value, "ndim", 1) > 0
    )


def _as_array(values: Any) -> NDArray[Any]:
    """Returns a list, an array or a column of pandas as an array, and rounds no integer."""
    if hasattr(getattr(values, "dtype", None), "numpy_dtype"):
        # This is one of pandas's nullable types, of which NumPy would make objects or floats.
        return np.asarray(
            values.to_numpy(object if values.isna().any() else values.dtype.numpy_dtype)
        )
    array = np.asarray(values)
    if array.dtype.kind in "iu" or hasattr(values, "__array__"):
        return array
    # NumPy also makes floats of a list that has both small and very large integers.
    return np.asarray(values, dtype=object)


def _checked(
    array: NDArray[Any], dtype: str, least: int, path: str, suffix: str = ""
) -> NDArray[Any]:
    """Converts `array` to `dtype`. An error puts an item's indexes between `path` and `suffix`."""
    most = int(np.iinfo(dtype).max)

    def check(place: tuple[Any, ...]) -> int:
        indexes = "".join(f"[{index}]" for index in place)
        return whole(array[place], path + indexes + suffix, least, most)

    if array.dtype.kind not in "iu":
        checked = [check(place) for place in np.ndindex(array.shape)]
        return np.array(checked, dtype).reshape(array.shape)
    limits = np.iinfo(array.dtype)
    if limits.min < least:
        check(np.unravel_index(array.argmin(), array.shape))
    if limits.max > most:
        check(np.unravel_index(array.argmax(), array.shape))
    return np.require(array, dtype, ["C", "A"])


def whole_array(
    values: Any, path: str, dtype: str, least: int, width: int | None = None
) -> NDArray[Any]:
    """Returns a list of integers, or of rows of `width` integers, as an array for C."""
    row = () if width is None else (width,)
    wanted = "a list of integers" if width is None else f"a list with {width} integers in each row"
    if not is_list(values):
        raise wrong_type(values, path, wanted)
    if width and hasattr(values, "iloc") and values.shape[1:] == row and len(values) > 0:
        # Each column of a DataFrame has its own type, and their common type may be a float.
        columns = [_as_array(values.iloc[:, index]) for index in range(width)]
        return np.column_stack(
            [_checked(each, dtype, least, path, f"[{index}]") for index, each in enumerate(columns)]
        )
    if not hasattr(values, "__array__") and not isinstance(values, Sequence):
        values = list(values)
    try:
        array = _as_array(values)
    except ValueError:
        raise wrong_type(values, path, wanted) from None
    if len(array) == 0:
        return np.empty((0, *row), dtype)
    if array.shape[1:] != row:
        raise wrong_type(values, path, wanted)
    return _checked(array, dtype, least, path)


def _without_nul(encoded: bytes, path: str) -> bytes:
    if b"\0" in encoded:
        raise field_error(path, "has a NUL character")
    return encoded


def text(value: object, path: str) -> bytes:
    if not isinstance(value, str):
        raise wrong_type(value, path, "a str")
    try:
        return _without_nul(value.encode(), path)
    except UnicodeEncodeError:
        raise field_error(path, "is not valid Unicode") from None


def file_path(value: FilePath, path: str) -> bytes:
    try:
        return _without_nul(os.fsencode(value), path)
    except (TypeError, UnicodeEncodeError):
        raise wrong_type(value, path, "a path") from None


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.integer | np.bool_ | np.float32):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{_shown(value)} cannot be written as JSON")


def json_object(value: object, path: str) -> bytes:
    """Returns a dict as JSON. It may hold NumPy's numbers."""
    if not isinstance(value, Mapping):
        raise wrong_type(value, path, "a dict")
    try:
        return json.dumps(value, allow_nan=False, default=_plain).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise field_error(path, str(error)) from None
