"""Brings HDR and wide-gamut video into sRGB. The curves are those of ITU-R BT.2100."""

from functools import cache

import av
import numpy as np
from av.video.reformatter import ColorPrimaries, Colorspace, ColorTrc

UNSPECIFIED_MATRIX = 2
# Where HDR puts a white plate (ITU-R BT.2408); anything brighter is a highlight.
REFERENCE_WHITE_NITS = 203
HLG_PEAK_NITS = 1000
HLG_SYSTEM_GAMMA = 1.2
# Light up to this share of white is kept as it is; the rest of the range is left for the highlights.
KNEE = 0.6
# Bounds the floating-point copies of a large picture, and keeps them in the processor's cache.
STRIP_PIXELS = 1 << 15
LEVELS = 1 << 16

BT2020_LUMINANCE = np.array([0.2627, 0.6780, 0.0593], np.float32)
TO_SRGB_PRIMARIES: dict[int, list[list[float]]] = {
    ColorPrimaries.BT2020: [
        [1.6605, -0.5876, -0.0728],
        [-0.1246, 1.1329, -0.0083],
        [-0.0182, -0.1006, 1.1187],
    ],
    ColorPrimaries.SMPTE432: [[1.2249, -0.2249, 0.0], [-0.0421, 1.0421, 0.0], [-0.0196, -0.0786, 1.0983]],
}
HDR_TRANSFERS = (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)


def assumed_matrix(frame: av.VideoFrame) -> Colorspace | None:
    """The YUV matrix for a frame that names none, where it is not FFmpeg's default of BT.601."""
    if frame.colorspace != UNSPECIFIED_MATRIX:
        return None
    if frame.color_trc in HDR_TRANSFERS or frame.color_primaries == ColorPrimaries.BT2020:
        return Colorspace.BT2020
    is_high_definition = frame.width >= 1280 or frame.height > 576  # The rule that players use.
    return Colorspace.ITU709 if is_high_definition else None


def needs_mapping(transfer: int, primaries: int) -> bool:
    return transfer in HDR_TRANSFERS or primaries in TO_SRGB_PRIMARIES


def to_srgb(rgb16: np.ndarray, transfer: int, primaries: int) -> np.ndarray:
    """8-bit sRGB from 16-bit RGB in the video's own transfer curve and primaries."""
    if transfer in HDR_TRANSFERS and primaries == ColorPrimaries.UNSPECIFIED:
        primaries = ColorPrimaries.BT2020
    matrix = np.array(TO_SRGB_PRIMARIES.get(primaries, np.eye(3)), np.float32)
    srgb = np.empty(rgb16.shape, np.uint8)
    rows = max(1, STRIP_PIXELS // rgb16.shape[1])
    for top in range(0, len(rgb16), rows):
        strip = rgb16[top : top + rows]
        light = matrix @ _displayed_light(strip.reshape(-1, 3).T, transfer)
        if transfer in HDR_TRANSFERS:
            light = _roll_off(light)
        levels = (light.clip(0, 1) * (LEVELS - 1) + 0.5).astype(np.uint16)
        srgb[top : top + rows] = _srgb_codes().take(levels.T).reshape(strip.shape)
    return srgb


def _displayed_light(channels: np.ndarray, transfer: int) -> np.ndarray:
    """Linear light with white at 1, from codes of shape (3, pixels)."""
    light = _linear_levels(transfer).take(channels)
    if transfer == ColorTrc.ARIB_STD_B67:  # HLG holds the scene's light, to which a screen adds contrast.
        light *= HLG_PEAK_NITS / REFERENCE_WHITE_NITS * (BT2020_LUMINANCE @ light) ** (HLG_SYSTEM_GAMMA - 1)
    return light


def _roll_off(light: np.ndarray) -> np.ndarray:
    """Compresses highlights smoothly towards 1, scaling a pixel's channels alike so that its hue stays."""
    brightest = np.maximum(light.max(axis=0), KNEE)
    excess = (brightest - KNEE) / (1 - KNEE)
    return light * ((KNEE + (1 - KNEE) * excess / (1 + excess)) / brightest)


@cache
def _linear_levels(transfer: int) -> np.ndarray:
    code = np.linspace(0, 1, LEVELS)
    if transfer == ColorTrc.SMPTE2084:
        root = code ** (1 / 78.84375)
        nits = 10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (
            1 / 0.1593017578125
        )
        light = nits / REFERENCE_WHITE_NITS
    elif transfer == ColorTrc.ARIB_STD_B67:
        light = np.where(
            code <= 0.5, code**2 / 3, (np.exp((code - 0.55991073) / 0.17883277) + 0.28466892) / 12
        )
    else:
        light = np.where(code <= 0.04045, code / 12.92, ((code + 0.055) / 1.055) ** 2.4)
    return light.astype(np.float32)


@cache
def _srgb_codes() -> np.ndarray:
    light = np.linspace(0, 1, LEVELS)
    code = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return np.round(code * 255).astype(np.uint8)
