"""The package's entry point."""

from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

from . import _arguments
from ._arguments import MAX_SEED, MAX_THREADS, FilePath, whole
from ._batch import Batch, Matchups, PerMatchup
from ._catalog import Catalog
from ._decks import Deck, Decks, compile_decks, read_decks
from ._errors import Error, renamed
from ._interrupts import interruptibly
from ._library import library, message_of
from ._results import Battles, Step, Totals

Message = Mapping[str, Any]
Changes = Mapping[str, SupportsIndex | str] | Iterable[str]

_OPERATORS = ("=", "+=", "-=", "*=", "/=")


def _change(key: object, value: object, path: str) -> bytes:
    if not isinstance(value, str):
        value = str(whole(value, path, -(2**63), 2**63 - 1))
    equals = b"" if value.startswith(_OPERATORS) else b"="
    return _arguments.text(key, path) + equals + _arguments.text(value, path)


def _changes(changes: Changes) -> list[bytes]:
    if isinstance(changes, Mapping):
        return [_change(*item, f"set[{index}]") for index, item in enumerate(changes.items())]
    if not _arguments.is_list(changes):
        raise _arguments.wrong_type(changes, "set", "a dict, or a list of KEY=VALUE")
    return [_arguments.text(change, f"set[{index}]") for index, change in enumerate(changes)]


def _rules_json(rules: Message | None) -> bytes | None:
    return None if rules is None else _arguments.json_object(rules, "rules")


def _request(**fields: object) -> bytes:
    return _arguments.json_object(fields, "request")


