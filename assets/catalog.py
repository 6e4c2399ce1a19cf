"""Every asset there is."""

from importlib import import_module
from pkgutil import iter_modules

import assets
from assets.lineage.graph import Graph
from assets.lineage.node import Node


def python_nodes() -> list[Node]:
    names = [found.name for found in iter_modules(assets.__path__) if found.name != "sql"]
    modules = [import_module(f"assets.{name}") for name in names]
    return [value for module in modules for value in vars(module).values() if isinstance(value, Node)]


def page_graph() -> Graph:
    """Only what a recipe's page needs."""
    return Graph(python_nodes()).needed_for("illustrated_recipes")


def full_graph() -> Graph:
    from assets.sql import sql_nodes  # sqlglot loads slowly, and a page has no need of it.

    nodes = python_nodes()
    return Graph(nodes + sql_nodes([node.name for node in nodes]))
