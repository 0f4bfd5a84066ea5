"""What a game's methods return."""

import dataclasses
import enum
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas

_Self = TypeVar("_Self", bound="Columns")


class Outcome(enum.IntEnum):
    """The values of the column `outcome`."""

    A_WINS = 1
    B_WINS = 2
    DRAW = 3


class EndReason(enum.IntEnum):
    """The values of the column `end_reason`."""

    ELIMINATION = 1
    TIME_LIMIT = 2


class Columns(dict[str, NDArray[Any]]):
    """A dict of arrays of one length. Each is also an attribute."""

    __module__ = "lanesim"

    def __getattr__(self, name: str) -> NDArray[Any]:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"there is no column {name!r}") from None

    def copy(self: _Self) -> _Self:
        """Returns a shallow copy of the same type, which shares the arrays."""
        return type(self)(self)

    def to_pandas(self) -> "pandas.DataFrame":
        """Returns a DataFrame with names for the enums, such as "OUTCOME_A_WINS"."""
        import pandas

        columns: dict[str, Any] = dict(self)
        for column, values in (("outcome", Outcome), ("end_reason", EndReason)):
            if column in self:
                names = [f"{column.upper()}_{value.name}" for value in values]
                columns[column] = pandas.Categorical.from_codes(self[column] - 1, names)
        return pandas.DataFrame(columns)


class Battles(Columns):
    """A row for each battle, in the order of the matchups and then of the seeds."""

    __module__ = "lanesim"

    matchup: NDArray[np.int64]
    deck_a: NDArray[np.int32]
    deck_b: NDArray[np.int32]
    seed: NDArray[np.uint64]
    outcome: NDArray[np.int8]
    end_reason: NDArray[np.int8]
    duration_ms: NDArray[np.int32]
    hp_a: NDArray[np.int64]
    hp_b: NDArray[np.int64]


class Totals(Columns):
    """A row for each matchup. `seed` is that of its first battle."""

    __module__ = "lanesim"

    matchup: NDArray[np.int64]
    deck_a: NDArray[np.int32]
    deck_b: NDArray[np.int32]
    seed: NDArray[np.uint64]
    battles: NDArray[np.int64]
    wins_a: NDArray[np.int64]
    wins_b: NDArray[np.int64]
    draws: NDArray[np.int64]
    total_duration_ms: NDArray[np.int64]


@dataclasses.dataclass(frozen=True)
class Step:
    """A run at its next choice. The dicts are the messages of run_service.proto.

    Attributes:
        state: All of the run. Pass it to the next call, or store it.
        events: What happened since the last choice.
        choices: The legal choices, of which there are none once the run is over.
        snapshot: After a PvP battle, the player's deck, as a ghost for other runs.
        ghost_choice: After a PvP battle, which ghost fought, and why not the others.
    """

    state: dict[str, Any]
    events: list[dict[str, Any]]
    choices: list[dict[str, Any]]
    snapshot: dict[str, Any] | None = None
    ghost_choice: dict[str, Any] | None = None
