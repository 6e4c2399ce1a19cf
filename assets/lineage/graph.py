"""Assets in the order in which they can be computed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from assets.lineage.node import Node
from resources.schema import Table
from stepshot.errors import StepshotError


class Graph:
    def __init__(self, nodes: Iterable[Node]) -> None:
        by_name = {node.name: node for node in nodes}
        try:
            order = TopologicalSorter({name: node.upstream for name, node in by_name.items()}).static_order()
            self._nodes = {name: by_name[name] for name in order}
        except CycleError as error:
            raise StepshotError(
                f"SQL models read each other in a circle: {' > '.join(error.args[1])}"
            ) from None

    def __iter__(self) -> Iterator[Node]:
        return iter(self._nodes.values())

    def __getitem__(self, name: str) -> Node:
        return self._nodes[name]

    def __contains__(self, name: str) -> bool:
        return name in self._nodes

    def recipe_tables(self) -> list[Table]:
        return [node.table for node in self if node.per_recipe]

    def downstream(self, name: str) -> list[str]:
        """The table and those of its scope that are computed from it, however indirectly."""
        reached = [name]
        for node in self:
            if node.per_recipe == self[name].per_recipe and set(node.upstream) & set(reached):
                reached.append(node.name)
        return reached

    def needed_for(self, name: str) -> "Graph":
        """Asking for a table by name is a request for all that it needs."""
        needed = {name}
        for node in reversed(list(self)):
            if node.name in needed:
                needed.update(node.upstream)
        return Graph(replace(node, is_requested=True) for node in self if node.name in needed)
