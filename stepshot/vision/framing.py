"""Which part of a camera's picture the encoder is shown."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from stepshot.touch.events import FRAME_SIDE_PX
from stepshot.touch.fixed import PROBE_FRAMES, is_fixed
from stepshot.vision.thumbnails import WHOLE, Window, open_thumbnail


def looks_fixed(thumbnails: Sequence[bytes]) -> bool:
    places = np.unique(np.linspace(0, len(thumbnails) - 1, PROBE_FRAMES).round().astype(int))
    images = [open_thumbnail(thumbnails[place]) for place in places]
    for image in images:
        image.thumbnail((FRAME_SIDE_PX, FRAME_SIDE_PX), Image.Resampling.BOX, reducing_gap=None)
    return is_fixed(map(np.asarray, images))


def window_of(thumbnails: Sequence[bytes]) -> Window:
    """A camera that moves is being pointed at the work, so only its middle square is read.

    In front of a fixed camera the work may be anywhere.
    """
    if looks_fixed(thumbnails):
        return WHOLE
    width, height = open_thumbnail(thumbnails[0]).size
    across, down = (round((1 - min(width, height) / side) / 2, 3) for side in (width, height))
    return across, down, 1 - across, 1 - down
