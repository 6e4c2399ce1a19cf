"""The formats that a collection of illustrated recipes can be published in."""

from collections.abc import Callable
from pathlib import Path

from stepshot.publish.clips import export_clips
from stepshot.publish.cook import export_cooklang
from stepshot.publish.markdown import export_markdown
from stepshot.publish.model import IllustratedRecipe
from stepshot.publish.pdf import export_pdf
from stepshot.publish.site import export_site

# Takes the recipes by recipe_id, an empty folder to fill, and the address it will be served at, if known.
Export = Callable[[dict[str, IllustratedRecipe], Path, str | None], None]

EXPORTS: dict[str, Export] = {
    "site": export_site,
    "markdown": export_markdown,
    "pdf": export_pdf,
    "cooklang": export_cooklang,
    "clips": export_clips,
}
