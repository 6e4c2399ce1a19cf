"""What every section of the settings is declared with."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict

from resources.digests import digest
from resources.home import home


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    @property
    def version(self) -> str:
        return _version_of(self)


@lru_cache(maxsize=64)  # Every look at every recipe asks for it.
def _version_of(section: Section) -> str:
    return digest(section.model_dump())


def in_home(path: str) -> Path:
    """A path in the settings. A relative one starts at the folder that holds them."""
    return home() / Path(path).expanduser()


def _folder_or_hub_name(model: str) -> str:
    if model and (folder := in_home(model)).is_dir():
        return str(folder)
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", model):
        raise ValueError(f"{model} is neither a folder nor a Hugging Face name such as owner/model")
    return model


ModelName = Annotated[str, AfterValidator(_folder_or_hub_name)]
