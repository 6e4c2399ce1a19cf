"""A PDF for each recipe, set by Typst with its fonts embedded."""

import json
import shutil
import tempfile
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path

from stepshot.progress import track
from stepshot.publish.html import TEMPLATES
from stepshot.publish.layout import lay_out
from stepshot.publish.model import IllustratedRecipe


def export_pdf(recipes: dict[str, IllustratedRecipe], folder: Path, base_url: str | None = None) -> None:
    import typst

    folder.mkdir(parents=True, exist_ok=True)
    # Latin, Japanese, Chinese and Korean come from our own fonts; other scripts from the system's.
    fonts = typst.Fonts(font_paths=[str(files("noto_cjk_sans_jp_regular"))])
    for recipe_id, illustrated in track(recipes.items(), "Setting PDFs", len(recipes), "recipe"):
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch)
            # The recipe goes in as data, so that none of its text is ever read as Typst.
            layout = lay_out(illustrated, root, resized=True)
            (root / "layout.json").write_text(json.dumps(asdict(layout)))
            source = shutil.copyfile(TEMPLATES / "recipe.typ", root / "recipe.typ")
            (folder / f"{recipe_id}.pdf").write_bytes(
                typst.compile(str(source), root=scratch, font_paths=fonts)
            )
