"""The settings under [draft]."""

from typing import Literal

from pydantic import PositiveInt

from resources.settings.section import ModelName, Section


class DraftSettings(Section):
    language: Literal["en", "ja"] = "en"
    """The language that drafts are written in."""
    captioner: Literal["recognizer", "transformer", "smolvlm"] = "recognizer"
    """What writes each step's sentence."""
    weights: str = ""
    """A file for `transformer`. Without one it uses the corpus's own, or else those that come with it."""
    smolvlm: ModelName = "HuggingFaceTB/SmolVLM-256M-Instruct"
    """A Hugging Face name or a local folder, with this model's architecture."""
    smolvlm_revision: str = "d039ab0d4b9311b617e8ffec1d06c8464364aeb3"
    """The model's commit."""
    examples: str = ""
    """A folder of captioned stills to train `transformer` on. Without one, the corpus's recipes are used."""
    epochs: PositiveInt = 10
    """How many times training goes through the examples, or more if they are very few."""
    vocabulary: PositiveInt = 1800
    """How many of the examples' commonest words it learns."""
