"""Finds what an argument refers to, whether it is named, a pronoun or left out."""

from dataclasses import dataclass, field, replace

from stepshot.language.program import compatibility as fit
from stepshot.language.program.frame import Frame, Mention
from stepshot.language.program.kitchen import Food, Item, Kitchen, Noun, Tool
from stepshot.language.program.nouns import STAPLES, category, head, stems
from stepshot.language.program.ontology import APPLIANCES, STOVETOP, VESSELS, classify, wordset

# The weights of compatibility. A name outweighs the rest; among equal names, they decide.
_NAME, _AFFORDANCE, _RECENCY = 4.0, 0.1, 0.8
_LEAST_SIMILARITY = 0.45  # below it, the noun is a food that has not come up yet
_NEAR_TIE = 0.7  # a rival this close is worth going back for

_COLLECTIVES = {
    "vegetable": ("vegetable",),
    "veggie": ("vegetable",),
    "fruit": ("fruit",),
    "herb": ("herb",),
    "spice": ("seasoning",),
    "seasoning": ("seasoning",),
    "nut": ("nut",),
    "meat": ("meat",),
    "fish": ("fish",),
    "seafood": ("fish",),
    "pasta": ("grain",),
    "noodle": ("grain",),
}
_DRY = ("flour", "seasoning", "sweet", "grain")
_WET = ("liquid", "dairy", "egg", "fat", "sauce")
_NEW = wordset("a an another separate second new clean one two")
_KNOWN = wordset("the same prepared preheated hot each greased your")


@dataclass
class Choices:
    """The near ties met in one run through the recipe, numbered, so that a later run can go the other way."""

    reversed: frozenset[int] = frozenset()
    met: int = 0
    responsible: dict[Food, int] = field(default_factory=dict)  # the near tie that took each food
    blamed: list[int | None] = field(default_factory=list)  # one entry for each impossible argument


