"""Many recipes in one Dagster step.

A step for each asset and recipe costs a second and a half a recipe in Dagster's own events and look-ups. This
computes the same tables through the same `refresh`, and reports each as a materialization of its partition.
"""

import time
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256

import dagster as dg
from dagster._core.events import AssetMaterializationPlannedData, EngineEventData

from assets.lineage import metadata
from assets.lineage.freshness import Freshness
from assets.lineage.graph import Graph
from assets.lineage.node import Node
from assets.lineage.refresh import Outcome, refresh
from resources.ledger import Entry
from resources.project import Project
from stepshot.errors import explain

BATCH_OP = "update"
Event = dg.AssetMaterialization | dg.AssetCheckEvaluation


class Batch(dg.Config):
    recipes: dict[str, list[str]]
    """The tables to bring up to date, by recipe. An empty list stands for whichever are stale."""


def define_batch(graph: Graph) -> dg.OpDefinition:
    @dg.op(name=BATCH_OP, out={})
    def update(
        context: dg.OpExecutionContext, config: Batch, project: dg.ResourceParam[Project]
    ) -> Iterator[Event]:
        """Each recipe ends in an event with its name, the seconds that it took and its errors."""
        failed = []
        for recipe_id, tables in sorted(config.recipes.items()):
            started, turn = time.perf_counter(), _Turn(context, project, graph, recipe_id)
            for node in _in_order(graph, tables or list(Freshness(project, graph, recipe_id).stale())):
                yield from turn.materialize(node)
            causes = list(dict.fromkeys(turn.errors.values()))
            failed += [f"{recipe_id}: {cause}" for cause in causes]
            details: dict = {"recipe": recipe_id, "seconds": time.perf_counter() - started, "errors": causes}
            message = f"{recipe_id} {'failed' if causes else 'is up to date'}."
            context.instance.report_engine_event(
                message, context.run, EngineEventData(details), step_key=BATCH_OP
            )
        if failed:
            raise dg.Failure("\n".join(failed), allow_retries=False)

    return update


def _in_order(graph: Graph, tables: list[str]) -> list[Node]:
    """The video goes first, while the command line loads the language model beside it."""
    video: set[str] = set()
    for node in graph:
        if node.group == "video" and video.issuperset(node.upstream):
            video.add(node.name)
    if unknown := [name for name in tables if name not in graph or not graph[name].per_recipe]:
        raise dg.Failure(f"{unknown[0]} is not one of a recipe's tables", allow_retries=False)
    return sorted((node for node in graph if node.name in tables), key=lambda node: node.name not in video)


@dataclass
class _Turn:
    """One recipe's part of a batch."""

    context: dg.OpExecutionContext
    project: Project
    graph: Graph
    recipe_id: str
    errors: dict[str, str] = field(default_factory=dict)  # Of failed tables, and those that read them.
    _event_ids: dict[str, str] = field(default_factory=dict)

    def materialize(self, node: Node) -> list[Event]:
        if cause := next((self.errors[name] for name in node.upstream if name in self.errors), None):
            self.errors[node.name] = cause
        else:
            try:
                return list(self._events(node, refresh(self.project, self.graph, node, self.recipe_id)))
            except Exception as error:
                self.errors[node.name] = explain(error)
                self.context.log.error(f"{self.recipe_id}: {node.name} failed\n{traceback.format_exc()}")
        self._show_as_failed(node)
        return []

    def _events(self, node: Node, outcome: Outcome) -> Iterator[Event]:
        key, partition = dg.AssetKey(node.name), self.recipe_id
        described = metadata.of_outcome(node, outcome, self.project, partition)
        provenance = self._provenance(node, outcome.entry)
        yield dg.AssetMaterialization(key, metadata=described, partition=partition, tags=provenance)
        for check in node.all_checks:
            result = metadata.check_result(check.name, check.offenders(outcome.rows), check.is_error)
            yield dg.AssetCheckEvaluation(
                key, check.name, result.passed, result.metadata, severity=result.severity, partition=partition
            )

    def _provenance(self, node: Node, entry: Entry) -> dict[str, str]:
        """As Dagster records it for an asset's own step. From it the UI tells if a partition is in sync."""
        tags = {
            "dagster/data_version": entry.version,
            "dagster/data_version_is_user_provided": "true",
            "dagster/code_version": node.code_version,
        }
        for name in node.upstream:
            tags[f"dagster/input_data_version/{name}"] = sha256(entry.inputs[name].encode()).hexdigest()
            tags[f"dagster/input_event_pointer/{name}"] = self._latest_event_id(name)
        return tags

    def _latest_event_id(self, table: str) -> str:
        if table not in self._event_ids:
            found = self.context.instance.get_latest_storage_id_by_partition(
                dg.AssetKey(table), dg.DagsterEventType.ASSET_MATERIALIZATION, {self.recipe_id}
            )
            self._event_ids[table] = str(found.get(self.recipe_id, "NULL"))
        return self._event_ids[table]

    def _show_as_failed(self, node: Node) -> None:
        """The UI shows a partition as failed if a failed run planned it, and did not materialize it."""
        context = self.context
        planned = AssetMaterializationPlannedData(dg.AssetKey(node.name), self.recipe_id)
        event = dg.DagsterEvent.build_asset_materialization_planned_event(context.job_name, BATCH_OP, planned)
        context.instance.report_dagster_event(event, context.run.run_id)
