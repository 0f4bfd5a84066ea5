"""The exception that the package raises."""

INVALID_ARGUMENT = 3
RESOURCE_EXHAUSTED = 8


class Error(Exception):
    """Input that lanesim refuses, or work that it cannot finish.

    Attributes:
        message: The place and the cause, for a person. It is also `str(error)`.
        reason: A name from error.proto to branch on, such as "REASON_UNKNOWN_ID".
        path: The faulty field, such as "decks[7].back[0].unit". It may be empty.
        value: What that field holds, as text. It may be empty.
        code: gRPC's status code.
    """

    __module__ = "lanesim"

    def __init__(
        self,
        message: str,
        reason: str = "REASON_UNSPECIFIED",
        path: str = "",
        value: str = "",
        code: int = INVALID_ARGUMENT,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.reason = reason
        self.path = path
        self.value = value
        self.code = code


def field_error(
    path: str,
    cause: str,
    reason: str = "REASON_MALFORMED_REQUEST",
    value: str = "",
    code: int = INVALID_ARGUMENT,
) -> Error:
    """Returns an error that is worded as the library's are."""
    return Error(f"{path}: {cause}", reason, path, value, code)


def renamed(error: Error, names: dict[str, str]) -> Error:
    """Returns `error`, with the start of its path replaced if that is a key of `names`."""
    for old, new in names.items():
        if error.path.startswith(old):
            message, path = (text.replace(old, new, 1) for text in (error.message, error.path))
            return Error(message, error.reason, path, error.value, error.code)
    return error
