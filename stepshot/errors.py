"""Failures that the user can mend, each told in one line."""

from pathlib import Path


class StepshotError(Exception):
    """Its message is shown to the user as it is, without a traceback."""


class BadInput(StepshotError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: {cause}")


def explain(error: BaseException) -> str:
    """One line for any error."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    line = next(iter(str(error).splitlines()), "")
    return line if isinstance(error, StepshotError) else f"{type(error).__name__}: {line}"