@dataclass
class Resolver:
    kitchen: Kitchen
    choices: Choices
    listed: bool  # whether the recipe has an ingredient list

    def foods(self, frame: Frame, mention: Mention, taken: list[int], added: bool) -> list[int]:
        """`taken` are the clause's other arguments. What is `added` cannot come out of a mixture."""
        if mention.kind == "food":
            return self._named(frame, mention, taken, added)
        if mention.kind == "step":
            return self._from_step(int(mention.text), taken)
        if mention.kind == "group":
            return self._unmixed(taken, [k for k in self._everything() if self._in_group(k, mention.text)])
        if mention.kind == "all":
            return self._all(frame, mention, taken, added)
        return self.omitted(frame, taken, receiving=mention.role == "goal")

    def omitted(self, frame: Frame, taken: list[int], receiving: bool = False) -> list[int]:
        """The food at hand: the item that fits best, with any that were worked on in the same breath."""
        kitchen = self.kitchen
        worked = [key for key in kitchen.recent() if key not in taken]
        scores = {}
        for rank, key in enumerate(worked):
            item = kitchen[key]
            scores[key] = fit.recency(rank) + fit.state_fit(frame.verb, item)
            if receiving:
                scores[key] += 0.6 * (item.place is not None and classify(frame.verb) != "Coat") - item.aside
            else:
                scores[key] += _AFFORDANCE * fit.affords(frame.verb, item)
        if not worked and not receiving and not taken:
            scores = {key: fit.affords(frame.verb, item) for key, item in kitchen.pantry.items()}
        if not scores:
            return []
        best = self._choose(scores, near=_NEAR_TIE if not worked else 0.0)
        together = [k for k in worked if kitchen[k].touched == kitchen[best].touched]
        return [k for k in reversed(together) if kitchen[k].place == kitchen[best].place] or [best]

    def tool(self, mention: Mention) -> int:
        kitchen, said = self.kitchen, frozenset(mention.modifiers)
        noun = Noun(mention.text, mention.name)
        candidates = [k for k in kitchen.recent_tools() if _same_tool(mention, kitchen.tools[k])]
        if head(mention.name) in APPLIANCES and candidates and mention.name != "dutch oven":
            return candidates[0]
        if said & _NEW and not said & _KNOWN:
            candidates = [k for k in candidates if "prepared" in said and not kitchen.contents(k)]
        if not candidates:
            return kitchen.new_tool(Tool(noun, said))

        def likeness(key: int) -> tuple[bool, bool, int]:
            tool = kitchen.tools[key]
            ready = "prepared" in said and not kitchen.contents(key)
            return ready, tool.noun.name == noun.name, len(said & tool.modifiers - _KNOWN)

        return max(candidates, key=likeness)

    def _named(self, frame: Frame, mention: Mention, taken: list[int], added: bool) -> list[int]:
        kitchen = self.kitchen
        scores: dict[int, float] = {}
        used_up: list[tuple[float, Food]] = []
        ranks = {key: rank for rank, key in enumerate(kitchen.recent())}
        for key in [*kitchen.pantry, *ranks]:
            item = kitchen[key]
            alike, food = max(((fit.similarity(mention, f), f) for f in item.foods), key=lambda pair: pair[0])
            if len(item.foods) > 1 and (key in taken or (added and _is_bound(food, item, ranks.get(key)))):
                used_up.append((alike, food))
                alike = 0.0
            if item.touched:
                alike = max(alike, fit.similarity_as_product(mention, item, self.listed))
            if alike >= _LEAST_SIMILARITY and key not in taken:
                scores[key] = _NAME * alike + self._circumstances(frame, mention, key, ranks.get(key), added)
        if (members := self._collective(mention, taken)) and not self._bought_as(mention, scores):
            return members
        alike, food = max(used_up, key=lambda pair: pair[0], default=(0.0, None))
        if food and alike >= 0.7 and _NAME * alike > max(scores.values(), default=0.0) + 0.5:
            self.choices.blamed.append(self.choices.responsible.get(food))
            return [kitchen.stock(Item((food,)))]
        if not scores or (head(mention.name) in STAPLES and max(scores.values()) < _NAME * 0.6):
            noun = Noun(mention.text, mention.name)
            return [kitchen.stock(Item((Food(noun, category(mention.name)),), mention.amount, mention.unit))]
        best = self._choose(scores, _NEAR_TIE)
        self._label(best, mention)
        return [kitchen.take(best, mention.amount, mention.unit)]

    def _circumstances(
        self, frame: Frame, mention: Mention, key: int, rank: int | None, added: bool
    ) -> float:
        item = self.kitchen[key]
        score = fit.detail_fit(mention, item) + fit.state_fit(frame.verb, item)
        if rank is None:  # lists run in the order of use
            return score + 0.5 * added - 0.01 * (item.foods[0].line or 0)
        return score + _RECENCY * fit.recency(rank) + _AFFORDANCE * fit.affords(frame.verb, item)

    def _label(self, key: int, mention: Mention) -> None:
        item = self.kitchen[key]
        as_food = max(fit.similarity(mention, food) for food in item.foods)
        if item.touched and fit.similarity_as_product(mention, item, self.listed) > as_food:
            shelf = self.kitchen.worked if key in self.kitchen.worked else self.kitchen.pantry
            shelf[key] = replace(item, label=Noun(mention.text, mention.name))

    def _choose(self, scores: dict[int, float], near: float) -> int:
        best, *others = sorted(scores, key=lambda key: -scores[key])
        if others and scores[best] - scores[others[0]] < near:
            self.choices.met += 1
            if self.choices.met in self.choices.reversed:
                best = others[0]
            self.choices.responsible |= dict.fromkeys(self.kitchen[best].foods, self.choices.met)
        return best

    def _everything(self) -> list[int]:
        return [*self.kitchen.pantry, *reversed(self.kitchen.recent())]

    def _unmixed(self, taken: list[int], keys: list[int]) -> list[int]:
        return [key for key in keys if key not in taken]

    def _in_group(self, key: int, mark: str) -> bool:
        return any(food.group == mark for food in self.kitchen[key].foods)

    def _collective(self, mention: Mention, taken: list[int]) -> list[int]:
        """ "the vegetables": those not yet in a mixture or, failing that, the mixture that holds them."""
        words = stems(mention.name or "")
        kinds = _COLLECTIVES.get(words[-1], ()) if len(words) == 1 else ()
        keys = self._unmixed(taken, self._everything()) if kinds else []
        holding = [k for k in keys if any(food.category in kinds for food in self.kitchen[k].foods)]
        pure = [k for k in holding if all(food.category in kinds for food in self.kitchen[k].foods)]
        prepared = [key for key in holding if self.kitchen[key].touched]
        if mention.role == "goal" or (prepared and kinds[0] in ("meat", "fish", "grain")):
            return prepared[-1:] or pure
        return pure or prepared[-1:]

    def _bought_as(self, mention: Mention, scores: dict[int, float]) -> bool:
        """Whether something really goes by this name, as "mixed vegetables" does."""
        return any(head(f.noun.name) == head(mention.name) for key in scores for f in self.kitchen[key].foods)

    def _from_step(self, step: int, taken: list[int]) -> list[int]:
        return self._unmixed(taken, [k for k in self.kitchen.recent() if step in self.kitchen[k].steps])

    def _all(self, frame: Frame, mention: Mention, taken: list[int], added: bool) -> list[int]:
        kitchen, said = self.kitchen, {*mention.modifiers, *stems(mention.name or "")}
        unused = self._unmixed(taken, list(kitchen.pantry))
        if "ingredient" not in said and not said & {"remaining", "rest"} and not added and kitchen.worked:
            return self.omitted(frame, taken)
        if kinds := _DRY if "dry" in said else _WET if said & {"wet", "liquid"} else ():
            made = [
                key
                for key in self._unmixed(taken, kitchen.recent())
                if 3 * sum(f.category in kinds for f in kitchen[key].foods) >= 2 * len(kitchen[key].foods)
            ]
            return made[:1] or [key for key in unused if kitchen[key].foods[0].category in kinds]
        section = [k for k in unused if said & set(stems(kitchen[k].foods[0].group or ""))]
        if ("first" in said and mention.amount) or ("next" in said and mention.amount):
            return unused[: int(mention.amount)]
        if section or said & {"remaining", "rest", "other"}:
            return section or unused
        loose = [key for key in self._unmixed(taken, kitchen.recent()) if kitchen[key].place is None]
        if kitchen.worked and not added and not loose and "all" not in said:
            return self.omitted(frame, taken)
        return unused + loose[::-1] or self.omitted(frame, taken)


def _is_bound(food: Food, mixture: Item, rank: int | None) -> bool:
    """Salt cannot be taken back out, and nothing is added to itself; but fried chicken can be added later."""
    at_hand = rank == 0 and mixture.place is not None and not mixture.aside
    minor = food.category in ("seasoning", "fat", "liquid", "sweet", "sauce", "flour", "dairy", "herb")
    return at_hand or (minor and not mixture.aside)


def _same_tool(mention: Mention, tool: Tool) -> bool:
    said, known = head(mention.name), head(tool.noun.name)
    if mention.text == tool.noun.text or (mention.name and mention.name == tool.noun.name):
        return True
    is_generic = len(stems(mention.name or "")) == 1 and mention.text.isascii()
    if is_generic and said in ("pan", "pot"):
        return known in STOVETOP - {"kettle"} or (said == "pan" and known in ("sheet", "dish", "tin"))
    return is_generic and said == known and said in VESSELS
