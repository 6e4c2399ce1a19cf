"""The evaluation report: an index with the tables, and a page for each recipe."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from stepshot.evaluation.tables import METHODS, Table
from stepshot.publish.html import html_environment
from stepshot.vision.thumbnails import open_thumbnail, to_jpeg

_TILE_QUALITY = 75


@dataclass(frozen=True)
class PlotRow:
    name: str  # such as 2.1
    text: str
    suitable_s: list[tuple[float, float]]
    picked_s: float | None


@dataclass(frozen=True)
class Plot:
    method: str
    heat_map: bytes
    rows: list[PlotRow]


@dataclass(frozen=True)
class Tile:
    """One method's answer for an item, or the annotators'."""

    thumbnail: bytes | None
    aspect: float  # which a blank needs too
    time_s: float | None
    verdict: str = ""
    is_hit: bool | None = None


@dataclass(frozen=True)
class Comparison:
    name: str
    text: str
    tiles: list[Tile]  # the annotators', then each method's


@dataclass(frozen=True)
class RecipeReport:
    recipe_id: str
    title: str
    language: str
    duration_s: float
    plots: list[Plot]
    comparisons: dict[str, list[Comparison]]  # by level

    def hits(self) -> list[int]:
        """Each method's, at the level of steps."""
        by_method = zip(*(step.tiles[1:] for step in self.comparisons["step"]), strict=True)
        return [sum(bool(tile.is_hit) for tile in tiles) for tiles in by_method]


def write_report(
    folder: Path, name: str, tables: list[Table], recipes: Iterable[RecipeReport], caveats: list[str]
) -> None:
    """Takes one recipe at a time, so that a large corpus's pictures are never all in memory."""
    pages = html_environment(Path(__file__).parent / "templates")
    pages.filters.update(data_url=_data_url, lighter=_lighter, clock=_clock)
    pages.globals["methods"] = METHODS
    listed = []
    for number, recipe in enumerate(recipes, 1):
        page = pages.get_template("evaluated_recipe.html").render(recipe=recipe)
        (folder / f"recipe-{number}.html").write_bytes(page.encode())
        listed.append((f"recipe-{number}.html", recipe.recipe_id, recipe.title, recipe.hits()))
    index = pages.get_template("evaluation.html").render(
        name=name, tables=tables, recipes=listed, caveats=caveats
    )
    (folder / "index.html").write_bytes(index.encode())


def _data_url(image: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(image).decode()}"


def _lighter(thumbnail: bytes) -> bytes:
    return to_jpeg(open_thumbnail(thumbnail), _TILE_QUALITY)


def _clock(time_s: float) -> str:
    minutes, seconds = divmod(round(time_s, 1), 60)
    return f"{minutes:.0f}:{seconds:04.1f}"
