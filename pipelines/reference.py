"""Writes the reference pages from the declarations that they describe: `python -m pipelines.reference`."""

import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from assets.catalog import full_graph
from assets.lineage.node import Node
from resources.settings import Settings

GROUPS = (
    *("text", "video", "matching", "pictures", "paper", "search", "draft", "memorability"),
    *("evaluation", "staging", "marts", "tests"),
)
GENERATED = "<!-- Written by `python -m pipelines.reference`. -->"


def tables_page() -> Iterator[str]:
    yield f"# Tables\n\n{GENERATED}\n"
    yield "Tables that are computed a recipe at a time also have `recipe_id`, the name of its folder."
    yield "For the columns of an SQL model, run `stepshot sql 'describe MODEL'`."
    in_groups = sorted(full_graph(), key=lambda node: GROUPS.index(node.group))
    for group, nodes in groupby(in_groups, lambda node: node.group):
        yield f"\n## {group.capitalize()}"
        for node in nodes:
            yield from _table(node)


def _table(node: Node) -> Iterator[str]:
    reads = f" Reads {', '.join(f'`{name}`' for name in node.upstream)}." if node.upstream else ""
    yield f"\n### `{node.name}`\n\n{node.table.description}{reads}"
    if node.table.columns:
        yield "\n| Column | Type | Meaning |\n|---|---|---|"
    for column in node.table.columns:
        key = " (key)" if column.name in node.table.grain else ""
        yield f"| `{column.name}`{key} | {column.dtype.base_type()} | {column.description} |"


def settings_page() -> Iterator[str]:
    yield f"# Settings\n\n{GENERATED}\n"
    yield "Every command, the UI, the schedule and the sensors read `settings.toml` in the"
    yield "[Stepshot home](corpus.md#where-things-are). A change makes the tables that depend on it stale."
    yield "`[automation]` takes effect when the UI starts.\n"
    yield '```toml\n[language]\nenglish = "lexicon"\n\n[automation]\ntimezone = "Asia/Tokyo"\n```'
    for name, section in Settings():
        yield f"\n## `[{name}]`\n\n| Setting | Default | Meaning |\n|---|---|---|"
        for key, field in type(section).model_fields.items():
            default = "by the machine" if field.default_factory else f"`{json.dumps(field.default)}`"
            yield f"| `{key}` | {default} | {field.description} |"


def pages() -> dict[str, str]:
    return {"tables.md": "\n".join([*tables_page(), ""]), "settings.md": "\n".join([*settings_page(), ""])}


if __name__ == "__main__":
    for name, text in pages().items():
        (Path("docs") / name).write_text(text, "utf-8")
