"""The settings under [search]."""

from typing import Literal

from pydantic import PositiveInt

from resources.settings.section import Section


class SearchSettings(Section):
    model: Literal["default", "paper"] = "default"
    """What compares recipes with photos. `paper` needs `stepshot train-search` first."""
    pairs: str = ""
    """A JSON Lines file of recipes with photos to train on. Without one, the corpus's pictures are used."""
    epochs: PositiveInt = 20
    """How many times training goes through the pairs."""
