"""The English spaCy pipelines: the trained one that ships in `model/`, and one that only tokenizes."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from stepshot.language.entities.tagger.network import Network, load_network
from stepshot.language.entities.tagger.tokens import RecipeTokenizer, labelled_ranges, sentence_ranges

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

MODEL = Path(__file__).with_name("model")

_TOKENIZER = "stepshot.recipe_tokenizer.v1"
_TAGGER = "recipe_tagger"


@dataclass
class RecipeTagger:
    """The pipeline component that sets `doc.ents`."""

    network: Network | None = None

    def __call__(self, doc: "Doc") -> "Doc":
        from spacy.tokens import Span

        assert self.network, "the tagger is neither trained nor loaded"
        tokens = [token for token in doc if not token.is_space]
        words = [token.text for token in tokens]
        labels = [label for a, b in sentence_ranges(words) for label in self.network.label(words[a:b])]
        doc.set_ents(
            [Span(doc, tokens[a].i, tokens[b - 1].i + 1, tag) for a, b, tag in labelled_ranges(labels)]
        )
        return doc

    def to_disk(self, path: Path, exclude: object = ()) -> None:
        assert self.network, "the tagger is neither trained nor loaded"
        self.network.save(path)

    def from_disk(self, path: Path, exclude: object = ()) -> "RecipeTagger":
        self.network = load_network(path)
        return self


def plain_pipeline() -> "Language":
    import spacy

    _register()
    pipeline = spacy.blank("en", config={"nlp": {"tokenizer": {"@tokenizers": _TOKENIZER}}})
    pipeline.add_pipe("sentencizer")
    return pipeline


def trained_pipeline(folder: Path = MODEL) -> "Language":
    import spacy

    _register()
    return spacy.load(folder)


def save_pipeline(network: Network, folder: Path) -> None:
    pipeline = plain_pipeline()
    tagger = pipeline.add_pipe(_TAGGER)
    assert isinstance(tagger, RecipeTagger)
    tagger.network = network
    pipeline.meta |= {"name": "stepshot_recipes", "description": "Recipe named entities in English."}
    pipeline.to_disk(folder, exclude=["vocab"])


@cache
def _register() -> None:
    import spacy

    spacy.registry.tokenizers.register(_TOKENIZER, func=lambda: lambda nlp: RecipeTokenizer(nlp.vocab))
    spacy.Language.factory(_TAGGER, func=lambda nlp, name: RecipeTagger())
