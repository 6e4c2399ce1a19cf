"""A user's JSON Lines file of examples, each of which may name photos beside it."""

from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, PlainValidator, ValidationError, ValidationInfo

from stepshot.errors import BadInput
from stepshot.photos import photo_named
from stepshot.recipes.prose import tidy
from stepshot.recipes.text_file import read_text

MAX_BYTES = 100_000_000

Line = TypeVar("Line", bound=BaseModel)


def _photos_named(names: object, about: ValidationInfo) -> tuple[Path, ...]:
    """From one path, a list of them, or null. Each starts from the file's folder."""
    assert about.context
    listed = names if isinstance(names, list) else [names] if names else []
    return tuple(photo_named(str(name), about.context["folder"]) for name in listed)


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("is blank")
    return text


Text = Annotated[str, AfterValidator(tidy)]
SomeText = Annotated[Text, AfterValidator(_not_blank)]
Photos = Annotated[tuple[Path, ...], PlainValidator(_photos_named)]


def read_lines(file: Path, kind: type[Line]) -> list[Line]:
    lines = enumerate(read_text(file, MAX_BYTES).split("\n"), 1)
    return [_parsed(text, kind, file, number) for number, text in lines if text.strip()]


def _parsed(text: str, kind: type[Line], file: Path, number: int) -> Line:
    try:
        return kind.model_validate_json(text, context={"folder": file.parent})
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"][:1]), first["msg"].removeprefix("Value error, ")])
        keys = ", ".join(kind.model_fields)
        raise BadInput(file, f"line {number}: {cause}; each line is one JSON object with {keys}") from None
