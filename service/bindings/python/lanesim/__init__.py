"""Plays lanesim's battles and runs inside this process. docs/python.md is the guide.

>>> game = Game(set={"units.der_freischutz.attack": 140})
>>> results = game.simulate(["one_sin / scarecrow", "big_bird"], [(0, 1)], count=1000)
>>> len(results["outcome"])
1000
"""

import pkgutil

from ._decks import Deck, Decks
from ._errors import Error
from ._game import Game
from ._library import library as _lib
from ._results import Battles, Columns, EndReason, Outcome, Step, Totals

__all__ = [
    "RULES_VERSION",
    "Battles",
    "Columns",
    "Deck",
    "Decks",
    "EndReason",
    "Error",
    "Game",
    "Outcome",
    "Step",
    "Totals",
]

__version__: str = _lib.lanesim_version().decode()
RULES_VERSION: int = _lib.lanesim_rules_version()

# A gRPC client's generated `lanesim.v1` lies in another folder called lanesim,
# which this package would otherwise hide.
#
# The library must stay loaded by the imports above, and not on first use. Debian's
# protobuf package may share its libprotobuf, and then takes the library's message
# types for the modules that are imported later. Those would not mix with earlier ones.
__path__ = pkgutil.extend_path(__path__, __name__)
