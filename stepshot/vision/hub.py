"""Pretrained models, downloaded once from Hugging Face."""

from collections.abc import Sequence
from pathlib import Path

import platformdirs

from stepshot.errors import StepshotError
from stepshot.progress import Bar, announce


class CannotDownload(StepshotError):
    pass


def models_folder() -> Path:
    """For what is made from downloaded models."""
    return platformdirs.user_cache_path("stepshot")


def download(model: str, revision: str, files: Sequence[str]) -> Path:
    """The folder that holds the files. A model that has been fetched before needs no network."""
    if Path(model).is_dir():
        return Path(model)

    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

    for name in files:
        path = try_to_load_from_cache(model, name, revision=revision)
        if not isinstance(path, str):
            try:
                # Fails at once without a network, where the download would retry for half a minute.
                get_hf_file_metadata(hf_hub_url(model, name, revision=revision))
                path = hf_hub_download(model, name, revision=revision, tqdm_class=Bar)
            except Exception as error:  # The client passes on those of whichever HTTP library it uses.
                cause = str(error.__cause__ or error).strip().splitlines()[0]
                raise CannotDownload(
                    f"{model}: cannot download {name} from huggingface.co ({cause})"
                ) from error
            announce(f"Downloaded {model}/{name}")
    return Path(str(path)).parent
