"""An asset's inputs that are not tables."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Given:
    """Its version changes whenever its effect on a result may."""

    value: Any
    version: str


# From a `Project` and a recipe's id. Naming that class here would put all its imports in each code version.
Provider = Callable[[Any, str], Given]
