"""Reads a saved web page: by its schema.org data, recipe-scrapers' rules for its site, or its headings."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from stepshot.errors import BadInput
from stepshot.recipes.lines import Kind, Line, Role
from stepshot.recipes.model import Recipe
from stepshot.recipes.prose import tidy
from stepshot.recipes.schema_org import recipe_from_schema
from stepshot.recipes.typed import with_typed_marks
from stepshot.recipes.written import MAX_LINES, recipe_from_lines

if TYPE_CHECKING:
    from bs4 import BeautifulSoup

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (*_HEADINGS, "p", "li", "tr", "dt", "dd")
_FURNITURE = ("script", "style", "nav", "footer", "aside", "form", "noscript")


def read_web_page(text: str, path: Path) -> Recipe:
    from bs4 import BeautifulSoup

    recipe = _from_schema(text)
    if recipe is None:
        page = BeautifulSoup(text, "lxml")
        recipe = _from_site_rules(text, page) or _from_headings(page)
    if recipe is None:
        raise BadInput(path, "no recipe found in this page; copy the recipe's text into a .txt file")
    return recipe


def _from_schema(text: str) -> Recipe | None:
    from recipe_scrapers import NoSchemaFoundInWildMode, scrape_html

    try:
        # With no address it reads the page's data alone. It never fetches.
        recipe = recipe_from_schema(scrape_html(text, "recipe.invalid", supported_only=False).schema.data)
    except NoSchemaFoundInWildMode:
        return None
    return recipe if recipe.steps else None


def _from_site_rules(text: str, page: "BeautifulSoup") -> Recipe | None:
    from recipe_scrapers import scrape_html

    link = page.select_one('link[rel="canonical"][href], meta[property="og:url"][content]')
    if link is None:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            site = scrape_html(text, str(link.get("href") or link.get("content")))
            data = {"name": site.title(), "recipeIngredient": site.ingredients()}
            recipe = recipe_from_schema(data | {"recipeInstructions": site.instructions_list()})
    except Exception:  # An unknown site, or rules that fail in their own way on a page that has changed.
        return None
    return recipe if recipe.steps else None


def _from_headings(page: "BeautifulSoup") -> Recipe | None:
    """Only if it names its steps, since any page has paragraphs."""
    lines = with_typed_marks(list(_lines(page))[:MAX_LINES])
    if not any(line.role is Role.STEPS for line in lines):
        return None
    title = page.select_one("article h1, main h1") or page.h1 or page.title
    return recipe_from_lines(lines, tidy(title.get_text()) if title else None)


def _lines(page: "BeautifulSoup") -> Iterator[Line]:
    for furniture in page.find_all(_FURNITURE):
        furniture.extract()
    for line_break in page.find_all("br"):
        line_break.replace_with("\u2028")
    for block in (page.main or page.article or page).find_all(_BLOCKS):
        if block.find_parent(_BLOCKS):
            continue
        text = block.get_text(" " if block.name == "tr" else "")
        if block.name in _HEADINGS:
            yield Line(Kind.HEADING, tidy(text), level=int(block.name[1]))
        elif block.name in ("li", "tr"):
            yield Line(Kind.NUMBERED if block.find_parent("ol") else Kind.BULLET, tidy(text), depth=1)
        else:
            for index, piece in enumerate(filter(None, map(tidy, text.split("\u2028")))):
                yield Line(Kind.PLAIN, piece, opens=index == 0)
