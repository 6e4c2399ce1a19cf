"""Gathers one recipe's page of the evaluation report from the lake."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from assets.paper import METHODS as PAPER_METHODS
from resources.lake import WHOLE_CORPUS
from resources.project import Project
from stepshot.evaluation.heat_map import heat_map
from stepshot.evaluation.report import Comparison, Plot, PlotRow, RecipeReport, Tile
from stepshot.evaluation.tables import METHODS
from stepshot.video.sampling import nearest_times
from stepshot.video.timeline import camera_index


def recipe_report(project: Project, recipe_id: str) -> RecipeReport:
    recipe = _Recipe(project, recipe_id)
    about = recipe.table("recipes").row(0, named=True)
    levels = {level: list(recipe.comparisons(level)) for level in ("step", "phrase")}
    comparisons = {level: items for level, items in levels.items() if items}
    plots = list(map(recipe.plot, METHODS))
    return RecipeReport(recipe_id, about["title"], about["language"], recipe.duration_s, plots, comparisons)


class _Recipe:
    def __init__(self, project: Project, recipe_id: str) -> None:
        self.lake, self.recipe_id = project.lake, recipe_id
        self.footage = project.footage(recipe_id).value
        self.recordings = self.table("recordings")
        self.clips = self.footage.clips(self.recordings)
        self.duration_s = max(1, *(clip.start_s + clip.duration_s for clip in self.clips))
        self.aspects = {clip.camera: clip.width / clip.height for clip in self.clips}
        self.suitable = self.mart("stg_references").filter(reference="OR").drop_nulls("start_s")

    def table(self, name: str) -> pl.DataFrame:
        return self.lake.read(name, self.recipe_id)

    def mart(self, name: str) -> pl.DataFrame:
        rows = pl.scan_parquet(self.lake.file(name, WHOLE_CORPUS), glob=False)
        return rows.filter(recipe_id=self.recipe_id).collect()

    def plot(self, method: str) -> Plot:
        if method in PAPER_METHODS:
            scores = self.table("paper_scores").rename({PAPER_METHODS[method][0]: "score"})
            picks = self.table("paper_alignments").filter(method=method)
        else:
            scores, picks = self.table("match_scores"), self.table("phrase_pictures")
        phrases = self.table("phrases").join(picks, ["step", "phrase"], "left", maintain_order="left")
        best = scores.group_by("step", "phrase", "time_s").agg(pl.max("score"))  # over the cameras
        matrix = best.pivot("time_s", index=["step", "phrase"], values="score").sort("step", "phrase")
        matrix = phrases["step", "phrase"].join(matrix, ["step", "phrase"], "left", maintain_order="left")
        times_s = np.array(matrix.columns[2:], float)
        in_time = np.nan_to_num(matrix[:, 2:].to_numpy())[:, times_s.argsort()]
        rows = [
            PlotRow(f"{step}.{phrase}", text, self._intervals(step, phrase), time_s)
            for step, phrase, text, time_s in phrases["step", "phrase", "text", "time_s"].rows()
        ]
        return Plot(method, heat_map(in_time, np.sort(times_s), self.duration_s), rows)

    def _intervals(self, step: int, phrase: int) -> list[tuple[float, float]]:
        """The phrase's own, or its step's if only that is labelled."""
        of_step = self.suitable.filter(step=step)
        labels = of_step.filter(phrase=phrase) if of_step["phrase"].max() else of_step
        return labels["start_s", "end_s"].unique(maintain_order=True).rows()

    def comparisons(self, level: str) -> Iterator[Comparison]:
        texts = {(step, 0): text for step, text in self.table("step_pictures")["step", "text"].rows()}
        texts |= {(step, n): text for step, n, text in self.table("phrases")["step", "phrase", "text"].rows()}
        outcomes = self.mart("pick_outcomes").filter(level=level, reference="OR")
        outcomes = outcomes.join(
            self.mart("misses"), ["method", "step", "phrase"], "left", maintain_order="left"
        )
        # Decoded together, into the cache.
        self.footage.thumbnails(self.recordings, set(outcomes["camera", "time_s"].drop_nulls().rows()))
        for (step, phrase), item in outcomes.group_by("step", "phrase", maintain_order=True):
            by_method = {row["method"]: row for row in item.to_dicts()}
            tiles = [self._labelled(step, phrase), *(self._picked(by_method[method]) for method in METHODS)]
            name = f"{step}.{phrase}" if phrase else str(step)
            yield Comparison(name, texts.get((step, phrase), f"(The recipe has no such {level}.)"), tiles)

    def _labelled(self, step: int, phrase: int) -> Tile:
        """The frame in the middle of the longest interval."""
        labels = self.suitable.filter(pl.col("camera").is_in(list(self.aspects)), step=step, phrase=phrase)
        if labels.is_empty():
            return self._tile(None, None)
        camera, start_s, end_s = max(
            labels["camera", "start_s", "end_s"].rows(), key=lambda row: row[2] - row[1]
        )
        [time_s] = nearest_times(camera_index(self.clips, camera).times_s, np.array([(start_s + end_s) / 2]))
        return self._tile(camera, float(time_s))

    def _picked(self, outcome: dict) -> Tile:
        camera, time_s = outcome["camera"], outcome["time_s"]
        if outcome["has_frame"]:
            return self._tile(camera, time_s, outcome["cause"] or "hit", outcome["hit0"])
        return self._tile(None, None) if time_s is None else self._tile(camera, time_s, "none suits", False)

    def _tile(
        self, camera: str | None, time_s: float | None, verdict: str = "", is_hit: bool | None = None
    ) -> Tile:
        if camera is None or time_s is None:
            return Tile(None, next(iter(self.aspects.values())), None, verdict, is_hit)
        thumbnail = self.footage.thumbnails(self.recordings, [(camera, time_s)]).get((camera, time_s))
        return Tile(thumbnail, self.aspects[camera], time_s, verdict, is_hit)
