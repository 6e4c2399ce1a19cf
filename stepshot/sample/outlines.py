"""The outlines that things are built from, as points in the square from -1 to 1, y downwards."""

import numpy as np

_ANGLE = np.linspace(0, 2 * np.pi, 145)
_ALONG = np.linspace(-1, 1, 145)
_COS, _SIN = np.cos(_ANGLE), np.sin(_ANGLE)


def _polar(radius: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return radius * _COS, radius * _SIN


def _squarish(power: float) -> np.ndarray:
    return (abs(_COS) ** power + abs(_SIN) ** power) ** (-1 / power)


def outline(shape: str, rng: np.random.Generator) -> np.ndarray:
    """An (n, 2) array. The irregular shapes come out differently each time."""
    wobble = np.sum([rng.normal(0, 1 / k) * np.cos(k * _ANGLE + rng.uniform(0, 7)) for k in range(2, 9)], 0)
    shapes = {
        "disc": lambda: (_COS, _SIN),
        "blob": lambda: _polar(1 + 0.04 * wobble),
        "lump": lambda: _polar(_squarish(3.5) * (0.95 + 0.13 * wobble)),
        "cloud": lambda: _polar(0.88 + 0.06 * wobble + 0.14 * abs(np.sin(5 * _ANGLE))),
        "box": lambda: _polar(_squarish(16)),
        "pill": lambda: _polar(_squarish(3.2)),
        "star": lambda: _polar(1 - 0.8 * abs(np.sin(2.5 * _ANGLE)) ** 0.6),
        "egg": lambda: (_COS, _SIN * (1 - 0.16 * _COS)),
        "cone": lambda: (_COS, np.sign(_SIN) * abs(_SIN) ** 0.4 * (0.7 - 0.5 * _COS)),
        "pear": lambda: (_COS, _SIN * (0.92 - 0.24 * np.tanh(4 * _COS - 0.8))),
        "leaf": lambda: (_COS, _SIN * abs(_SIN) ** 0.7 * (1 - 0.25 * _COS)),
        "triangle": lambda: (_COS + 0.17 * np.sin(2 * _ANGLE), _SIN + 0.17 * np.cos(2 * _ANGLE)),
        "halfmoon": lambda: (_COS, np.where(_SIN < 0, 1.6 * _SIN, 0.25 * _SIN) + 0.6),
        "loaf": lambda: _polar(_squarish(7) * (1 - 0.1 * np.exp(-(((_SIN + 0.35) * 9) ** 2)))),
        # Open curves, to be drawn as lines.
        "arc": lambda: (np.sin(1.5 * _ALONG), 1 - 2 * np.cos(1.5 * _ALONG)),
        "wave": lambda: (_ALONG, np.sin(14 * _ALONG)),
        "strand": lambda: (_ALONG, 2 * _ALONG**2 - 1 + 0.5 * wobble * _ALONG),
    }
    return np.stack(shapes[shape](), axis=1)
