"""The one place that decides whether a table needs computing.

A table is fresh when its fingerprint (the versions of its code, its settings, its source files and the
tables that it reads) is the one in the ledger, and its own files are as they were written. Versions come
from contents, so a touched file changes nothing, and an output that equals the old one stops the wave.
"""

import os
from pathlib import Path

from assets.lineage.graph import Graph
from assets.lineage.node import Node
from resources.digests import stamp
from resources.given import Given
from resources.lake import WHOLE_CORPUS
from resources.ledger import Entry
from resources.project import Project
from stepshot.errors import StepshotError

NEW = "new"
_ABSENT = Entry()


class Freshness:
    """A look at one recipe's tables, or at those over the whole corpus, at one moment."""

    def __init__(self, project: Project, graph: Graph, recipe_id: str) -> None:
        self.project, self.graph, self.recipe_id = project, graph, recipe_id
        self.entries = project.ledger.read(recipe_id)
        self._given: dict[str, Given] = {}
        self._versions: dict[str, str] = {}

    def stale(self, changing: frozenset[str] = frozenset()) -> dict[str, str]:
        """Why each table may need computing. `changing` names per-recipe tables that are about to."""
        reasons: dict[str, str] = {}
        for node in self.graph:
            if node.per_recipe == (self.recipe_id != WHOLE_CORPUS) and not node.on_request:
                awaited = [name for name in node.upstream if name in reasons or name in changing]
                if reason := self.reason(node) or (awaited and f"follows {', '.join(awaited)}"):
                    reasons[node.name] = reason
        return reasons

    def reason(self, node: Node) -> str | None:
        """Why the table does not match its inputs as they are now, or None if it does."""
        entry = self.entries.get(node.name)
        if entry is None:
            return NEW
        if entry.error:
            return f"failed: {entry.error}"
        if not self.is_intact(node.name):
            return "its files are missing or damaged"
        try:
            now = self.fingerprint(node)
        except StepshotError as error:
            return str(error)
        changed = sorted(name for name in now | entry.inputs if now.get(name) != entry.inputs.get(name))
        return f"{', '.join(changed)} changed" if changed else None

    def fingerprint(self, node: Node) -> dict[str, str]:
        versions = {"code": node.version} | {name: self._table_version(name) for name in node.upstream}
        for name in set(node.parameters) - set(node.upstream):
            # Rows name their files by absolute path, so the place of the results is an input too.
            versions[name] = str(self.project.results) if name == "folder" else self.given(name).version
        return versions

    def given(self, name: str) -> Given:
        if name not in self._given:
            self._given[name] = self.project.given(name, self.recipe_id, self._given.get("footage"))
        return self._given[name]

    def is_intact(self, table: str) -> bool:
        entry = self.entries.get(table, _ABSENT)
        try:
            return bool(entry.files) and all(self._is_as_written(entry, name) for name in entry.files)
        except OSError:
            return False

    def _is_as_written(self, entry: Entry, name: str) -> bool:
        path = f"{self.project.results}/{name}"  # A Path for each file would take most of a look's time.
        is_untouched = stamp(os.stat(path)) == entry.stamps.get(name)  # noqa: PTH116
        return is_untouched or self.project.file_digest(Path(path)) == entry.files[name]

    def _table_version(self, table: str) -> str:
        if table not in self._versions:
            if self.recipe_id == WHOLE_CORPUS and self.graph[table].per_recipe:
                # From the files themselves, since a query reads them while runs may be replacing them.
                self._versions[table] = self.project.file_digest.of_files(self.project.lake.files(table))
            else:
                self._versions[table] = self.entries.get(table, _ABSENT).version
        return self._versions[table]
