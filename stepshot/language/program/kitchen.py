"""The kitchen's state: what food there is, how much, where, how far cooked and what it is mixed with."""

from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import NamedTuple

from stepshot.language.program.amounts import SHARE

# How many items, tools, and foods of one mixture a step can refer back to. It keeps the time linear.
MEMORY = 40
# A picture of a mixture shows its bulk, not its seasoning.
_FAINTNESS = {"seasoning": 4, "herb": 3, "fat": 3, "liquid": 3, "sauce": 3, "mixture": 2, "sweet": 2}
_FAINTNESS |= {"flour": 1, "dairy": 1, "egg": 1}


def faintness(category: str | None) -> int:
    """0 for food that can still be seen once it is mixed with others, up to 4 for seasoning."""
    return _FAINTNESS.get(category or "", 0)


class Noun(NamedTuple):
    text: str  # in the recipe's language
    name: str | None  # in English

    @staticmethod
    def implied(name: str) -> "Noun":
        """For something that the recipe never names: the English stands in for its text."""
        return Noun(name, name)


class Food(NamedTuple):
    """A base ingredient."""

    noun: Noun
    category: str | None = None
    line: int | None = None  # its place in the ingredient list, if it is there
    words: frozenset[str] = frozenset()  # the rest of that line: "softened", "divided"
    group: str | None = None

    @property
    def is_main(self) -> bool:
        return not faintness(self.category)


@dataclass(frozen=True)
class Item:
    """A portion of one food, or a mixture. The foods added last come first."""

    foods: tuple[Food, ...]
    amount: float | None = None
    unit: str | None = None
    label: Noun | None = None  # what the recipe has called it: "batter"
    place: int | None = None  # the tool that holds it
    appliance: int | None = None  # the oven or refrigerator that it is in
    cooked: bool = False
    aside: bool = False
    done: frozenset[str] = frozenset()  # verbs
    steps: frozenset[int] = frozenset()  # the steps that worked on it
    touched: int = 0  # the last instruction that worked on it
    made: int = 0  # the last that changed it, which tasting does not


@dataclass(frozen=True)
class Tool:
    noun: Noun
    modifiers: frozenset[str] = frozenset()
    touched: int = 0


@dataclass
class Kitchen:
    """Items and tools by id. `worked` and `tools` are ordered by last use."""

    pantry: dict[int, Item] = field(default_factory=dict)
    worked: dict[int, Item] = field(default_factory=dict)
    tools: dict[int, Tool] = field(default_factory=dict)
    called: dict[Food, Noun] = field(default_factory=dict)  # what the steps call a listed ingredient
    ids: "count[int]" = field(default_factory=lambda: count(1))

    def __getitem__(self, key: int) -> Item:
        return self.worked.get(key) or self.pantry[key]

    def recent(self) -> list[int]:
        return list(islice(reversed(self.worked), MEMORY))

    def recent_tools(self) -> list[int]:
        return list(islice(reversed(self.tools), MEMORY))

    def contents(self, tool: int) -> list[int]:
        return [key for key in self.recent() if tool in (self[key].place, self[key].appliance)]

    def stock(self, item: Item) -> int:
        key = next(self.ids)
        self.pantry[key] = item
        return key

    def new_tool(self, tool: Tool) -> int:
        key = next(self.ids)
        self.tools[key] = tool
        return key

    def use(self, tool: int, instruction: int) -> None:
        self.tools[tool] = replace(self.tools.pop(tool), touched=instruction)

    def nouns(self, key: int, besides: str | None = None) -> list[Noun]:
        """What to call an item: its label or else its foods, the most visible first."""
        item = self[key]
        if item.label and item.label.text != besides:
            return [item.label]
        by_bulk = sorted(item.foods, key=lambda food: max(faintness(food.category), 1))
        return list(dict.fromkeys(self.called.get(food, food.noun) for food in by_bulk))

    def update(self, key: int, item: Item) -> None:
        (self.worked if key in self.worked else self.pantry)[key] = item

    def put(self, key: int, item: Item) -> None:
        """Makes it the most recent item."""
        self.pantry.pop(key, None)
        self.worked.pop(key, None)
        self.worked[key] = item

    def take(self, key: int, amount: float | None, unit: str | None) -> int:
        """Splits that much off if it is less than there is, and returns the portion."""
        item = self[key]
        if amount and unit == SHARE:
            taken = item.amount * amount if item.amount else None
        elif amount and item.amount and unit == item.unit and amount < item.amount:
            taken = amount
        else:
            return key
        left = item.amount - taken if item.amount and taken else None
        self.update(key, replace(item, amount=left))
        return self.stock(replace(item, amount=taken))

    def merge(self, keys: list[int]) -> int:
        """The mixture of these items. It stays where the last one, which receives the others, is."""
        keys = list(dict.fromkeys(keys))
        if len(keys) == 1:
            return keys[0]
        items = [(self.worked if key in self.worked else self.pantry).pop(key) for key in keys]
        base = next((item for item in reversed(items) if item.touched), items[-1])
        mixture = replace(
            base,
            foods=tuple(dict.fromkeys(food for item in items for food in item.foods)),
            amount=None,
            unit=None,
            label=base.label if all(item is base or _blends_in(item) for item in items) else None,
            cooked=all(item.cooked for item in items),
            steps=frozenset().union(*(item.steps for item in items)),
        )
        return self.stock(mixture)


def _blends_in(item: Item) -> bool:
    """Batter with raisins is still batter; batter with a sausage in it is not."""
    return all(food.category not in ("meat", "fish", "dish", "bread") for food in item.foods)
