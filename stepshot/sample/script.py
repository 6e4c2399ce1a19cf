"""The sample recipes' scripts: what happens on the counter, one action for each phrase."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

_RECIPES = files(__package__) / "recipes"


@dataclass(frozen=True)
class Action:
    """Things are named as in things.txt, with spaces between them, bottom first."""

    step: int
    verb: str
    brings: str = ""  # a vessel and its contents, put down once the counter has been cleared
    beside: str = ""  # put down next to it
    tool: str = ""  # held while working; without one the hand is bare
    makes: str = ""  # what the contents become
    adds: str = ""  # or what is laid on them

    @property
    def is_filmed(self) -> bool:
        return bool(self.makes or self.adds)


@dataclass(frozen=True)
class Script:
    recipe_id: str
    counter: str  # its colour
    actions: tuple[Action, ...]
    cameras: tuple[str, ...]


def sample_ids() -> list[str]:
    return sorted(f.name.removesuffix(".toml") for f in _RECIPES.iterdir() if f.name.endswith(".toml"))


def load_script(recipe_id: str) -> Script:
    table = tomllib.loads((_RECIPES / f"{recipe_id}.toml").read_text(encoding="utf-8"))
    actions = tuple(Action(**row) for row in table["actions"])
    return Script(recipe_id, table["counter"], actions, tuple(table.get("cameras", ["video"])))


def recipe_markdown(recipe_id: str) -> bytes:
    return (_RECIPES / f"{recipe_id}.md").read_bytes()
