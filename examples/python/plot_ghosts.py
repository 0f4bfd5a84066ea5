"""Plots how much a day's head start is worth: plot_ghosts.py GHOSTS PICTURE

GHOSTS is a ghost dump, such as `lanesim runs --ghosts-out` writes.
"""

import sys

import lanesim
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

ghosts_path, picture_path = sys.argv[1:]
game = lanesim.Game()
ghosts = game.read_decks(ghosts_path, skip_bad=True)

pairs = np.random.default_rng(seed=0).integers(len(ghosts), size=(200_000, 2))
battles = game.simulate(ghosts, pairs)

day = ghosts.labels()["day"]
won = battles.outcome == lanesim.Outcome.A_WINS
table = pd.DataFrame({"day_a": day[battles.deck_a], "day_b": day[battles.deck_b], "won": won})
rates = 100 * table.pivot_table(index="day_a", columns="day_b", values="won")

plt.pcolormesh(rates.columns, rates.index, rates, shading="nearest", cmap="RdBu", vmin=0, vmax=100)
plt.colorbar(label="Battles won (%)")
plt.title(f"{len(ghosts):,} ghosts, {len(table):,} battles")
plt.xlabel("The opponent's day")
plt.ylabel("The ghost's day")
plt.savefig(picture_path)
print(f"A ghost that is one day ahead wins {won[table.day_a == table.day_b + 1].mean():.0%}.")
