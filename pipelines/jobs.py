"""The jobs, and how a part of one is asked for."""

from collections.abc import Iterable
from typing import TypedDict

import dagster as dg

from assets.lineage.batch import define_batch
from assets.lineage.graph import Graph
from assets.lineage.node import Node

RECIPE_JOB = "process_recipe"
BATCH_JOB = "update_recipes"
CORPUS_JOB = "summarize_corpus"


class Selection(TypedDict):
    assets: list[dg.AssetKey]
    checks: list[dg.AssetCheckKey]


def select(graph: Graph, names: Iterable[str]) -> Selection:
    """The assets of these tables with their own checks. An SQL test is a check and no asset."""
    selection = Selection(assets=[], checks=[])
    for node in (graph[name] for name in names):
        if node.tested:
            selection["checks"].append(dg.AssetCheckKey(dg.AssetKey(node.tested), node.name))
        else:
            selection["assets"].append(key := dg.AssetKey(node.name))
            selection["checks"] += [dg.AssetCheckKey(key, check.name) for check in node.all_checks]
    return selection


def job_of(node: Node) -> str:
    return node.job.name if node.job else RECIPE_JOB if node.per_recipe else CORPUS_JOB


def define_jobs(graph: Graph) -> list:
    descriptions = {
        RECIPE_JOB: "Brings one recipe up to date. Tables that are fresh are kept as they are.",
        CORPUS_JOB: "Brings the SQL models up to date, and runs the SQL tests.",
    }
    descriptions |= {
        node.job.name: f"{node.job.description} Nothing starts it automatically."
        for node in graph
        if node.job
    }
    update = define_batch(graph)

    @dg.job(name=BATCH_JOB)
    def update_recipes() -> None:
        """Brings several recipes up to date in one step, for commands, the schedule and the sensors."""
        update()

    jobs: list = [update_recipes]
    for name, description in descriptions.items():
        chosen = select(graph, [node.name for node in graph if job_of(node) == name])
        selection = dg.AssetSelection.assets(*chosen["assets"]).without_checks()
        if chosen["assets"]:
            selection |= dg.AssetSelection.checks(*chosen["checks"])
            jobs.append(dg.define_asset_job(name, selection, description=description))
    return jobs
