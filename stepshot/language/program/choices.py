"""The near ties met in one run through a recipe, numbered so that a later run can go the other way."""

from dataclasses import dataclass, field

from stepshot.language.program.kitchen import Food, Kitchen

_NEAR_TIE = 0.7  # in units of compatibility: a rival this close is worth going back for


@dataclass
class Choices:
    overturned: frozenset[int] = frozenset()  # the ties that go to the runner-up in this run
    met: int = 0
    responsible: dict[Food, int] = field(default_factory=dict)  # the tie that took each food
    blamed: list[int | None] = field(default_factory=list)  # one entry for each impossible argument

    def choose(self, scores: dict[int, float], kitchen: Kitchen) -> int:
        best, *others = sorted(scores, key=lambda key: -scores[key])
        if others and scores[best] - scores[others[0]] < _NEAR_TIE:
            self.met += 1
            if self.met in self.overturned:
                best = others[0]
            self.responsible |= dict.fromkeys(kitchen[best].foods, self.met)
        return best

    def found_used_up(self, food: Food) -> None:
        self.blamed.append(self.responsible.get(food))
