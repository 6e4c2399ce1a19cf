"""The pictures that a player is shown."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

import numpy as np

from stepshot.memorability.game.record import Game
from stepshot.memorability.game.sequence import TARGETS, pictures_needed
from stepshot.vision.encoder import DIMENSIONS

# How alike two pictures may be: the first limit that leaves enough for a whole game, or else the last.
# Frames that are closer than that often show one moment twice, and the second would pass for a repeat.
COSINE_LIMITS = (0.84, 0.86, 0.88, 0.9)
WHOLE_GAME = pictures_needed(TARGETS)


def shuffled_place(name: str) -> bytes:
    """Sorts names into an order that looks random, and that adding other names does not disturb."""
    return sha256(name.encode(errors="backslashreplace")).digest()


def collection(vectors: Mapping[str, np.ndarray], games: Sequence[Game], player: str) -> list[str]:
    """Pictures for one game, no two alike, with those that should be its targets first.

    A score needs many players, so the targets are those of other players' games. Someone who plays again
    gets pictures that they have not seen, for as long as there are any.
    """
    own = [game for game in games if game.player.casefold() == player.casefold()]
    seen = {showing.picture for game in own for showing in game.showings[: game.shown]}
    tested = {trial.picture for game in own for trial in game.trials}
    wanted = {trial.picture for game in games for trial in game.trials}

    def priority(name: str) -> tuple:
        return name in tested, name in seen, name not in wanted, shuffled_place(name)

    names = sorted(vectors, key=priority)
    for limit in COSINE_LIMITS:
        if len(chosen := _distinct(names, vectors, limit)) == WHOLE_GAME:
            break
    return chosen


def _distinct(names: list[str], vectors: Mapping[str, np.ndarray], limit: float) -> list[str]:
    chosen: list[str] = []
    kept = np.zeros((WHOLE_GAME, DIMENSIONS), np.float32)
    for name in names:
        if len(chosen) < WHOLE_GAME and (kept @ vectors[name]).max() < limit:
            kept[len(chosen)] = vectors[name]
            chosen.append(name)
    return chosen
