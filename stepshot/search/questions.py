"""Reads a question such as "what is fried without an oven" as conditions on a recipe's facts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from stepshot.errors import StepshotError
from stepshot.language.program.nouns import singular
from stepshot.language.wordset import wordset
from stepshot.search.words import Sense, Word, is_japanese, words_of

ADVICE = 'ask about methods, tools and foods, as in "what is fried" or "what uses eggs but no oven"'

Term = frozenset[Sense]  # Any of these will do.
Pattern = tuple[Term, ...]  # All of these, in one phrase.


@dataclass(frozen=True)
class Condition:
    patterns: tuple[Pattern, ...]  # Any of these will do.
    negated: bool

    def __str__(self) -> str:
        def said(term: Term) -> str:
            return "/".join(sorted({name for _, name in term}))

        either = " or ".join(" + ".join(map(said, pattern)) for pattern in self.patterns)
        return f"no {either}" if self.negated else either


class Link(Enum):
    AND = auto()
    OR = auto()
    COMMA = auto()
    BUT = auto()
    NOT = auto()
    VERB = auto()  # One that says nothing, such as "uses". It ends a list, and so the reach of a "no".


_LINKS = {
    **dict.fromkeys(("and", "&", "と", "も"), Link.AND),
    **dict.fromkeys(("or", "nor", "や", "か", "または", "又は"), Link.OR),
    **dict.fromkeys((",", "、"), Link.COMMA),
    **dict.fromkeys(("but", ";"), Link.BUT),
    **dict.fromkeys(wordset("no not without never nothing neither non except avoid avoids"), Link.NOT),
    **dict.fromkeys(
        wordset("""is are be was were get gets has have use uses used using need needs needing require
            requires required contain contains containing include includes involve involves with"""),
        Link.VERB,
    ),
}
_FILLERS = wordset("""
    what what's which who recipe recipes dish dishes meal meals food foods thing things ingredient
    ingredients one ones step steps a an the any all some do does did can could i we you me my our there that
    it them in on at of for to from by as show list find make makes made call calls needed either both
    something anything everything also please
    何 なに なん どれ どの どんな どちら レシピ 料理 もの 物 食材 材料 ある 有る いる 居る する 為る
    作る 作れる できる 出来る 教える くださる 下さる ください 探す 一覧 必要 要る れる られる""")
_NOT_AFTER = wordset("ない 無い ぬ ず なし 無し 抜き 抜く 不要 不使用 いらず 以外")
_USING = wordset("使う 使用 入る 入り 含む")
_JAPANESE_GRAMMAR = ("助詞", "助動詞", "補助記号", "接頭辞")
# One Japanese verb does for several English ones.
_ALSO = {"焼く": ("fry", "bake", "grill", "roast", "toast"), "焼き物": ("fry", "bake", "grill", "roast")}
_ALSO |= {"揚げ物": ("deep-fry",), "炒め物": ("fry",), "煮物": ("simmer",), "蒸し物": ("steam",)}
_GROUPS = {"乳製品": "dairy", "魚介類": "seafood", "ナッツ類": "nut"}

_ASKS = re.compile(
    r"^\W*(what|which|recipes?|dishes (with|that|using)|no(?!-)|without|anything|nothing)\b|\w-free\b"
    r"|何|なに|どれ|どの|どんな|レシピ|(料理|もの|[げめ煮しき]物)は?\W*$|使わ[なず]|使いません|なし|無し|抜き|不要|不使用",
    re.IGNORECASE,
)


def is_question(text: str) -> bool:
    """Otherwise it describes a moment."""
    return bool(_ASKS.search(text))


def read_question(text: str) -> list[Condition]:
    """A word that the lexicon lacks is taken for a food."""
    words = words_of(text)
    parts = _with_commas_read(list(_japanese_parts(words) if is_japanese(text) else _english_parts(words)))
    conditions: list[Condition] = []
    links: list[Link] = []
    for part in parts:
        if isinstance(part, Link):
            links.append(part)
        else:
            conditions[-1:] = _continued(conditions[-1], links, part) if conditions else [_new(links, part)]
            links = []
    if not conditions or Link.NOT in links:
        raise StepshotError(f"cannot read the question; {ADVICE}")
    return conditions


def _new(links: list[Link], term: Term) -> Condition:
    return Condition(((term,),), Link.NOT in links)


def _continued(last: Condition, links: list[Link], term: Term) -> list[Condition]:
    """What takes the place of the last condition, when these links and a term follow it."""
    *earlier, (*leading, latest) = last.patterns
    is_alike = bool({tag for tag, _ in term} & {tag for tag, _ in latest})
    if Link.NOT in links and Link.OR in links and not last.negated:
        raise StepshotError('cannot read "or" before "no"; ask the two questions one at a time')
    if Link.NOT in links or Link.BUT in links:
        return [last, _new(links, term)]
    if Link.OR in links:  # "boiled or fried eggs", but "fried eggs or boiled potatoes"
        ending = [(*leading, latest | term)] if is_alike else [(*leading, latest), (term,)]
        return [replace(last, patterns=(*earlier, *ending))]
    if set(links) == {Link.AND}:  # "fry onions and garlic" fries both, and "no eggs and milk" has neither
        return [last, Condition(((*leading, term) if is_alike else (term,),), last.negated)]
    if Link.AND in links or (links and last.negated):
        return [last, _new(links, term)]
    return [replace(last, patterns=(*earlier, (*leading, latest, term)))]


def _with_commas_read(parts: list[Term | Link]) -> list[Term | Link]:
    """A comma means what the next "and" or "or" does."""
    meant, read = Link.AND, []
    for part in reversed(parts):
        if part in (Link.AND, Link.OR):
            meant = Link(part)
        elif part in (Link.NOT, Link.BUT):
            meant = Link.AND
        read.append(meant if part is Link.COMMA else part)
    return read[::-1]


def _english_parts(words: list[Word]) -> Iterator[Term | Link]:
    for word, following in zip(words, [*words[1:], Word("")], strict=True):
        if following.text == "free":
            yield Link.NOT
        if word.text.endswith("n't"):
            yield Link.NOT
        elif word.text in _LINKS:
            yield _LINKS[word.text]
        elif word.text == "free":
            yield Link.BUT
        elif word.text not in _FILLERS:
            yield _term(word)


def _japanese_parts(words: list[Word]) -> Iterator[Term | Link]:
    """In English order: a clause's negation and its verb come before its nouns."""
    clause: list[Word] = []
    for place, word in enumerate(words):
        is_denied = any(each.text in _NOT_AFTER for each in _ending(words[place + 1 :]))
        goes_on = word.part_of_speech == "助詞-接続助詞"
        if word.text in _NOT_AFTER:
            yield from (Link.BUT, Link.NOT, *_clause_parts(clause))
            clause = []
        elif (word.text in _USING or goes_on) and not is_denied:
            yield from (Link.BUT, *_clause_parts(clause))
            clause = []
        else:
            clause.append(word)
    yield from (Link.BUT, *_clause_parts(clause))


