"""Which words of a sentence are the cook's actions.

The tagger also marks "chopped" in "chopped onion" and "burn" in "do not burn", and it misses rare verbs. So
an action is a verb, known to the tagger or to the ontology, that stands where an imperative can stand.
"""

from dataclasses import dataclass

from stepshot.language.program.english.words import (
    AUXILIARIES,
    CONNECTORS,
    DETERMINERS,
    NEGATIONS,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    Word,
    text_at,
)
from stepshot.language.program.ontology import CLASS_OF, classify
from stepshot.language.wordset import wordset

# They pass the action on to a later verb: "let the dough rise", "use a fork to mash it".
_LIGHT = wordset("let allow leave continue keep begin start use proceed bring return give")
_NEVER = wordset("""
    be do go have note enjoy try see remember ensure watch avoid feel follow let allow use continue begin
    start ground frozen beaten done left made given torn""")
_FOODS_TOO = wordset("""
    flour butter oil cream salt pepper juice zest ice batter bread seed skin shell bone fat""")
_NOUNS_TOO = wordset("""
    top heat roll mix spread slice peel whisk spoon grill core plate microwave fillet glaze dress dip
    layer line ladle rub stew toast puree pinch drop cube stick skewer sieve sandwich rest taste quarter
    spray steam light garnish blend flavor flavour pound flake tip work form shape process level pit
    batter""")
_ADJECTIVES_TOO = wordset("brown cool warm dry smooth crisp set clean wet open light lower")
_OBJECT_STARTS = DETERMINERS | PRONOUNS | {"together", "well"}
_FUNCTION_WORDS = PREPOSITIONS | CONNECTORS | SUBORDINATORS | AUXILIARIES | DETERMINERS | NEGATIONS
_FUNCTION_WORDS |= wordset("or of about half only even though although however otherwise what how here there")
_NEVER_BEFORE_COMMAND = DETERMINERS | PREPOSITIONS | AUXILIARIES | SUBORDINATORS | wordset("you i we they of")
_OBLIGATIONS = (
    ("you", "should"),
    ("you", "must"),
    ("you", "will"),
    ("need", "to"),
    ("sure", "to"),
    ("sure", "you"),
)
_COOKS = wordset("i we you let's")
_TIP_OPENINGS = wordset("tip tips note notes hint warning variation")


@dataclass(frozen=True)
class Verb:
    first: int  # index of the light verb that leads to it, or its own
    index: int
    lemma: str


def find_verbs(words: list[Word], suggestions: bool = False) -> list[Verb]:
    """With `suggestions`, "you can serve it with rice" counts as a command."""
    if words[0].text in _TIP_OPENINGS and text_at(words, 1) in (":", "-", "that"):
        return []
    found: list[Verb] = []
    scope = ""  # the negation or subordinator that governs the words since the last comma
    for index, word in enumerate(words):
        if found and index <= found[-1].index:
            continue
        if word.text in (",", ";", ":", "then"):
            scope = ""
        elif word.text in NEGATIONS or (word.text in SUBORDINATORS | AUXILIARIES and scope not in NEGATIONS):
            scope = word.text
        suggested = suggestions and word.text in CLASS_OF and _is_suggested(words, index)
        if verb := Verb(index, index, word.text) if suggested else _verb_at(words, index, found, scope):
            found.append(verb)
            scope = ""
    return found


def _verb_at(words: list[Word], index: int, found: list[Verb], scope: str) -> Verb | None:
    if scope in NEGATIONS:
        return None
    word = words[index]
    before = _before_adverbs(words, index)
    if word.gerund_of:
        follows = text_at(words, before) in ("before", "by") and _is_later_action(words, index, found)
        return Verb(index, index, word.gerund_of) if follows else None
    if not _is_imperative(words, index, before, found, scope):
        return None
    if word.text in _LIGHT and (passed_on := _after_light_verb(words, index)):
        return passed_on
    if word.text in ("start", "begin") and text_at(words, index + 1) == "with":
        return Verb(index, index, "start")
    is_tip = word.text in _NEVER or text_at(words, index + 1) in ("sure", "care", "certain")
    return None if is_tip or text_at(words, index + 2) == "mind" else Verb(index, index, word.text)


def _is_suggested(words: list[Word], index: int) -> bool:
    modal = _before_adverbs(words, index)
    return text_at(words, modal - 1) == "you" and text_at(words, modal) in ("can", "may")


def _before_adverbs(words: list[Word], index: int) -> int:
    index -= 1
    while index >= 0 and words[index].is_adverb and words[index].text != "then":
        index -= 1
    return index


def _is_later_action(words: list[Word], index: int, found: list[Verb]) -> bool:
    """True for "cool before slicing it" and "start by washing it", but not for "before serving"."""
    if text_at(words, index - 1) == "by":
        return text_at(words, index - 2) in ("start", "begin", "finish")
    return bool(found) and words[index].text != "serving" and index + 1 < len(words)


