"""Pretrained models, downloaded once from Hugging Face."""

from collections.abc import Sequence
from pathlib import Path

from stepshot.errors import StepshotError
from stepshot.progress import announce


def download(model: str, revision: str, files: Sequence[str]) -> Path:
    """The folder that holds the files. A model that has been fetched before needs no network."""
    if Path(model).is_dir():
        return Path(model)

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    for name in files:
        path = try_to_load_from_cache(model, name, revision=revision)
        if not isinstance(path, str):
            try:
                path = hf_hub_download(model, name, revision=revision)
            except Exception as error:  # The client passes on those of whichever HTTP library it uses.
                cause = str(error.__cause__ or error).strip().splitlines()[0]
                raise StepshotError(
                    f"{model}: cannot download {name} from huggingface.co ({cause})"
                ) from error
            announce(f"Downloaded {model}/{name}")
    return Path(str(path)).parent
