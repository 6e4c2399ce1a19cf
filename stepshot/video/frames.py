"""Turns a decoded frame into the picture that a player would show."""

import struct
import threading
from dataclasses import dataclass
from fractions import Fraction

import av
import numpy as np
from av.video.reformatter import Interpolation, VideoReformatter
from PIL import Image

from stepshot.video import colour

# By default FFmpeg halves the colour resolution of its output and rounds coarsely, which the encoder sees.
SCALING = Interpolation.BILINEAR | Interpolation.FULL_CHR_H_INT | Interpolation.ACCURATE_RND
# Resizing leaves pixel aspects such as 512:513 behind. Nobody sees them, and resampling would blur.
SQUARE_ENOUGH = 0.01


@dataclass(frozen=True)
class Geometry:
    """How stored pixels are laid on the screen: stretched, then transposed, then flipped."""

    pixel_aspect: float
    transposed: bool
    flipped_across: bool
    flipped_down: bool

    @classmethod
    def of(cls, frame: av.VideoFrame, pixel_aspect: Fraction | None) -> "Geometry":
        aspect = float(pixel_aspect or 1)
        aspect = 1.0 if abs(aspect - 1) < SQUARE_ENOUGH else aspect
        matrix = frame.side_data.get("DISPLAYMATRIX")
        # The matrix takes (x, y) to (ax + cy, bx + dy).
        a, b, _, c, d = struct.unpack_from("5i", bytes(matrix)) if matrix else (1, 0, 0, 0, 1)
        return cls(aspect, True, c < 0, b < 0) if abs(b) > abs(a) else cls(aspect, False, a < 0, d < 0)

    def shown_size(self, frame: av.VideoFrame) -> tuple[int, int]:
        """Pixels are made square by stretching, never by squeezing, so that no detail is lost."""
        width = round(frame.width * max(self.pixel_aspect, 1))
        height = round(frame.height / min(self.pixel_aspect, 1))
        return (height, width) if self.transposed else (width, height)

    def upright(self, rgb: np.ndarray) -> np.ndarray:
        rgb = rgb.swapaxes(0, 1) if self.transposed else rgb
        return np.ascontiguousarray(
            rgb[:: -1 if self.flipped_down else 1, :: -1 if self.flipped_across else 1]
        )


@dataclass(frozen=True)
class DecodedFrame:
    time_s: float
    stored: av.VideoFrame
    geometry: Geometry

    def picture(self) -> Image.Image:
        # estdif redraws the bottom field from the top one, so it needs no neighbouring frames.
        frame = _deinterlaced(self.stored, "estdif", "mode=frame:parity=tff")
        return Image.fromarray(self._render(frame, *self.geometry.shown_size(self.stored)))

    def pixels(self, width: int, height: int) -> np.ndarray:
        return self._render(_deinterlaced(self.stored, "field", "top"), width, height)

    def _render(self, frame: av.VideoFrame, width: int, height: int) -> np.ndarray:
        if self.geometry.transposed:
            width, height = height, width
        needs_mapping = colour.needs_mapping(frame.color_trc, frame.color_primaries)
        rgb = _scalers.reformatter.reformat(
            frame,
            width,
            height,
            # Planar, as FFmpeg 8 garbles the colours of rgb48 when it keeps the height.
            "gbrp16le" if needs_mapping else "rgb24",
            src_colorspace=colour.assumed_matrix(self.stored),
            interpolation=SCALING,
            threads=1,
        ).to_ndarray()
        if needs_mapping:
            rgb = colour.to_srgb(rgb, frame.color_trc, frame.color_primaries)
        return self.geometry.upright(rgb)


class _Scalers(threading.local):
    """Setting a scaler up costs more than using it, and two threads cannot share one."""

    def __init__(self) -> None:
        self.reformatter = VideoReformatter()


_scalers = _Scalers()


def _deinterlaced(frame: av.VideoFrame, filter_name: str, arguments: str) -> av.VideoFrame:
    if not frame.interlaced_frame:
        return frame
    graph = av.filter.Graph()
    source = graph.add_buffer(
        width=frame.width, height=frame.height, format=frame.format, time_base=Fraction(1)
    )
    graph.link_nodes(source, graph.add(filter_name, arguments), graph.add("buffersink")).configure()
    graph.vpush(frame)
    graph.vpush(None)
    return graph.vpull()
