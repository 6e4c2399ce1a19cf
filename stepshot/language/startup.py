"""Keeps spaCy from importing torch, which takes longer than all the rest of parsing a recipe."""

import sys
import threading

_PROBING_MODULE = "thinc.compat"  # where spaCy's thinc tries `import torch`, and does without if that fails


def keep_torch_out_of_spacy() -> None:
    """For a program's start. torch itself imports as ever, but thinc's wrappers for it will not work."""
    sys.meta_path.insert(0, _ProbeRefuser())


class _ProbeRefuser(threading.local):
    """Fails that one import. Another thread, which may be loading a model meanwhile, is not affected."""

    is_probing = False

    def find_spec(self, name: str, *_: object) -> None:
        if name == _PROBING_MODULE:
            self.is_probing = "torch" not in sys.modules
        elif name == "torch" and self.is_probing:
            self.is_probing = False
            raise ModuleNotFoundError("thinc is to do without torch", name=name)
