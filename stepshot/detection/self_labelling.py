"""Training boxes that nobody has to draw: the regions of touch and release, named by the encoder."""

from collections.abc import Sequence

from stepshot.detection.model import Box, Detection, area, shared_area
from stepshot.touch.events import TouchEvent
from stepshot.vision.thumbnails import pixels_of, to_thumbnail

_SAME_PLACE = 0.6  # of a thing's box


def close_up(jpeg: bytes, box: Box) -> bytes:
    """A region of a picture, as a thumbnail for the encoder."""
    return to_thumbnail(pixels_of(jpeg, box))


def things_in_view(
    events: Sequence[TouchEvent], named: Sequence[Detection | None]
) -> dict[float, list[Detection]]:
    """What stands on the counter at each key frame of one camera, given what each event's region shows.

    A detector takes whatever has no box for background, so a thing keeps its box until its place changes.
    """
    standing: list[Detection] = []
    in_view: dict[float, list[Detection]] = {}
    for event, thing in zip(events, named, strict=True):
        gone = [old for old in standing if shared_area(old.box, event.box) > _SAME_PLACE * area(old.box)]
        standing = [old for old in standing if old not in gone]
        new = [thing] if thing else []
        if event.kind == "release":
            standing += new
            in_view[event.keyframe_s] = list(standing)
        else:
            in_view.setdefault(event.keyframe_s, standing + (gone or new))
    return in_view
