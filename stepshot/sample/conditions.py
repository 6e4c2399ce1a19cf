"""What spoils a real picture: sensor noise, changing light and the cook's own shadow."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from stepshot.sample.film import FRAMES_PER_S, HEIGHT, WIDTH

_NOISE_FIELDS = 7  # reused in random order, since fresh noise would cost more than the drawing
_DOWN, _ACROSS = np.mgrid[-1:1:27j, -1:1:48j]  # Light is smooth, so it is worked out on a coarse grid.


@dataclass(frozen=True)
class Conditions:
    """All but `noise` are shares of the brightness."""

    noise: float = 0  # the sensor's standard deviation, in levels of 255
    light_drift: float = 0  # daylight that wanders in strength, warmth and direction
    lamp: float = 0  # a lamp that is switched off and on
    shadow: float = 0  # the cook's shadow, which moves, stays a while and moves again


CLEAN = Conditions()
ROUGH = Conditions(noise=5, light_drift=0.12, lamp=0.2, shadow=0.25)


def spoil(
    frames: Iterable[np.ndarray], conditions: Conditions, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    import cv2

    grains = (
        (rng.standard_normal((_NOISE_FIELDS, HEIGHT, WIDTH, 3)) * conditions.noise).round().astype(np.int16)
    )
    periods_s, phases = rng.uniform(12, 40, 6), rng.uniform(0, 7, 6)
    for index, frame in enumerate(frames):
        waves = np.sin(2 * np.pi * index / FRAMES_PER_S / periods_s + phases)
        gain = cv2.resize(_light(waves, conditions).astype(np.float32), (WIDTH, HEIGHT))
        lit = cv2.multiply(frame, gain, dtype=cv2.CV_16S)
        yield cv2.add(lit, grains[rng.integers(_NOISE_FIELDS)], dtype=cv2.CV_8U)


def _light(waves: np.ndarray, conditions: Conditions) -> np.ndarray:
    level, warmth, across, down = conditions.light_drift * waves[:4] * (1, 0.3, 0.4, 0.3)
    lamp = 1 - conditions.lamp * (waves[4] > 0.5)
    cook_at = np.clip(2 * waves[5], -0.7, 0.7)
    shade = conditions.shadow * np.exp(-((((_ACROSS - cook_at) / 0.35) ** 2 + (_DOWN - 0.8) ** 2) ** 2))
    brightness = (1 + level + across * _ACROSS + down * _DOWN) * lamp * (1 - shade)
    return brightness[..., None] * (1 + warmth, 1, 1 - warmth)
