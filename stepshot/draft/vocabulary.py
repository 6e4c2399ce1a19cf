"""The transformer's words."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from stepshot.draft.gist import words_of

PAD, START, END, UNKNOWN, NUMBER = range(5)
_SPECIAL = ("<pad>", "<start>", "<end>", "<unk>", "<num>")
MOST_TOKENS = 32  # Of a caption, with its start and its end.
BLANK = "?"  # For the cook to fill in, since a picture shows no amounts.


@dataclass(frozen=True)
class Vocabulary:
    words: tuple[str, ...]

    def encode(self, caption: str) -> list[int]:
        words = words_of(caption)[: MOST_TOKENS - 2]
        return [
            START,
            *(NUMBER if word[0].isdigit() else self._ids.get(word, UNKNOWN) for word in words),
            END,
        ]

    def decode(self, tokens: list[int]) -> str:
        written = tokens[: tokens.index(END)] if END in tokens else tokens
        return " ".join(BLANK if each == NUMBER else self.words[each] for each in written if each != START)

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: token for token, word in enumerate(self.words)}


def vocabulary_of(captions: Iterable[str], most_words: int) -> Vocabulary:
    counts = Counter(word for caption in captions for word in words_of(caption) if not word[0].isdigit())
    commonest = sorted(counts, key=lambda word: (-counts[word], word))[:most_words]
    return Vocabulary((*_SPECIAL, *commonest))
