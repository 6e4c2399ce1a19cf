"""A user's JSON Lines file of examples, each of which may name photos beside it."""

from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError, ValidationInfo

from stepshot.errors import BadInput
from stepshot.recipes.prose import tidy
from stepshot.recipes.text_file import read_text

MAX_BYTES = 100_000_000

Line = TypeVar("Line", bound=BaseModel)


def _beside_the_file(photo: Path, about: ValidationInfo) -> Path:
    assert about.context
    if not (found := about.context["folder"] / photo).is_file():
        raise ValueError(f"there is no photo {found}")
    return found


def _as_list(paths: object) -> object:
    return paths if isinstance(paths, list) else [paths] if paths else []


Text = Annotated[str, AfterValidator(tidy)]
SomeText = Annotated[Text, Field(min_length=1)]
Photos = Annotated[tuple[Annotated[Path, AfterValidator(_beside_the_file)], ...], BeforeValidator(_as_list)]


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
