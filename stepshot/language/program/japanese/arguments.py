"""A Japanese clause's arguments: lists of nouns, each closed by the particle that gives its role."""

import re
from dataclasses import dataclass, field, replace

from stepshot.language.program.amounts import read_japanese_amount
from stepshot.language.program.frame import Mention, Role
from stepshot.language.program.japanese.predicates import Morpheme, Predicate
from stepshot.language.program.japanese.references import GROUP_MARK, KINDS_OF_FOOD, reference_at
from stepshot.language.program.nouns import PARTS, REMOVABLE_PARTS, SHAPES, category, head
from stepshot.language.program.ontology import APPLIANCES, VESSELS, classify
from stepshot.language.wordset import wordset

_BARE_MARK = re.compile(rf"\W?(?:{GROUP_MARK.pattern}|\d+)\W?")
WHEREABOUTS = "の"  # the preposition of the pot in 鍋の湯, until the verb says "from" or "in"
_ROLES: dict[str, Role] = {"を": "object", "は": "object", "も": "object", "：": "object", ":": "object"}
_ROLES |= {"に": "goal", "へ": "goal", "で": "with", "から": "source"}
_MODIFIERS = {"残り": "remaining", "別": "another", "新しい": "another", "同じ": "same", "その": "the"}
_LISTING = wordset("、 , ， と や ・ および 及び")
_EITHER = wordset("か または 又は もしくは あるいは or")
_TOGETHER = wordset("一緒 いっしょ 共 とも")  # 水と一緒に煮る simmers what is at hand, with water
_ADVERBIAL = _TOGETHER | {"順"}  # their に marks no goal
_LOOK_AHEAD = 60  # morphemes: more than any real clause has left after a subordinate verb
_FORMS = wordset("leaf flake roll sprig")
_LEFTOVERS = wordset("water oil juice liquid moisture scum shell zest vein sinew")


@dataclass
class _Reader:
    """Goes through a clause once, holding nouns until a particle says what they are."""

    closed: list[list[Mention]] = field(default_factory=list)
    open: list[Mention] = field(default_factory=list)
    modifiers: tuple[str, ...] = ()
    possessor: bool = False  # the last noun was followed by の
    either: bool = False

    def noun(self, mention: Mention) -> None:
        mention = replace(mention, modifiers=self.modifiers + mention.modifiers, alternative=self.either)
        if self.possessor and self.open:
            self.open += self._possessed(self.open.pop(), mention)
        else:
            self.open.append(mention)
        self.modifiers, self.possessor, self.either = (), False, False

    def close(self, role: Role) -> None:
        if self.open:
            self.closed.append([_in_role(mention, role) for mention in self.open])
        self.open, self.possessor, self.modifiers = [], False, ()

    def subject(self) -> None:
        """A subject is no argument of the cook's. In 肉に火が通るまで, though, the meat is what is cooked."""
        if (
            self.closed
            and [mention.kind for mention in self.open] == ["heat"]
            and self.closed[-1][0].role == "goal"
        ):
            self.closed[-1] = [replace(m, role="object") if m.kind == "food" else m for m in self.closed[-1]]
        self.open = []

    def _possessed(self, owner: Mention, thing: Mention) -> list[Mention]:
        """What is meant by "owner の thing"."""
        if thing.kind == "it" or (thing.kind == "all" and owner.kind in ("food", "tool")):
            return [replace(owner, preposition=thing.preposition)]
        if owner.kind in ("group", "step") and _is_vague(thing):
            return [owner]
        if owner.kind == "tool" and thing.kind != "tool":
            return [replace(owner, preposition=WHEREABOUTS), thing]
        if owner.kind == "food" and thing.kind == "food":
            if head(thing.name) in PARTS | _LEFTOVERS - {"juice"} or category(thing.name) == "part":
                is_whole = head(thing.name) in (PARTS - REMOVABLE_PARTS) | SHAPES | _FORMS
                return [replace(owner, part=None if is_whole else thing.name)]
            name = " ".join(dict.fromkeys(f"{owner.name or ''} {thing.name or ''}".split())) or None
            return [replace(thing, text=f"{owner.text}の{thing.text}", name=name)]
        return [thing]


def _is_vague(mention: Mention) -> bool:
    return (
        mention.kind == "all"
        or mention.name in KINDS_OF_FOOD
        or category(mention.name) in ("mixture", "dish")
    )


def _in_role(mention: Mention, role: Role) -> Mention:
    """で marks both the pan that one fries in and the fork that one mashes with."""
    if mention.preposition == WHEREABOUTS:
        return (
            replace(mention, role="source")
            if role == "object"
            else replace(mention, role="goal", preposition=None)
        )
    if (
        role == "with"
        and mention.kind == "tool"
        and head(mention.name) in (VESSELS | APPLIANCES) - {"foil", "paper"}
    ):
        return replace(mention, role="goal", preposition="in")
    return replace(mention, role=role)


