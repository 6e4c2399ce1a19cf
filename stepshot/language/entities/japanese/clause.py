"""What stands before a verb in its clause."""

from collections.abc import Sequence
from typing import NamedTuple

from stepshot.language.entities.japanese.words import Word, word_at
from stepshot.language.entities.mention import Mention

CAUSATIVE = {"せる", "させる"}

_CLAUSE_REACH = 16  # tokens searched for a verb's arguments


class TaggedStep(NamedTuple):
    """A step in which everything but the verbs has been found."""

    words: Sequence[Word]
    ending_at: dict[int, Mention]

    def arguments(self, verb: int) -> list[tuple[str, str]]:
        """(noun, particle) pairs, nearest first; each noun whole, then by its last word."""
        pairs = []
        for place in range(verb - 1, max(verb - _CLAUSE_REACH, 0), -1):
            word, before = self.words[place], self.words[place - 1]
            if word.pos.startswith("補助記号-句点") or (word.is_verb and word.end not in self.ending_at):
                break
            if word.is_particle and word.text != "の":
                particle = "を" if word.text in ("は", "も") else word.text
                noun = self.ending_at.get(before.end)
                pairs += [(noun.lemma if noun else before.text, particle), (before.text, particle)]
        duration = self.ending_at.get(word_at(self.words, verb - 1).end)
        if duration and duration.tag == "D":
            pairs.append(("しばらく", ""))  # "a while" stands for any duration in the idioms
        return pairs
