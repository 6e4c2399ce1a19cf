"""The Dagster asset, or asset check, of each declared table."""

from collections.abc import Callable, Iterator

import dagster as dg

from assets.lineage import metadata
from assets.lineage.graph import Graph
from assets.lineage.node import Node
from assets.lineage.refresh import Outcome, refresh
from resources.lake import WHOLE_CORPUS
from resources.project import Project
from stepshot.errors import explain

PARTITIONS = "recipes"
RECIPES = dg.DynamicPartitionsDefinition(name=PARTITIONS)


class Recompute(dg.Config):
    force: bool = False
    """Compute the table even if it is fresh."""


def define(graph: Graph, node: Node) -> dg.AssetsDefinition:
    def bring_up_to_date(project: Project, recipe_id: str, config: Recompute) -> Outcome:
        try:
            return refresh(project, graph, node, recipe_id, config.force)
        except Exception as error:
            raise dg.Failure(explain(error), allow_retries=False) from error

    return _sql_test(node, bring_up_to_date) if node.tested else _table(graph, node, bring_up_to_date)


def _table(graph: Graph, node: Node, bring_up_to_date: Callable[..., Outcome]) -> dg.AssetsDefinition:
    partitions = RECIPES if node.per_recipe else None
    checks = node.all_checks

    @dg.asset(
        name=node.name,
        deps=node.upstream,
        description=metadata.description(node),
        group_name=node.group,
        kinds={"parquet", "duckdb" if node.sql else "python"},
        partitions_def=partitions,
        output_required=not node.on_request,
        code_version=node.code_version,
        metadata=metadata.of_declaration(node),
        check_specs=[
            dg.AssetCheckSpec(
                check.name, asset=node.name, description=check.description, partitions_def=partitions
            )
            for check in checks
        ],
    )
    def table(
        context: dg.AssetExecutionContext, config: Recompute, project: dg.ResourceParam[Project]
    ) -> Iterator[dg.MaterializeResult]:
        if node.on_request and not _is_requested(graph, context):
            context.log.warning(f"{node.name} is slow, and is computed only when it is asked for by itself.")
            return
        recipe_id = context.partition_key if node.per_recipe else WHOLE_CORPUS
        outcome = bring_up_to_date(project, recipe_id, config)
        yield dg.MaterializeResult(
            data_version=dg.DataVersion(outcome.entry.version),
            metadata=metadata.of_outcome(node, outcome, project, recipe_id),
            check_results=[
                metadata.check_result(check.name, check.offenders(outcome.rows), check.is_error)
                for check in checks
            ],
        )

    return table


def _is_requested(graph: Graph, context: dg.AssetExecutionContext) -> bool:
    """Materializing everything, at once or in a backfill, is no request for a slow asset."""
    selected = [graph[key.to_user_string()] for key in context.job_def.asset_layer.selected_asset_keys]
    return all(node.on_request for node in selected) and "dagster/backfill" not in context.run.tags


def _sql_test(node: Node, bring_up_to_date: Callable[..., Outcome]) -> dg.AssetsDefinition:
    assert node.tested

    @dg.asset_check(
        name=node.name,
        asset=node.tested,
        additional_deps=[name for name in node.upstream if name != node.tested],
        description=metadata.description(node),
    )
    def test(config: Recompute, project: dg.ResourceParam[Project]) -> dg.AssetCheckResult:
        return metadata.check_result(
            node.name, bring_up_to_date(project, WHOLE_CORPUS, config).rows, is_error=True
        )

    return test
