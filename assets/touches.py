"""The paper's key frames: touch and release under a fixed camera, and the first pass under a moving one."""

import polars as pl

from assets import previews
from assets.lineage.node import Rows, asset
from assets.tables.paper import PAPER_KEYFRAMES, TOUCH_EVENTS
from resources.footage import Footage
from resources.settings import SamplingSettings
from resources.touches import camera_events
from stepshot.touch.cameras import merge_cameras
from stepshot.vision.framing import looks_fixed
from stepshot.vision.repeats import among_seen


@asset(TOUCH_EVENTS, group="paper")
def touch_events(keyframes: pl.DataFrame, recordings: pl.DataFrame, footage: Footage) -> Rows:
    events = {
        camera: camera_events(footage, recordings, camera)
        for (camera,), frames in keyframes.group_by("camera", maintain_order=True)
        if looks_fixed(frames["thumbnail"].to_list())
    }
    return [
        vars(view.event) | {"moment": number, "camera": view.camera}
        for number, moment in enumerate(merge_cameras(events), 1)
        for view in moment.views
    ]


@asset(PAPER_KEYFRAMES, group="paper", drawing=previews.thumbnail_sheet)
def paper_keyframes(
    touch_events: pl.DataFrame,
    keyframes: pl.DataFrame,
    recordings: pl.DataFrame,
    footage: Footage,
    sampling: SamplingSettings,
) -> Rows:
    kinds = {
        (camera, at_s): kind for camera, at_s, kind in touch_events["camera", "keyframe_s", "kind"].rows()
    }
    rows = keyframes.join(touch_events, "camera", "anti").with_columns(source=pl.lit("sampling")).to_dicts()
    for (camera, time_s), thumbnail in footage.thumbnails(recordings, kinds).items():
        first_pass = keyframes.filter(camera=camera)
        frame = first_pass.row(0, named=True) | {"time_s": time_s, "source": kinds[camera, time_s]}
        seen = dict(first_pass["time_s", "thumbnail"].rows())
        shown = among_seen({time_s: thumbnail}, seen)[time_s] if sampling.skip_repeats else thumbnail
        rows.append(frame | {"thumbnail": shown})
    return sorted(rows, key=lambda row: (row["time_s"], row["camera"]))
