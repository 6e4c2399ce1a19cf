"""Everything that Dagster loads."""

import os
import warnings
from pathlib import Path

import dagster as dg

from assets.catalog import full_graph
from assets.lineage.definitions import define
from assets.lineage.graph import Graph
from pipelines.automation import define_schedule, define_sensors
from pipelines.jobs import define_jobs
from pipelines.liveness import sign
from resources.corpus import Corpus, open_corpus
from resources.home import sample_corpus
from resources.project import Project

# Checks by partition, and column lineage, are marked so.
warnings.filterwarnings("ignore", category=dg.PreviewWarning)
warnings.filterwarnings("ignore", category=dg.BetaWarning)


def build_defs(corpus: Corpus, graph: Graph) -> dg.Definitions:
    """The assets and jobs, without the automation, which the command line has no use for."""

    @dg.resource(
        description=f"The corpus at {corpus.path}, with its lake, DuckDB views, settings and models."
    )
    def project(context: dg.InitResourceContext):  # type: ignore[no-untyped-def]
        opened = Project(corpus)
        if context.instance and context.run:
            sign(context.instance, context.run.run_id)
        opened.lake.create(graph.recipe_tables())
        yield opened
        opened.views_file.publish()

    return dg.Definitions(
        assets=[define(graph, node) for node in graph if not node.tested],
        asset_checks=[define(graph, node) for node in graph if node.tested],
        jobs=define_jobs(graph),
        resources={"project": project},
        # The default starts a process for each asset, and each would load the models again.
        executor=dg.in_process_executor,
    )


@dg.definitions
def defs() -> dg.Definitions:
    if path := os.environ.get("STEPSHOT_CORPUS"):
        corpus = open_corpus(Path(path))
    else:
        from stepshot.sample.corpus import write_sample_corpus

        write_sample_corpus(sample_corpus())
        corpus = open_corpus(sample_corpus())
    graph = full_graph()
    automation = dg.Definitions(
        schedules=[define_schedule(corpus, graph)], sensors=define_sensors(corpus, graph)
    )
    return dg.Definitions.merge(build_defs(corpus, graph), automation)
