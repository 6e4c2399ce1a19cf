"""Which part of a camera's picture the encoder is shown."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from stepshot.touch.events import FRAME_SIDE_PX
from stepshot.touch.fixed import PROBE_FRAMES, is_fixed
from stepshot.vision.thumbnails import WHOLE, Window, middle_square, open_thumbnail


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
    return WHOLE if looks_fixed(thumbnails) else middle_square(thumbnails[0])
