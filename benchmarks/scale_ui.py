"""Times the schedule and a backfill in the real UI, on a corpus of twelve tiny recipes.

python -m benchmarks.scale_ui FOLDER
"""

import subprocess
import sys
from pathlib import Path

import dagster as dg

from benchmarks.processes import stepshot
from benchmarks.scale import show, use
from benchmarks.serving import graphql, ui, wait_for
from benchmarks.tiny_corpus import grow, recipe_id
from pipelines.liveness import process_of
from resources.home import home, results_folder

RECIPES = [recipe_id(number) for number in range(12)]
BACKFILL = """mutation ($recipes: [String!]) {
  launchPartitionBackfill(backfillParams: {partitionNames: $recipes, selector: {
    partitionSetName: "process_recipe_partition_set",
    repositorySelector: {repositoryName: "__repository__", repositoryLocationName: "stepshot"}
  }}) { ... on LaunchBackfillSuccess { backfillId } }
}"""


def reword(corpus: Path, word: str) -> None:
    """So that each recipe needs the language model and the text encoder."""
    for number, each in enumerate(RECIPES):
        (corpus / each / "recipe.md").write_text(f"# Dish\n\n1. {word} {number} leeks.\n2. Boil the leeks.\n")


def time_runs(instance: dg.DagsterInstance, what: str, tags: dict[str, str], runs: int) -> None:
    def finished() -> list[dg.RunRecord]:
        records = instance.get_run_records(dg.RunsFilter(tags=tags), ascending=True)[:runs]
        return (
            records if len(records) == runs and all(each.dagster_run.is_finished for each in records) else []
        )

    records = wait_for(finished, pause_s=2)
    assert all(each.dagster_run.is_success for each in records)
    whole_s = max(each.end_time for each in records) - min(each.start_time for each in records)
    workers = len({process_of(each.dagster_run) for each in records})
    label = f"{what}, for each: {runs} runs in {workers} processes"
    show(len(RECIPES), label, whole_s / len(RECIPES))


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    assert not folder.exists(), "name a new folder"
    grow(corpus := use(folder), len(RECIPES))
    stepshot("run", corpus)
    reword(corpus, "Chop")
    (home() / "settings.toml").write_text("[automation]\nnightly = '* * * * *'\nconcurrent_runs = 1\n")
    with ui(corpus, stdout=subprocess.DEVNULL) as address:
        instance = dg.DagsterInstance.from_config(str(results_folder(corpus) / "dagster"))
        time_runs(instance, "The schedule", {"dagster/schedule_name": "nightly_reprocessing"}, runs=1)
        for state in instance.all_instigator_state():
            if state.instigator_name == "nightly_reprocessing":
                instance.stop_schedule(state.instigator_origin_id, state.selector_id, None)
        reword(corpus, "Slice")
        backfill = graphql(address, BACKFILL, recipes=RECIPES)["launchPartitionBackfill"]["backfillId"]
        time_runs(instance, "A backfill", {"dagster/backfill": backfill}, runs=len(RECIPES))
