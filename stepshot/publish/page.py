"""The illustrated recipe as a web page, with its schema.org data."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from stepshot.errors import StepshotError
from stepshot.publish.html import write_html
from stepshot.publish.layout import Layout, lay_out
from stepshot.publish.model import IllustratedRecipe
from stepshot.publish.pictures import Picture


def write_page(
    illustrated: IllustratedRecipe, folder: Path, base_url: str | None = None, index_href: str | None = None
) -> Layout:
    """Fills an empty folder, which will be served at `base_url`. `index_href` adds a link to an index."""
    base = folder_url(base_url)
    layout = lay_out(illustrated, folder / "pictures", resized=True)
    data = _schema_org(layout, base)
    (folder / "recipe.json").write_bytes(f"{json.dumps(data, ensure_ascii=False, indent=2)}\n".encode())
    write_html(
        folder / "index.html", "recipe.html", layout=layout, data=data, base=base, index_href=index_href
    )
    return layout


def folder_url(base_url: str | None) -> str:
    """The address with a closing slash, or nothing, so that file names can be appended."""
    if not base_url:
        return ""
    with suppress(ValueError):
        parts = urlsplit(base_url)
        if parts.scheme in ("http", "https") and parts.netloc and not {"?", "#"} & set(base_url):
            return base_url.rstrip("/") + "/"
    raise StepshotError(
        f"{base_url!r} is not a base URL; give a folder's address, as in https://example.com/food/"
    )


def _schema_org(layout: Layout, base: str) -> dict[str, Any]:
    """Steps are flat and unnamed, since readers take the name of a section or a step for another step."""

    def address(picture: Picture | None) -> str | None:
        return f"{base}pictures/{picture.name}" if picture else None

    recipe = layout.recipe
    steps = [
        {
            "@type": "HowToStep",
            "position": step.number,
            "text": step.text,
            "url": base and f"{base}#step-{step.number}",
            "image": address(step.picture),
        }
        for step in layout.steps
    ]
    return _stated(
        {
            "@context": "https://schema.org",
            "@type": "Recipe",
            "name": recipe.title,
            "url": base,
            "inLanguage": recipe.language if recipe.language != "und" else None,
            "description": recipe.description,
            "image": address(layout.cover),
            "recipeYield": recipe.servings,
            "recipeIngredient": [ingredient.text for ingredient in recipe.ingredients],
            "recipeInstructions": [_stated(step) for step in steps],
        }
    )


def _stated(properties: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in properties.items() if value not in (None, "")}