def _is_imperative(words: list[Word], index: int, before: int, found: list[Verb], scope: str) -> bool:
    word, previous, following = words[index], text_at(words, before), text_at(words, index + 1)
    known = word.text in CLASS_OF or word.text in _LIGHT
    tagged = word.tag == "Ac"
    # Whatever opens a sentence and takes an object is a verb, however rare.
    opens = not previous and following in ("the", "it", "them", "your") and not word.is_adverb
    if not (known or ((tagged or opens) and _could_be_verb(word))):
        return False
    if following in AUXILIARIES or following in ("of", ":", "side"):
        return False
    if previous in ("", ";", ":", "then") or (text_at(words, before - 1), previous) in _OBLIGATIONS:
        return True
    if _is_narrated(words, index):
        is_chat = word.text == "get" or classify(word.text) in ("Do", "Wait", "Serve")  # "I keep some"
        return not scope and not is_chat
    if previous in CONNECTORS or previous == "or":
        return _continues_commands(words, index, before, found, scope)
    return known and _starts_unannounced(words, index, previous, found, scope)


def _is_narrated(words: list[Word], index: int) -> bool:
    """A command told as a story: "then I fry it", "next you want to add the rice"."""
    cook = (
        index - 3 if (text_at(words, index - 2), text_at(words, index - 1)) == ("want", "to") else index - 1
    )
    opener = text_at(words, _before_adverbs(words, cook))
    return text_at(words, cook) in _COOKS and opener in CONNECTORS | {""}


def _could_be_verb(word: Word) -> bool:
    inflected = word.text.endswith(("ed", "ing", "ly", "s"))
    return word.text.isalpha() and not inflected and word.text not in _FUNCTION_WORDS


def _continues_commands(words: list[Word], index: int, before: int, found: list[Verb], scope: str) -> bool:
    """After a comma or "and": is this the next command, or the next thing in a list?"""
    word, following = words[index], text_at(words, index + 1)
    if scope and (not found or word.tag == "Af" or word.text in _ADJECTIVES_TOO):
        return False
    if following == "together" and word.text in _FOODS_TOO - {"cream"}:
        return False
    if following in _OBJECT_STARTS or (found and found[-1].index == before - 1):
        return True
    if not found:
        return text_at(words, before) == "," and _could_front(words[0])
    if word.text in _FOODS_TOO:
        return False
    return not _reads_as_noun(words, index)


def _reads_as_noun(words: list[Word], index: int) -> bool:
    """ "and brown sugar", "and spatula": the list goes on."""
    word = words[index]
    following = words[index + 1] if index + 1 < len(words) else None
    if following and word.tag in ("F", "T") and following.entity is word.entity:
        return True
    if word.text in _ADJECTIVES_TOO:
        is_listed = words[index - 1].text in (",", "and") and words[index - 2].tag == "F"
        return bool(following and following.tag == "F" and (is_listed or word.tag != "Ac"))
    return word.text in ("toast", "peel", "fillet") and word.tag == "F" and words[index - 2].tag == "F"


def _could_front(first: Word) -> bool:
    """Whether a sentence that starts so can still turn out to be a command."""
    return first.text not in (DETERMINERS | PRONOUNS | {"you", "i", "we", "there"})


def _starts_unannounced(words: list[Word], index: int, previous: str, found: list[Verb], scope: str) -> bool:
    """A command with no comma before it: "in a bowl mix the eggs"."""
    word, following = words[index], text_at(words, index + 1)
    if previous in _NEVER_BEFORE_COMMAND:
        return False
    if found:
        plainly_verb = word.text not in _FOODS_TOO | _NOUNS_TOO | _ADJECTIVES_TOO
        return not scope and plainly_verb and following in DETERMINERS and found[-1].index < index - 1
    if words[0].text in SUBORDINATORS:  # "when the onions turn brown add the rice"
        return following in _OBJECT_STARTS or word.text in ("add", "remove", "pour")
    if words[0].text not in PREPOSITIONS or following in ("", ","):
        return False
    return following in _OBJECT_STARTS or word.text not in _FOODS_TOO | _NOUNS_TOO | _ADJECTIVES_TOO


def _after_light_verb(words: list[Word], first: int) -> Verb | None:
    light = words[first].text
    reach = 12  # words: the longest noun phrase worth waiting for
    for index in range(first + 1, min(first + reach, len(words))):
        word, previous = words[index], words[index - 1].text
        if word.text in SUBORDINATORS or word.text in (";", "then"):
            return None
        if lemma := _passed_on(light, word, previous, index - first):
            return Verb(first, index, lemma)
        if word.text in (",", "and") and text_at(words, index + 1) in CLASS_OF.keys() - _FOODS_TOO:
            return None
    return None


def _passed_on(light: str, word: Word, previous: str, distance: int) -> str | None:
    if light in ("bring", "return"):
        return word.text if word.text in ("boil", "simmer") else None
    if light in ("continue", "keep", "begin", "start") and word.gerund_of and distance <= 2:
        return word.gerund_of
    if word.text not in CLASS_OF:
        return None
    if light == "give":  # "give it a good stir"
        return word.text if previous in ("a", "good", "quick", "gentle", "final") else None
    if light == "let":
        return word.text if previous not in DETERMINERS and word.tag not in ("F", "T") else None
    return word.text if previous == "to" and light != "keep" else None
