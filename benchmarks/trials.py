"""Runs the product's own assets on a case, in memory."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import polars as pl

from assets.catalog import page_graph
from assets.evidence import plan_of, weigh, with_second_look
from assets.rows import to_rows
from benchmarks.cases import Case, Target
from resources.corpus import FolderCorpus
from resources.project import Project
from stepshot.alignment.align import Alignment, align
from stepshot.alignment.scores import Scores
from stepshot.alignment.tuning import DEFAULT, Tuning

GRAPH = page_graph()


@dataclass(frozen=True)
class Pick:
    target: Target
    time_s: float | None
    confidence: float

    def hits(self, slack_s: float) -> bool:
        time_s = self.time_s
        return time_s is not None and any(
            start - slack_s <= time_s <= end + slack_s for start, end in self.target.spans
        )


class Tables(dict[str, pl.DataFrame]):
    """Computes a table when it is first asked for."""

    def __init__(self, project: Project, video: str, **known: pl.DataFrame) -> None:
        super().__init__(known)
        self.project, self.video = project, video

    def __missing__(self, name: str) -> pl.DataFrame:
        node = GRAPH[name]
        given = [
            self[each] if each in node.upstream else self.project.given(each, self.video).value
            for each in node.parameters
        ]
        self[name] = node.table.conform(node.compute(*given))
        return self[name]


@cache
def video_tables(data: Path, video: str) -> Tables:
    tables = Tables(Project(FolderCorpus(data / "kitchen12" / "en")), video)
    tables["frame_embeddings"]
    return tables


class Trial:
    def __init__(self, data: Path, case: Case, **known: pl.DataFrame) -> None:
        """`known` stands in for tables, to see what they are worth."""
        seen = video_tables(data, case.video)
        recipes = GRAPH["recipes"].table.conform(to_rows([case.recipe]))
        self.case, self.tables = case, Tables(seen.project, case.video, **seen | known, recipes=recipes)
        self.plan = plan_of(self.tables["cooking_programs"])

    def weigh(self, tuning: Tuning) -> tuple[pl.Series, Scores]:
        frames = pl.concat([self.tables["frame_embeddings"], self.tables["closer_frames"]])
        frames, scores = weigh(
            self.tables["queries"], frames, self.tables.project.given("encoder", "").value, tuning
        )
        return frames["time_s"], with_second_look(frames, scores, self.tables["second_looks"], tuning)

    @cached_property
    def default(self) -> tuple[pl.Series, Scores, Alignment]:
        times_s, scores = self.weigh(DEFAULT)
        return times_s, scores, align(scores, times_s.to_numpy(), self.plan)

    def picks(self, tuning: Tuning = DEFAULT) -> list[Pick]:
        """For each target the surest of its phrases' pictures, as `step_pictures` chooses."""
        if tuning == DEFAULT:
            times_s, _, found = self.default
        else:
            times_s, scores = self.weigh(tuning)
            found = align(scores, times_s.to_numpy(), self.plan, tuning)
        is_shown = found.presence >= self.tables.project.settings.matching.min_presence
        picks = []
        for target, phrases in self.phrases_of_targets():
            shown = [found.candidates[phrase][0] for phrase in phrases if is_shown[phrase]]
            best = max(shown, key=lambda candidate: candidate.confidence, default=None)
            picks.append(
                Pick(target, times_s[best.frame], best.confidence) if best else Pick(target, None, 0)
            )
        return picks

    def phrases_of_targets(self) -> list[tuple[Target, list[int]]]:
        phrases = list(enumerate(self.tables["phrases"].select("step", "start").rows()))
        return [
            (target, [place for place, (step, start) in phrases if step == number and start in characters])
            for target, number, characters in self.case.targets()
        ]
