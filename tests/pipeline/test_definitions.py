import dagster as dg
import pytest

from assets.catalog import full_graph, page_graph
from pipelines.definitions import defs
from pipelines.reference import pages
from resources.code_version import ROOT


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("STEPSHOT_HOME", str(tmp_path))
    monkeypatch.setenv("STEPSHOT_CORPUS", str(tmp_path))


def test_the_definitions_load():
    dg.Definitions.validate_loadable(defs())


def test_the_reference_pages_are_current():
    """They list each table's inputs, so this is also the snapshot of the graph."""
    assert {name: (ROOT / "docs" / name).read_text("utf-8") for name in pages()} == pages()


def test_every_table_says_what_a_row_is():
    assert [
        node.name
        for node in full_graph()
        if not node.tested and not node.table.description.startswith("One row")
    ] == []


def test_the_first_pass_over_a_video_does_not_depend_on_the_text():
    assert [node.name for node in page_graph().needed_for("frame_embeddings")] == [
        "recordings",
        "keyframes",
        "frame_embeddings",
    ]
