"""Failures that the user can mend, each told in one line."""

from pathlib import Path


class StepshotError(Exception):
    """Its message is shown to the user as it is, without a traceback."""


class BadInput(StepshotError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
