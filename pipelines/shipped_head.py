"""Trains the memorability head that ships: `python -m pipelines.shipped_head DATA/memorability`."""

import argparse
from dataclasses import replace
from pathlib import Path

from resources.cache import Cache
from resources.home import home
from resources.memorability import encoder_name, photo_examples
from resources.models import CachedEncoder
from resources.settings import EncoderSettings
from stepshot.memorability.head import SHIPPED, blank_head
from stepshot.memorability.photos import read_scores
from stepshot.memorability.training import fit


def default_encoder() -> CachedEncoder:
    return CachedEncoder(EncoderSettings(), Cache(home() / "cache" / "frames.sqlite"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="the LNSIM photos, as scores.csv and images/")
    parser.add_argument("--out", type=Path, default=SHIPPED)
    arguments, encoder = parser.parse_args(), default_encoder()
    head = fit(
        blank_head(encoder_name(encoder.settings)), photo_examples(read_scores(arguments.photos), encoder)
    )
    arguments.out.write_bytes(replace(head, trained_on="outdoor scenes").to_bytes())
