"""A game that has been played, and what it says of its targets and its player."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, PositiveInt, model_validator

from stepshot.memorability.game.sequence import Role, Showing

LEAST_VIGILANCE = 0.5
MOST_SHOWINGS = 10_000


def picture_name(file_digest: str, time_s: float) -> str:
    """Names a frame by its file's contents and its time within it, which moving or renaming leaves alone."""
    return f"{file_digest}@{time_s:.6f}"


def frame_named(picture: str) -> tuple[str, float]:
    if not (name := re.fullmatch(r"([0-9a-f]+)@(-?\d+\.\d+)", picture)):
        raise ValueError(f"{picture[:80]!r} is not the name of a frame")
    return name[1], float(name[2])


@dataclass(frozen=True)
class Trial:
    """A picture and its repeat. Views are numbered from 1, without the fixation frames."""

    picture: str
    first_view: int
    second_view: int
    detected: bool


class Game(BaseModel):
    """All that was shown and pressed, so that any other way of scoring can be applied later."""

    model_config = ConfigDict(frozen=True)

    id: str = Field(pattern=r"^[0-9a-f]{16}$")
    player: str = Field(min_length=1, max_length=200)
    played_at: AwareDatetime
    picture_ms: PositiveInt
    fixation_ms: PositiveInt
    showings: tuple[Showing, ...] = Field(max_length=MOST_SHOWINGS)
    shown: int = Field(ge=0)  # Fewer than all, if the player stopped early.
    pressed: tuple[PositiveInt, ...]  # The views at which the player pressed the key.

    @model_validator(mode="after")
    def _could_have_been_played(self) -> Self:
        if self.shown > len(self.showings) or max(self.pressed, default=0) > self.shown:
            raise ValueError("has answers to pictures that were not shown")
        for showing, views in self._views.items():
            frame_named(showing.picture)
            if len(views) != (1 if showing.role == "filler" else 2):
                raise ValueError(f"shows the {showing.role} {showing.picture} {len(views)} times")
        if len({showing.picture for showing in self._views}) < len(self._views):
            raise ValueError("gives one picture two roles")
        return self

    @property
    def trials(self) -> list[Trial]:
        """Of the targets whose repeat was shown."""
        return self._repeats("target")

    @property
    def vigilance(self) -> float | None:
        """The share of the vigilance repeats that the player caught; None if the game stopped before one."""
        checks = self._repeats("vigilance")
        return sum(check.detected for check in checks) / len(checks) if checks else None

    @property
    def counts(self) -> bool:
        return self.vigilance is not None and self.vigilance >= LEAST_VIGILANCE

    @property
    def false_alarm_rate(self) -> float:
        """The share of new pictures that the player took for repeats."""
        new = {views[0] for views in self._views.values() if views[0] <= self.shown}
        return len(new.intersection(self.pressed)) / max(len(new), 1)

    def result_file(self) -> str:
        """The paper's text file: a line for each target, and a last one for the player's attention."""
        lines: list[tuple] = []
        for showing, views in self._views.items():
            if showing.role == "target":
                first, second = (view if view <= self.shown else 0 for view in views)
                lines.append((showing.picture, int(first > 0), first, second, int(second in self.pressed)))
        checks = self._repeats("vigilance")
        caught = sum(check.detected for check in checks)
        lines = [*sorted(lines), ("vigilance", caught, len(checks), f"{self.vigilance or 0:.3f}")]
        return "".join(",".join(map(str, line)) + "\n" for line in lines)

    def _repeats(self, role: Role) -> list[Trial]:
        return [
            Trial(showing.picture, views[0], views[1], views[1] in self.pressed)
            for showing, views in self._views.items()
            if showing.role == role and views[1] <= self.shown
        ]

    @cached_property
    def _views(self) -> dict[Showing, list[int]]:
        views = defaultdict(list)
        for view, showing in enumerate(self.showings, 1):
            views[showing].append(view)
        return views
