"""Finds what is stale and materializes it, for every command."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

from assets.catalog import python_nodes
from assets.lineage.freshness import Freshness
from assets.lineage.graph import Graph
from pipelines.preloading import preload_as_last_time
from resources.corpus import Corpus
from resources.project import Project
from stepshot.errors import StepshotError

if TYPE_CHECKING:
    from pipelines.batches import Report
    from pipelines.runner import Runner


class Updater:
    def __init__(self, corpus: Corpus, goals: Graph | Iterable[str]) -> None:
        """`goals` is a graph, or the names of tables, which stand for all that they need."""
        self.corpus = corpus
        if isinstance(goals, Graph):
            self._graph = goals
        else:
            everything = Graph(python_nodes())
            self._graph = Graph(node for goal in goals for node in everything.needed_for(goal))
        self._needed_for = cache(self._graph.needed_for)
        self._runner: Runner | None = None

    def stale(self, recipe_id: str, goal: str | None = None) -> dict[str, str]:
        """Why each table that `goal` needs may need computing. Without a goal, any table."""
        # A new Project, since the settings may have been edited while this process has been running.
        return self._stale(Project(self.corpus), [recipe_id], goal).get(recipe_id, {})

    def update(self, recipe_id: str, goal: str | None = None) -> None:
        """Raises StepshotError if the table cannot be computed."""
        if failures := self.update_each([recipe_id], goal):
            raise StepshotError(failures[recipe_id][0])

    def update_each(
        self,
        recipe_ids: list[str],
        goal: str | None = None,
        tell: "Callable[[Report], None]" = lambda _: None,
        share: bool = False,
    ) -> dict[str, list[str]]:
        """Returns the errors of the recipes that failed. The arguments after `goal` are the runner's."""
        project, failures = Project(self.corpus), {}

        def note(report: "Report") -> None:
            if report.errors:
                failures[report.recipe_id] = report.errors
            tell(report)

        if work := {each: list(tables) for each, tables in self._stale(project, recipe_ids, goal).items()}:
            first = min(work)
            if not (share and project.settings.deployment.broker):
                preload_as_last_time(project, first, work[first])
            self.runner().materialize_each(work, note, share)
        return failures

    def _stale(self, project: Project, recipe_ids: list[str], goal: str | None) -> dict[str, dict[str, str]]:
        graph = self._needed_for(goal) if goal else self._graph
        return {each: reasons for each in recipe_ids if (reasons := Freshness(project, graph, each).stale())}

    def runner(self) -> "Runner":
        # Dagster takes a second to load, which a run with nothing to do is spared.
        from pipelines.runner import Runner

        self._runner = self._runner or Runner(Project(self.corpus), self._graph)
        return self._runner
