"""Scene importance."""

import polars as pl

from assets.lineage.node import Rows, asset
from assets.tables.paper import SCENE_DIFFS
from resources.appearance import CachedAppearance
from stepshot.paper.scenes import importances, scene_changes


@asset(SCENE_DIFFS, group="paper")
def scene_diffs(paper_keyframes: pl.DataFrame, appearance: CachedAppearance) -> Rows:
    def of_camera(frames: pl.DataFrame) -> pl.DataFrame:
        changes = scene_changes(appearance.frames(frames["thumbnail"].to_list()))
        return frames.with_columns(change=pl.Series(changes).fill_nan(None), importance=importances(changes))

    return pl.concat(map(of_camera, paper_keyframes.partition_by("camera"))).sort("time_s", "camera")
