"""Where a closer look may change a pick."""

import numpy as np

from stepshot.alignment.align import IGNORED_BELOW, Alignment

# Most actions last longer, and phones write a cheap key frame this often.
CLOSER_INTERVAL_S = 1.0


def open_frames(alignment: Alignment) -> list[int]:
    picks = zip(alignment.candidates, alignment.presence, strict=True)
    return sorted(ranked[0].frame for ranked, presence in picks if ranked and presence >= IGNORED_BELOW)


def times_around(open_s: np.ndarray, seen_s: np.ndarray, available_s: np.ndarray) -> np.ndarray:
    """The available times between each open moment and the seen frames on either side of it."""
    places = np.searchsorted(seen_s, open_s)
    gaps = np.searchsorted(seen_s, available_s)
    nearest_seen_s = np.abs(available_s - seen_s[[gaps.clip(1) - 1, gaps.clip(max=len(seen_s) - 1)]]).min(0)
    return available_s[np.isin(gaps, [places, places + 1]) & (nearest_seen_s > CLOSER_INTERVAL_S / 2)]
