"""GiNZA's tokens as plain values, with the questions that the rules ask of them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Word(NamedTuple):
    text: str
    lemma: str
    pos: str  # Sudachi's part of speech, such as 名詞-普通名詞-一般
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_noun(self) -> bool:
        return self.pos.startswith(("名詞-普通", "名詞-固有", "接尾辞-名詞"))

    @property
    def is_verb(self) -> bool:
        return self.pos.startswith("動詞")

    @property
    def is_particle(self) -> bool:
        return self.pos.startswith("助詞")

    @property
    def is_break(self) -> bool:
        return self.pos.startswith(("補助記号-句点", "補助記号-読点", "補助記号-括弧閉", "空白"))


_EDGE = Word("", "", "補助記号-句点", 0)


def words_of(doc: "Doc") -> list[Word]:
    return [Word(token.text, token.lemma_, token.tag_ or "空白", token.idx) for token in doc]


def word_at(words: Sequence[Word], place: int) -> Word:
    """Beyond either end there is a full stop."""
    return words[place] if 0 <= place < len(words) else _EDGE


def written(words: Sequence[Word]) -> str:
    """With the spaces between the words, so that no lexicon entry matches across one."""
    return "".join(
        " " * (word.start - before.end) + word.text if place else word.text
        for place, (before, word) in enumerate(zip([_EDGE, *words], words, strict=False))
    )


def dictionary_form(words: Sequence[Word]) -> str:
    return written(words).removesuffix(words[-1].text) + words[-1].lemma