def read_mentions(words: list[Morpheme], inner: list[Predicate], offset: int) -> list[Mention]:
    """`inner` are the clause's subordinate verbs, whose indices count from `offset`."""
    reader = _Reader()
    starts = {predicate.first - offset: predicate for predicate in inner}
    index = 0
    while index < len(words):
        if predicate := starts.get(index):
            index = predicate.stop - offset
            _subordinate(reader, predicate, words[index : index + _LOOK_AHEAD])
        else:
            _read(reader, words, index)
            index += 1
    ends_with_to = bool(words) and any(word.text == "と" for word in words[-3:]) and not words[-1].entity
    has_object = any(group[0].role == "object" for group in reader.closed)
    is_place = has_object and all(mention.kind == "tool" for mention in reader.open)  # 水を鍋いっぱい入れる
    reader.close("with" if ends_with_to else "goal" if is_place else "object")
    return [mention for group in reader.closed for mention in group]


def _subordinate(reader: _Reader, predicate: Predicate, rest: list[Morpheme]) -> None:
    """Takes away the arguments that belong to the subordinate verb."""
    reader.open = [] if predicate.use != "modifier" or reader.possessor else reader.open
    if predicate.verb == "use" and reader.closed:
        reader.closed[-1] = [replace(mention, role="with") for mention in reader.closed[-1]]
    elif predicate.use in ("condition", "remark"):
        reader.closed = []
    elif rest and rest[0].text in ("もの", "物") and reader.closed and reader.closed[-1][0].role == "object":
        reader.open = reader.closed.pop()
    else:
        own = _own_roles(reader, predicate, rest)
        while reader.closed and reader.closed[-1][0].role in own:
            own.remove(reader.closed.pop()[0].role)
    if predicate.use == "modifier" and predicate.verb:
        reader.modifiers = (*reader.modifiers[-2:], predicate.verb)


def _own_roles(reader: _Reader, predicate: Predicate, rest: list[Morpheme]) -> set[Role]:
    """A role that comes up again later was the subordinate verb's; so is the oil of 油をひいた鍋."""
    own = {_ROLES[word.text] for word in rest if word.text in ("を", "に") and word.pos.startswith("助詞")}
    if predicate.verb in ("soak", "marinate", "dissolve"):
        own |= {"goal", "with"}
    last = reader.closed[-1][0] if reader.closed else None
    if last and predicate.use == "modifier" and (category(last.name) == "fat" or predicate.verb == "line"):
        own.add("object")
    if (
        last
        and predicate.use == "modifier"
        and classify(predicate.verb) == "Heat"
        and head(last.name) in APPLIANCES
    ):
        own.add("goal")  # レンジで温めた牛乳
    return own


def _read(reader: _Reader, words: list[Morpheme], index: int) -> None:
    word = words[index]
    entity = word.entity if word.entity and word.entity.tag in ("F", "T") else None
    within_name = entity and entity.concept and entity.text != word.text
    if not within_name and (mention := reference_at(words, index)):
        if word.text not in ("もの", "物") or not reader.open:  # 卵を溶いたもの is the egg
            reader.noun(mention)
    elif not entity:
        _read_function_word(reader, words, index)
    elif word.start == entity.start and not _BARE_MARK.fullmatch(entity.text):
        reader.noun(_with_amount(_thing(entity.text, entity.concept, entity.tag), words, index))


def _read_function_word(reader: _Reader, words: list[Morpheme], index: int) -> None:
    word = words[index]
    if word.text in _MODIFIERS:
        reader.modifiers += (_MODIFIERS[word.text],)
    elif word.text in _EITHER:
        reader.either = bool(reader.open)
    elif word.text == "の":
        owner = words[index - 1].entity
        follows_noun = not owner or owner.tag in ("F", "T")
        reader.possessor = bool(reader.open and follows_noun and not reader.modifiers)
    elif word.text in _LISTING:
        reader.possessor = False
    elif word.text in _TOGETHER and words[index - 1].text == "と":
        reader.close("with")
    elif word.text == "が":
        reader.subject()
    elif word.text in _ROLES and word.pos.startswith(("助詞", "補助記号")):
        _close(reader, word, words[index - 1])


def _close(reader: _Reader, particle: Morpheme, previous: Morpheme) -> None:
    """In 玉ねぎ1個薄切りに the particle marks the slices, and leaves the onion open."""
    marks_state = previous.entity and previous.entity.tag in ("Sf", "St", "D", "Ac") and not reader.possessor
    if not (marks_state and particle.text in ("に", "で")) and previous.text not in _ADVERBIAL:
        reader.close(_ROLES[particle.text])


def _thing(text: str, name: str | None, tag: str) -> Mention:
    if name in ("heat", "stove"):
        return Mention("heat", "object", text, "heat")
    if name == "ingredient":
        return Mention("all", "object", text, name)
    if name in ("surface", "side"):
        return Mention("it", "object", text, preposition="on")
    if name == "water" and "湯" in text:
        return Mention("food", "object", text, name, modifiers=("hot",))
    return Mention("food" if tag == "F" else "tool", "object", text, name)


def _with_amount(mention: Mention, words: list[Morpheme], index: int) -> Mention:
    """The amount comes after the noun (卵1個, 卵を1個) or before it (1個の卵)."""
    entity = words[index].entity
    assert entity
    for word in words[max(index - 2, 0) : index + 6]:
        amount = word.entity
        if amount and amount.tag == "Q":
            before = amount.end + 1 == entity.start and words[index - 1].text == "の"
            if before or 0 <= amount.start - entity.end <= 1:
                number, unit = read_japanese_amount(amount.text)
                return replace(mention, amount=number, unit=unit)
    return mention
