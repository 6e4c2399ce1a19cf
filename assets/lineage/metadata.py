"""What the Dagster UI shows of a table."""

import base64
import json
from importlib.metadata import version
from typing import Any

import dagster as dg
import polars as pl

from assets.lineage.node import Node
from assets.lineage.refresh import Outcome
from resources.digests import digest
from resources.project import Project
from resources.schema import RECIPE_ID

PREVIEW_ROWS = 10
PREVIEW_CHARACTERS = 120


def description(node: Node) -> str:
    return node.table.description + (f"\n\n```sql\n{node.sql}\n```" if node.sql else "")


def of_declaration(node: Node) -> dict[str, Any]:
    found: dict[str, Any] = {"dagster/table_name": node.name}
    if node.table.columns:
        columns = (RECIPE_ID,) * node.per_recipe + node.table.columns
        found["dagster/column_schema"] = dg.TableSchema(
            [dg.TableColumn(column.name, str(column.dtype), column.description) for column in columns]
        )
    return found


def of_outcome(node: Node, outcome: Outcome, project: Project, recipe_id: str) -> dict[str, Any]:
    rows = outcome.rows
    found: dict[str, Any] = {
        "computed": outcome.reason or "no: the stored table was fresh",
        "dagster/partition_row_count" if node.per_recipe else "dagster/row_count": rows.height,
        "seconds": float(outcome.entry.seconds),
        "path": dg.MetadataValue.path(project.lake.file(node.name, recipe_id)),
        "preview": _preview(rows),
    }
    if node.drawing and rows.height:
        image = base64.b64encode(node.drawing(rows)).decode()
        found["drawing"] = dg.MetadataValue.md(f"![{node.name}](data:image/jpeg;base64,{image})")
    if node.column_sources:
        found["dagster/column_schema"] = _schema(rows)
        found["dagster/column_lineage"] = dg.TableColumnLineage(
            {
                column: [dg.TableColumnDep(dg.AssetKey(table), source) for table, source in sources]
                for column, sources in _column_sources(node, project).items()
            }
        )
    return found


def _column_sources(node: Node, project: Project) -> dict[str, list[tuple[str, str]]]:
    """Cached, since tracing the columns takes longer than running the query."""
    assert node.column_sources
    columns = {table: project.warehouse.columns(table) for table in node.upstream}
    key = digest([node.sql, columns, version("sqlglot")])
    if not (known := project.cache.get("column lineage", key)):
        known = json.dumps(node.column_sources(project.warehouse)).encode()
        project.cache.put("column lineage", key, known)
    return json.loads(known)


def check_result(name: str, offenders: pl.DataFrame, is_error: bool) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        check_name=name,
        passed=offenders.is_empty(),
        severity=dg.AssetCheckSeverity.ERROR if is_error else dg.AssetCheckSeverity.WARN,
        metadata={"failing_rows": offenders.height}
        | ({"preview": _preview(offenders)} if offenders.height else {}),
    )


def _schema(rows: pl.DataFrame) -> dg.TableSchema:
    return dg.TableSchema([dg.TableColumn(name, str(dtype)) for name, dtype in rows.schema.items()])


def _preview(rows: pl.DataFrame) -> dg.MetadataValue:
    """A table value, not Markdown, so that users' text stays text."""
    head = rows.head(PREVIEW_ROWS).select(pl.exclude(pl.Binary, pl.Array))
    records = [dg.TableRecord({name: _cell(value) for name, value in row.items()}) for row in head.to_dicts()]
    return dg.MetadataValue.table(records, _schema(head))


def _cell(value: object) -> str | int | float | None:
    if isinstance(value, float):
        return round(value, 3)
    return value if value is None or isinstance(value, int) else str(value)[:PREVIEW_CHARACTERS]
