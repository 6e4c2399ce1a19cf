"""Cuts kitchen12's videos into one-minute edits with two seconds to a step, as a corpus for benchmarks.speed.

python -m benchmarks.edits DATA OUT
"""

import shutil
import sys
from pathlib import Path

import av
import numpy as np

from benchmarks.cases import Case, as_written

SHOTS = 30
SHOT_S = 2
FRAMES_PER_S = 30


def write_edit(source: Path, case: Case, out: Path) -> None:
    """A shot from the middle of each step's longest interval, among shots in which no step is going on."""
    with av.open(source / "video.mov") as video:
        frames = {frame.time: frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)}
    times_s, spans_of = np.array(list(frames)), {step: target.spans for target, step, _ in case.targets()}
    shots = {}
    for step, spans in spans_of.items():
        seen = [span for span in spans if ((span[0] <= times_s) & (times_s <= span[1])).any()]
        shots[times_s[np.abs(times_s - np.mean(max(seen, key=np.ptp))).argmin()]] = step
    busy = [span for spans in spans_of.values() for span in spans]
    idle_s = [time_s for time_s in times_s if not any(start - 3 <= time_s <= end + 3 for start, end in busy)]
    shots = {idle_s[round(at)]: None for at in np.linspace(0, len(idle_s) - 1, SHOTS - len(shots))} | shots

    out.mkdir(parents=True)
    shutil.copyfile(source / "recipe.md", out / "recipe.md")
    labels = ["annotator,step,start_s,end_s"]
    with av.open(out / "video.mp4", "w") as video:
        stream = video.add_stream("libx264", FRAMES_PER_S, {"preset": "superfast", "sc_threshold": "0"})
        stream.height, stream.width, _ = frames[times_s[0]].shape
        for place, (time_s, step) in enumerate(sorted(shots.items())):
            labels += [f"epic,{step},{place * SHOT_S},{(place + 1) * SHOT_S - 0.01}"] if step else []
            for _ in range(SHOT_S * FRAMES_PER_S):
                video.mux(stream.encode(av.VideoFrame.from_ndarray(frames[time_s], "rgb24")))
        video.mux(stream.encode())
    (out / "labels.csv").write_text("\n".join(labels))


if __name__ == "__main__":
    data, out = map(Path, sys.argv[1:])
    for case in as_written(data, "en"):
        write_edit(data / "kitchen12" / "en" / case.video, case, out / case.video)