def _ending(words: list[Word]) -> Iterator[Word]:
    """The words up to the next that names something."""
    for word in words:
        if word.senses and word.text not in _NOT_AFTER:
            return
        yield word


def _clause_parts(clause: list[Word]) -> list[Term | Link]:
    parts: list[Term | Link] = []
    for word in clause:
        if word.text in _LINKS:
            parts.append(_LINKS[word.text])
        elif word.text not in _FILLERS | _USING and not word.part_of_speech.startswith(_JAPANESE_GRAMMAR):
            parts.append(_term(word))
    while parts and isinstance(parts[-1], Link):
        parts.pop()
    tags = [{tag for tag, _ in part} for part in parts if not isinstance(part, Link)]
    ends_in_only_verb = tags[-1:] == [{"Ac"}] and {"Ac"} not in tags[:-1]
    return [parts[-1], *parts[:-1]] if ends_in_only_verb else parts


def _term(word: Word) -> Term:
    if word.text in _ALSO:
        return frozenset(("Ac", name) for name in _ALSO[word.text])
    if word.text in _GROUPS:
        return frozenset([("F", _GROUPS[word.text])])
    usable = [sense for sense in word.senses if sense[0] in ("F", "T", "Ac")]
    # A grill and to grill are one idea, but butter and to grease are not.
    return frozenset(sense for sense in usable if sense[1] == usable[0][1]) or frozenset(
        [("F", singular(word.text))]
    )
