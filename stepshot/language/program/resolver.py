"""Finds the food that an argument refers to, whether it is named, a pronoun or left out."""

from dataclasses import dataclass, replace

from stepshot.language.program import collectives
from stepshot.language.program import compatibility as fit
from stepshot.language.program.choices import Choices
from stepshot.language.program.frame import Frame, Mention
from stepshot.language.program.kitchen import Food, Item, Kitchen, Noun
from stepshot.language.program.nouns import STAPLES, VAGUE, category, head
from stepshot.language.program.ontology import OFF_HEAT, classify

# The weights of compatibility. A name outweighs the rest; among equal names, they decide.
_NAME, _AFFORDANCE, _RECENCY = 4.0, 0.1, 0.8
_LEAST_SIMILARITY = 0.45  # below it, the noun is a food that has not come up yet
_SURE_SIMILARITY = 0.7


@dataclass
class Resolver:
    kitchen: Kitchen
    choices: Choices
    listed: bool  # whether the recipe has an ingredient list

    def foods(self, frame: Frame, mention: Mention, taken: list[int], added: bool) -> list[int]:
        """`taken` are the clause's other arguments. What is `added` is not already in the dish at hand."""
        kitchen = self.kitchen
        if mention.kind == "food":
            return collectives.of_kind(kitchen, mention, taken, added) or [
                self._named(frame, mention, taken, added)
            ]
        if mention.kind == "step":
            return collectives.of_step(kitchen, int(mention.text), taken)
        if mention.kind == "group":
            return collectives.of_group(kitchen, mention.text, taken) or [self._unlisted(mention)]
        if mention.kind == "all" and (added or head(mention.name) == "ingredient" or not kitchen.worked):
            afresh = not added or bool(frame.stated("goal", "tool"))
            if keys := collectives.of_list(kitchen, mention, taken + self._excepted(frame), afresh):
                return keys
            if added or not kitchen.worked or "dry" in mention.modifiers:
                return [self._unlisted(mention)]
        return self.omitted(frame, taken)

    def omitted(self, frame: Frame, taken: list[int], poured_into: bool = False) -> list[int]:
        """The food at hand: the item that fits best, with any that were worked on in the same breath."""
        kitchen = self.kitchen
        worked = [key for key in kitchen.recent() if key not in taken]
        if not worked:
            unused = {} if taken or poured_into else kitchen.pantry
            scores = {key: fit.affords(frame.verb, item) for key, item in unused.items()}
            return [self.choices.choose(scores, kitchen)] if scores else []

        def compatibility(rank: int) -> float:
            item = kitchen[worked[rank]]
            if poured_into:  # salt goes into the pot, not onto the onion that was chopped since
                return fit.recency(rank) + 0.6 * self._in_open_vessel(item) + 0.1 * item.cooked - item.aside
            return (
                fit.recency(rank)
                + fit.state_fit(frame.verb, item)
                + _AFFORDANCE * fit.affords(frame.verb, item)
            )

        best = kitchen[worked[max(range(len(worked)), key=compatibility)]]
        return [
            k
            for k in reversed(worked)
            if (kitchen[k].touched, kitchen[k].place) == (best.touched, best.place)
        ]

    def _excepted(self, frame: Frame) -> list[int]:
        return [
            key
            for mention in frame.stated("except", "food")
            for key, item in self.kitchen.pantry.items()
            if fit.closest_food(mention, item)[1] >= _SURE_SIMILARITY
        ]

    def _in_open_vessel(self, item: Item) -> bool:
        holder = head(self.kitchen.tools[item.place].noun.name) if item.place else None
        return holder is not None and (holder == "bowl" or holder not in OFF_HEAT)

    def is_at_hand(self, mention: Mention) -> bool:
        foods = [food for key in self.kitchen.recent()[:1] for food in self.kitchen[key].foods]
        return any(fit.similarity(mention, food) >= _SURE_SIMILARITY for food in foods)

    def _named(self, frame: Frame, mention: Mention, taken: list[int], added: bool) -> int:
        kitchen = self.kitchen
        scores: dict[int, float] = {}
        used_up: dict[Food, float] = {}
        ranks = {key: rank for rank, key in enumerate(kitchen.recent())}
        # With one dish on the go and nowhere else named, what is added cannot be that dish.
        only_dish = added and len(ranks) == 1 and not frame.stated("goal") and mention.role == "object"
        for key in [*kitchen.pantry, *ranks]:
            item = kitchen[key]
            food, alike = fit.closest_food(mention, item)
            if len(item.foods) > 1 and (
                key in taken or _is_bound(frame, mention, food, item, ranks.get(key), added)
            ):
                used_up[food], alike = alike, 0.0
            if item.touched and not only_dish:
                alike = max(alike, fit.similarity_as_product(mention, item, self.listed, added))
            if alike >= _LEAST_SIMILARITY and key not in taken:
                scores[key] = _NAME * alike + self._circumstances(frame, mention, key, ranks.get(key), added)
        best_score = max(scores.values(), default=0.0)
        wanted = max(used_up, key=lambda food: used_up[food], default=None)
        if wanted and used_up[wanted] >= _SURE_SIMILARITY and _NAME * used_up[wanted] > best_score + 0.5:
            self.choices.found_used_up(wanted)
            return kitchen.stock(Item((wanted,)))  # unless backtracking does better, some was kept back
        if not scores or (head(mention.name) in STAPLES and best_score < _NAME * 0.6):
            return self._unlisted(mention)
        best = self.choices.choose(scores, kitchen)
        self._remember_name(best, mention)
        return kitchen.take(best, mention.amount, mention.unit)

    def _unlisted(self, mention: Mention) -> int:
        food = Food(Noun(mention.text, mention.name), category(mention.name))
        return self.kitchen.stock(Item((food,), mention.amount, mention.unit))

    def _circumstances(
        self, frame: Frame, mention: Mention, key: int, rank: int | None, added: bool
    ) -> float:
        item = self.kitchen[key]
        score = fit.detail_fit(mention, item) + fit.state_fit(frame.verb, item)
        if rank is None:  # lists run in the order of use
            return score + 0.5 * added - 0.01 * (item.foods[0].line or 0)
        return score + _RECENCY * fit.recency(rank) + _AFFORDANCE * fit.affords(frame.verb, item)

    def _remember_name(self, key: int, mention: Mention) -> None:
        """Later steps that leave the item out get the name that it was last given."""
        kitchen, item = self.kitchen, self.kitchen[key]
        food, alike = fit.closest_food(mention, item)
        noun = Noun(mention.text, mention.name)
        if item.touched and fit.similarity_as_product(mention, item, self.listed, added=False) > alike:
            if head(mention.name) not in VAGUE:
                kitchen.update(key, replace(item, label=noun))
            return
        kitchen.called[food] = noun if noun.name else food.noun
        if food.is_main:
            kitchen.update(key, replace(item, foods=tuple(dict.fromkeys((food, *item.foods))), label=None))


def _is_bound(
    frame: Frame, mention: Mention, food: Food, mixture: Item, rank: int | None, added: bool
) -> bool:
    """Whether the food has gone into the mixture for good, so that naming it means more of it.

    Fried chicken can be added to something else; its salt cannot, and nothing is added to itself.
    """
    if added:
        at_hand = rank == 0 and mixture.place is not None and not mixture.aside
        leads = food == next((other for other in mixture.foods if other.is_main), None)
        beaten_egg = food.category == "egg" and not any(other.is_main for other in mixture.foods)
        return at_hand or not (leads or beaten_egg or food.category in ("meat", "fish", "grain"))
    needs_it_pure = frame.verb in ("heat", "melt", "peel", "wash", "crack") or classify(frame.verb) == "Cut"
    return mention.role == "object" and needs_it_pure and not food.is_main
