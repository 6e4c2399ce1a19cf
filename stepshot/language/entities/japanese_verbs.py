"""Japanese verbs: what the cook does (Ac) and what the food does (Af)."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from stepshot.language.entities.mention import Mention
from stepshot.language.lexicon.concepts import lookup
from stepshot.language.lexicon.idioms import idiom

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_AUXILIARIES = {"おく", "いる", "くる", "いく", "みる", "しまう", "くださる", "下さる", "ある"}


def find_verbs(doc: "Doc") -> Iterator[Mention]:
    for token in doc:
        before = doc[token.i - 1] if token.i else token
        after = doc[token.i + 1] if token.i + 1 < len(doc) else token
        if token.lemma_ in _AUXILIARIES or (token.lemma_ == "する" and before.tag_.startswith("名詞")):
            continue
        if token.tag_.startswith("動詞") or (token.tag_.startswith("名詞") and after.lemma_ == "する"):
            yield _verb(token)


def _verb(token: "Token") -> Mention:
    doc, i = token.doc, token.i
    arguments = [(doc[i - 2].text, doc[i - 1].text)] if i > 1 else []
    word = arguments[0][0] if arguments and token.lemma_ == "する" else token.lemma_
    found = lookup(word, "ja", "Ac") or lookup(word, "ja", "Af")
    name = idiom(token.lemma_, arguments) or (found.name if found else None)
    return Mention(token.idx, token.idx + len(token), found.tag if found else "Ac", token.lemma_, name)