class Game:
    """A catalog, and all that can be played with it.

    A game never changes, so threads may share one. Bad input raises lanesim.Error.
    Wherever a method takes `rules`, they are a Rules of battle.proto as a dict, such as
    {"time_limit_ms": 30000}. `threads` is 0 for one on each core of the CPU quota, and
    never affects a result.

    Args:
        catalog: The path of tables, a workbook, text or JSON. None is the built-in catalog.
        set: Numbers to change, as {"units.boss.hp": 9000, "units.*.attack": "+=10%"}
            or as ["units.*.hp+=10%"].
    """

    __module__ = "lanesim"

    def __init__(self, catalog: FilePath | None = None, *, set: Changes = ()) -> None:
        path = None if catalog is None else _arguments.file_path(catalog, "catalog")
        self._catalog = Catalog(path, _changes(set))

    def __repr__(self) -> str:
        return f"<lanesim.Game: the catalog {self.catalog_version}>"

    @property
    def catalog_version(self) -> str:
        """The digest of all in the catalog that affects battles."""
        return self._catalog.version

    def catalog(self) -> dict[str, Any]:
        """Returns the game's content, as a Catalog of catalog.proto."""
        return message_of(library.lanesim_catalog_json, self._catalog.handle)

    def compile(self, decks: Iterable[Deck], *, rules: Message | None = None) -> Decks:
        """Checks decks and sets them up, so that many batches need not do it again.

        Decks that another game compiled are set up for this one. They keep their rules,
        unless `rules` is given.
        """
        return compile_decks(self._catalog, decks, _rules_json(rules))

    def read_decks(
        self, path: FilePath, *, skip_bad: bool = False, rules: Message | None = None
    ) -> Decks:
        """Reads and compiles any file of decks that the command line reads.

        With `skip_bad`, an illegal deck is left out with a warning, and is no error.
        """
        return read_decks(
            self._catalog, _arguments.file_path(path, "path"), skip_bad, _rules_json(rules)
        )

    def simulate(
        self,
        decks: Iterable[Deck],
        matchups: Matchups | None = None,
        *,
        count: PerMatchup = 1,
        seed: PerMatchup = 0,
        rules: Message | None = None,
        threads: SupportsIndex = 0,
    ) -> Battles:
        """Plays a batch, and returns a row for each battle.

        Args:
            decks: Lines of notation, dicts, or compiled Decks.
            matchups: Pairs of indexes into `decks`, as a list or an array of shape (n, 2).
                None means every ordered pair, each deck against itself too.
            count: The battles of each matchup, or a list with a number for each.
            seed: The first battle's seed, from which the batch counts up. Or a list with
                the first seed of each matchup.
        """
        return Batch(self.compile(decks, rules=rules), matchups, count, seed, threads).battles()

    def totals(
        self,
        decks: Iterable[Deck],
        matchups: Matchups | None = None,
        *,
        count: PerMatchup = 1,
        seed: PerMatchup = 0,
        rules: Message | None = None,
        threads: SupportsIndex = 0,
    ) -> Totals:
        """Plays the same batch as `simulate`, and returns only a row for each matchup."""
        return Batch(self.compile(decks, rules=rules), matchups, count, seed, threads).totals()

    def odds(
        self,
        deck_a: Deck,
        deck_b: Deck,
        *,
        precision: float = 0.01,
        seed: SupportsIndex = 0,
        rules: Message | None = None,
        threads: SupportsIndex = 0,
    ) -> dict[str, Any]:
        """Returns an OddsResponse of odds.proto: exact, or sampled to within `precision`.

        `precision` is above 0 and at most 0.5. The default is one percentage point.
        """
        arguments = (
            self._pair(deck_a, deck_b, rules)._handle,
            0,
            1,
            _arguments.precision(precision, "precision"),
            whole(seed, "seed", 0, MAX_SEED),
            whole(threads, "threads", 0, MAX_THREADS),
        )
        return interruptibly(lambda cancel: message_of(library.lanesim_odds, *arguments, cancel))

    def replay(
        self, deck_a: Deck, deck_b: Deck, *, seed: SupportsIndex = 0, rules: Message | None = None
    ) -> dict[str, Any]:
        """Plays one battle, and returns its Replay of replay.proto."""
        pair = self._pair(deck_a, deck_b, rules)._handle
        return message_of(library.lanesim_replay, pair, 0, 1, whole(seed, "seed", 0, MAX_SEED))

    def start_run(self, seed: SupportsIndex, *, terms: Message | None = None) -> Step:
        """Starts a run, and plays it up to its first choice. `terms` is a RunTerms."""
        request = _request(seed=whole(seed, "seed", 0, MAX_SEED), terms=terms)
        return Step(**message_of(library.lanesim_run_start, self._catalog.handle, request))

    def list_choices(
        self, state: Message, *, adopt_current_catalog: bool = False
    ) -> list[dict[str, Any]]:
        """Checks a stored run, and returns its legal choices."""
        request = _request(state=state, adopt_current_catalog=adopt_current_catalog)
        response = message_of(library.lanesim_run_list_choices, self._catalog.handle, request)
        return list(response["choices"])

    def apply_choice(
        self,
        state: Message,
        choice: Message,
        *,
        ghosts: Iterable[Deck] = (),
        adopt_current_catalog: bool = False,
    ) -> Step:
        """Applies a choice, and plays the run up to the next. `state` is left as it is.

        Args:
            ghosts: The decks, each with its `day`, from which a PvP battle picks its opponent.
                Compiled Decks are the quickest. Without a fitting one, a stand-in fights.
                A line of notation has no day, so it fits none.
            adopt_current_catalog: Moves a run that began under another catalog to this one.
        """
        if not _arguments.is_list(ghosts):
            raise _arguments.wrong_type(ghosts, "ghosts", "a list of decks")
        compiled = ghosts._handle if isinstance(ghosts, Decks) else None
        request = _request(
            state=state,
            choice=choice,
            ghosts=[] if compiled else [self._ghost(*each) for each in enumerate(ghosts)],
            adopt_current_catalog=adopt_current_catalog,
        )
        return Step(
            **message_of(library.lanesim_run_apply_choice, self._catalog.handle, request, compiled)
        )

    def _ghost(self, index: int, ghost: Deck) -> Message:
        try:
            return self.compile([ghost])[0] if isinstance(ghost, str) else ghost
        except Error as error:
            raise renamed(error, {"decks[0]": f"ghosts[{index}]"}) from None

    def _pair(self, deck_a: Deck, deck_b: Deck, rules: Message | None) -> Decks:
        try:
            return self.compile([deck_a, deck_b], rules=rules)
        except Error as error:
            raise renamed(error, {"decks[0]": "deck_a", "decks[1]": "deck_b"}) from None
