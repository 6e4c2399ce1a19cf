"""How an asset is declared."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from resources.code_version import code_version
from resources.digests import digest
from resources.schema import Table
from resources.warehouse import Warehouse

Rows = pl.DataFrame | list[dict]


@dataclass(frozen=True)
class Check:
    """`offenders` picks the rows that fail it."""

    name: str
    description: str
    offenders: Callable[[pl.DataFrame], pl.DataFrame]
    is_error: bool = False  # Otherwise a warning: the table is right, and says something that needs a look.
    remark: str | None = None  # For the command line to say of a failure. `{column}` is an offender's value.


@dataclass(frozen=True)
class Job:
    """Holds assets that are too costly for `stepshot run`, the schedule or a sensor to start."""

    name: str
    description: str


@dataclass(frozen=True)
class Node:
    table: Table
    group: str
    compute: Callable[..., Rows]
    upstream: tuple[str, ...]
    code_version: str
    per_recipe: bool = True
    job: Job | None = None
    is_requested: bool = False
    checks: Sequence[Check] = ()
    drawing: Callable[[pl.DataFrame], bytes] | None = None  # An image of the rows, for the UI.
    sql: str | None = None
    tested: str | None = None  # For an SQL test, whose rows are failures: the table that it checks.
    # For SQL: the (table, column) pairs behind each column. A function, as it is slow and seldom needed.
    column_sources: Callable[[Warehouse], dict[str, list[tuple[str, str]]]] | None = None

    @property
    def name(self) -> str:
        return self.table.name

    @cached_property
    def version(self) -> str:
        """Of its code and its columns."""
        return digest([self.code_version, [(each.name, str(each.dtype)) for each in self.table.columns]])

    @property
    def on_request(self) -> bool:
        """Whether it is left alone until someone asks for it."""
        return self.job is not None and not self.is_requested

    @property
    def all_checks(self) -> list[Check]:
        if not (grain := self.table.grain):
            return list(self.checks)
        description = f"No two rows have the same {', '.join(grain)}."
        unique = Check("grain", description, lambda rows: rows.filter(pl.struct(grain).is_duplicated()), True)
        return [unique, *self.checks]

    @property
    def parameters(self) -> tuple[str, ...]:
        code = self.compute.__code__
        return code.co_varnames[: code.co_argcount]


def asset(
    table: Table, *, group: str, queries: tuple[str, ...] = (), **details: Any
) -> Callable[[Callable[..., Rows]], Node]:
    """Declares the function that computes one recipe's rows of a table.

    Its parameters are its lineage. A DataFrame is the recipe's rows of the table of that name, `folder` is
    where it may write files, and any other is something that `Project.given` provides. `queries` names
    the tables that it reads through `warehouse`.
    """

    def declare(compute: Callable[..., Rows]) -> Node:
        parameters = inspect.signature(compute).parameters.values()
        upstream = (*(each.name for each in parameters if each.annotation is pl.DataFrame), *queries)
        return Node(table, group, compute, upstream, code_version(compute.__module__), **details)

    return declare
