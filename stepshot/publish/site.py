"""A static site: an index, and a folder with a page for each recipe."""

from pathlib import Path
from statistics import mode
from urllib.parse import quote

from stepshot.progress import track
from stepshot.publish.html import write_html
from stepshot.publish.model import IllustratedRecipe
from stepshot.publish.page import folder_url, write_page
from stepshot.publish.wording import wording_for


def export_site(recipes: dict[str, IllustratedRecipe], folder: Path, base_url: str | None = None) -> None:
    base = folder_url(base_url)
    cards = []
    for recipe_id, illustrated in track(sorted(recipes.items()), "Writing pages", len(recipes), "recipe"):
        href = quote(recipe_id, safe="") + "/"
        cards.append(
            (href, write_page(illustrated, folder / recipe_id, base and base + href, "../index.html"))
        )
    language = mode([layout.recipe.language for _, layout in cards] or ["en"])
    write_html(
        folder / "index.html", "index.html", cards=cards, language=language, wording=wording_for(language)
    )
