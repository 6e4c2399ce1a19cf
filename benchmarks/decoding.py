"""Times the reading of a video, and checks the small pictures against Pillow's resize.

python -m benchmarks.decoding VIDEO
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from stepshot.video.decode import read_frames
from stepshot.video.index import frame_index
from stepshot.video.recording import probe_recording

SIZE = (224, 224)  # The encoder's input.
SAMPLES = 60


@contextmanager
def timed(what: str, count: int = 1) -> Iterator[None]:
    started_s = time.process_time()
    yield
    print(f"{what:<44}{(time.process_time() - started_s) * 1000 / count:8.1f} ms of processor time")


def spread(times_s: np.ndarray) -> np.ndarray:
    return times_s[:: len(times_s) // SAMPLES + 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    with timed("Probing and indexing"):
        [clip] = probe_recording([parser.parse_args().video])
        index = frame_index(clip)
    keys_s, any_s = spread(index.times_s[index.is_key]), spread(index.times_s)
    with timed("A key frame", len(keys_s)):
        frames = list(read_frames(clip, keys_s))
    with timed("Any one frame", len(any_s)):
        for _ in read_frames(clip, any_s):
            pass
    with timed(f"Shrinking a frame to {SIZE[0]}×{SIZE[1]}", len(frames)):
        small = [frame.pixels(*SIZE) for frame in frames]
    with timed("The same through a full picture and Pillow", len(frames)):
        reference = [frame.picture().resize(SIZE, Image.Resampling.BILINEAR) for frame in frames]
    difference = np.abs(np.array(reference, int) - small).mean()
    print(f"Mean absolute difference between the two: {difference:.2f} of 255")


if __name__ == "__main__":
    main()
