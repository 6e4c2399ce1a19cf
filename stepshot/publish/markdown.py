"""A Markdown file for each recipe, with its pictures under `pictures/<recipe_id>/`."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from stepshot.progress import track
from stepshot.publish.layout import Layout, StepBlock, lay_out
from stepshot.publish.model import IllustratedRecipe
from stepshot.publish.page import folder_url

# Braces too, since site generators run {{ and {% before they read the Markdown. Not every flavour of
# Markdown honours a backslash before the second group, and all of them know entities.
_BACKSLASHED = re.compile(r"[\\`*_\[\]{}#]|^[-+]|(?<=^\d)[.)](?!\d)|(?<=^\d\d)[.)](?!\d)")
_AS_ENTITY = re.compile(r"&(?=#?\w+;)|[<>~|$]|^=")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def export_markdown(recipes: dict[str, IllustratedRecipe], folder: Path, base_url: str | None = None) -> None:
    base = quote(folder_url(base_url), safe=":/%")
    for recipe_id, illustrated in track(recipes.items(), "Writing Markdown", len(recipes), "recipe"):
        layout = lay_out(illustrated, folder / "pictures" / recipe_id)
        blocks = _blocks(layout, f"{base}pictures/{quote(recipe_id, safe='')}/")
        (folder / f"{recipe_id}.md").write_bytes(("\n\n".join(blocks) + "\n").encode())


def _blocks(layout: Layout, pictures: str) -> Iterator[str]:
    recipe, wording = layout.recipe, layout.wording
    yield f"# {_escaped(recipe.title)}"
    if layout.dish:
        yield f"![{_escaped(recipe.title)}]({pictures}{layout.dish.name})"
    if recipe.description:
        yield from map(_escaped, recipe.description.split("\n\n"))
    if layout.servings:
        yield _escaped(layout.servings)
    if layout.groups:
        yield f"## {wording.ingredients}"
    for group in layout.groups:
        if group.name:
            yield f"### {_escaped(group.name)}"
        yield "\n".join(f"- {_escaped(' '.join(row))}" for row in group.rows)
    yield f"## {wording.method}"
    for step in layout.steps:
        yield from _step(step, pictures)
    if recipe.notes:
        yield f"## {wording.notes}"
        yield "\n".join(f"- {_escaped(note)}" for note in recipe.notes)


def _step(step: StepBlock, pictures: str) -> Iterator[str]:
    if step.heading:
        yield f"### {_escaped(step.heading)}"
    marker = f"{step.number}.".ljust(3) + " "
    yield marker + _escaped(step.text)
    for figure in step.figures:
        alt = _escaped(figure.caption or step.text)
        yield f"{' ' * len(marker)}![{alt}]({pictures}{figure.picture.name})"


def _escaped(text: str) -> str:
    either = f"({_BACKSLASHED.pattern})|{_AS_ENTITY.pattern}"
    return re.sub(either, _escape, " ".join(text.split()))


def _escape(mark: re.Match[str]) -> str:
    return "\\" + mark[0] if mark[1] else _ENTITIES.get(mark[0], f"&#{ord(mark[0])};")
