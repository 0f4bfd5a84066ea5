"""A loaded catalog, which a game and its decks share."""

import os
from typing import Any

from ._errors import field_error
from ._library import Handle, library, text_array

_FAILED_PRECONDITION = 9


class Catalog:
    """A pickle holds the path and the changes, and loads them again."""

    def __init__(self, path: bytes | None, changes: list[bytes], version: str | None = None):
        self.handle = Handle(
            library.lanesim_catalog_load,
            library.lanesim_catalog_free,
            path,
            text_array(changes),
            len(changes),
        )
        self.version: str = library.lanesim_catalog_version(self.handle).decode()
        if version not in (None, self.version):
            cause = f"was {version} when it was pickled, and is now {self.version}"
            raise field_error(
                "catalog", cause, "REASON_CATALOG_NOT_HELD", code=_FAILED_PRECONDITION
            )
        self._path = path and os.path.abspath(path)
        self._changes = changes

    def __reduce__(self) -> tuple[Any, ...]:
        return Catalog, (self._path, self._changes, self.version)
