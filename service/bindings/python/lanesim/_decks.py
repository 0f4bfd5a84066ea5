"""Decks that the library has checked and set up."""

import operator
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, SupportsIndex, overload

import numpy as np

from . import _arguments
from ._catalog import Catalog
from ._interrupts import interruptibly
from ._library import SKIP_BAD_DECKS, Handle, library, message_of, text_array, text_of
from ._results import Columns

Deck = str | Mapping[str, Any]
"""A line of notation, or a Deck of battle.proto as a dict."""

# This many decks compile before anybody could press Ctrl-C.
_QUICKLY_COMPILED = 1000


class Decks(Sequence[dict[str, Any]]):
    """Decks that are set up once, for any number of batches. It never changes.

    Game.compile and Game.read_decks make one. Its items are dicts.
    """

    __module__ = "lanesim"

    def __init__(
        self, catalog: Catalog, rules: bytes | None, make: Callable[..., Any], *source: object
    ):
        self._catalog = catalog
        self._rules = rules
        self._handle = Handle(make, library.lanesim_decks_free, catalog.handle, *source, rules)
        self._count: int = library.lanesim_decks_count(self._handle)

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: SupportsIndex) -> dict[str, Any]: ...

    @overload
    def __getitem__(self, index: slice) -> list[dict[str, Any]]: ...

    def __getitem__(self, index: SupportsIndex | slice) -> dict[str, Any] | list[dict[str, Any]]:
        if isinstance(index, slice):
            return [self[each] for each in range(self._count)[index]]
        return message_of(library.lanesim_decks_json, self._handle, self._position(index))

    def line(self, index: SupportsIndex) -> str:
        """Returns a deck in the one-line notation."""
        return text_of(library.lanesim_decks_line, self._handle, self._position(index))

    def labels(self) -> Columns:
        """Returns the columns name, player, day, wins and weight, with a row for each deck.

        The weight is 1 if the deck was given none, or if every deck was given 0.
        """
        labels = message_of(library.lanesim_decks_labels, self._handle)["decks"]
        columns = [
            ("name", "", "object"),
            ("player", "", "object"),
            ("day", 0, "int32"),
            ("wins", 0, "int32"),
            ("weight", 0, "float64"),
        ]
        return Columns(
            (name, np.array([label.get(name, default) for label in labels], dtype))
            for name, default, dtype in columns
        )

    def __repr__(self) -> str:
        return f"<lanesim.Decks: {self._count} for the catalog {self._catalog.version}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return compile_decks, (self._catalog, self[:], self._rules)

    def _position(self, index: SupportsIndex) -> int:
        number = operator.index(index)
        if not -self._count <= number < self._count:
            raise IndexError(f"there is no deck {number}; there are {self._count}")
        return number % self._count


def _deck_text(deck: object, path: str) -> bytes:
    if isinstance(deck, str):
        return _arguments.text(deck, path)
    if isinstance(deck, Mapping):
        return _arguments.json_object(deck, path)
    raise _arguments.wrong_type(deck, path, "a line of notation or a dict")


def compile_decks(catalog: Catalog, decks: Iterable[Deck], rules: bytes | None) -> Decks:
    """Returns `decks` itself if it is already set up for that catalog and those rules."""
    source: tuple[object, ...]
    if isinstance(decks, Decks):
        rules = rules or decks._rules
        if decks._catalog is catalog and decks._rules == rules:
            return decks
        count, make, source = len(decks), library.lanesim_decks_recompile, (decks._handle,)
    elif _arguments.is_list(decks):
        texts = [_deck_text(deck, f"decks[{index}]") for index, deck in enumerate(decks)]
        count, make = len(texts), library.lanesim_decks_compile
        source = (text_array(texts), count)
    else:
        raise _arguments.wrong_type(decks, "decks", "a list of decks")
    if count <= _QUICKLY_COMPILED:
        return Decks(catalog, rules, make, *source)
    return interruptibly(lambda _: Decks(catalog, rules, make, *source))


def read_decks(catalog: Catalog, path: bytes, skip_bad: bool, rules: bytes | None) -> Decks:
    """Reads a file, and warns of each deck or column that was left out."""
    flags = SKIP_BAD_DECKS if skip_bad else 0
    decks = interruptibly(lambda _: Decks(catalog, rules, library.lanesim_decks_read, path, flags))
    for line in library.lanesim_decks_warnings(decks._handle).splitlines():
        # The warning names the user's line, which called Game.read_decks.
        warnings.warn(line.decode(), stacklevel=3)
    return decks
