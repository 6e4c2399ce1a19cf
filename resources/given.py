"""An asset's inputs that are not tables."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from resources.project import Project


@dataclass(frozen=True)
class Given:
    """Its version changes whenever its effect on a result may."""

    value: Any
    version: str


Provider = Callable[["Project", str], Given]  # The string is a recipe's id.
