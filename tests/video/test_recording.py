import os
from itertools import pairwise
from pathlib import Path

import av
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.video import recording
from stepshot.video.probe import Source
from stepshot.video.recording import probe_recording
from tests.video.filming import RATE, add_silence, all_frames, film, marked, number_of, photograph

NOON_S = 1_714_564_800
ALL_TAGS = {"movflags": "use_metadata_tags"}


def layout(clips):
    """Each camera's files and their starts."""
    cameras = {}
    for clip in clips:
        cameras.setdefault(clip.camera, []).append((clip.path.stem, clip.start_s))
        assert clip.part == len(cameras[clip.camera])
    return cameras


def arranged(*files):
    """Arranges files given as (name, seconds long[, seconds after noon[, device]])."""

    def source(name, duration_s, after_noon_s=None, device=""):
        started_s = None if after_noon_s is None else NOON_S + after_noon_s
        return Source(Path(f"{name}.mp4"), duration_s, 1920, 1080, started_s, device)

    sources = {source(*file).path: source(*file) for file in files}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recording, "probe_source", sources.get)
        return probe_recording(list(sources))


@pytest.mark.parametrize(
    "names",
    [
        ("GX010042", "GX020042"),
        ("GOPR0042", "GP010042"),
        ("GH020042", "GH010043"),
        ("part1", "part2"),
        ("Curry Part 2", "curry part 10"),
        ("part1-prep", "part2-frying"),
        ("1 of 2", "2 of 2"),
        ("カレー その１", "カレー その２"),
        ("前編", "後編"),
        ("IMG_0041", "IMG_0042"),
        ("00000", "00001"),
        ("VID_20240501_235000", "VID_20240502_001000"),
    ],
)
@pytest.mark.parametrize("clock", [None, 0])
def test_names_tell_parts_even_of_equal_length(names, clock):
    first, second = names
    clips = arranged((second, 600, clock), (first, 600, clock))
    assert layout(clips) == {first: [(first, 0), (second, 600)]}


@pytest.mark.parametrize(
    "files",
    [
        [("a", 600), ("b", 590)],
        [("video1", 600), ("video2", 600)],
        [("side", 600), ("top", 600)],
        [("side", 300), ("top", 600)],
        [("cam1", 600), ("cam2", 200)],
        [("カメラ1", 600), ("カメラ2", 200)],
        [("GX010042", 600), ("IMG_0007", 610)],
        [("side", 600, 0), ("top", 600, 9 * 3600)],
        [("IMG_0007", 610, 0, "iPhone"), ("GX010042", 600, 9 * 3600, "HERO")],
    ],
)
def test_cameras_without_clocks_that_agree_start_together(files):
    assert layout(arranged(*files)) == {name: [(name, 0)] for name, *_ in files}


ARRANGEMENTS = {
    "unlike files follow in the order given": (
        [("prep", 100), ("fry", 300)],
        {"prep": [("prep", 0), ("fry", 100)]},
    ),
    "numbered files of unlike length": ([("2", 100), ("1", 300)], {"1": [("1", 0), ("2", 300)]}),
    "two cameras in parts": (
        [("side_part1", 50), ("side_part2", 60), ("top_part1", 70), ("top_part2", 40)],
        {
            "side": [("side_part1", 0), ("side_part2", 50)],
            "top": [("top_part1", 0), ("top_part2", 70)],
        },
    ),
    "chapters go before the next take": (
        [("GX010042", 500), ("GX010043", 80), ("GX020042", 100)],
        {"GX010042": [("GX010042", 0), ("GX020042", 500), ("GX010043", 600)]},
    ),
    "clocks outrank numbers, and pauses are left out": (
        [("IMG_0001", 60, 900), ("IMG_9999", 60, 0)],
        {"IMG_9999": [("IMG_9999", 0), ("IMG_0001", 60)]},
    ),
    "a clock's rounding is no overlap": (
        [("a", 60.5, 0), ("b", 60, 60)],
        {"a": [("a", 0), ("b", 60.5)]},
    ),
    "clips dated by their export": (
        [("IMG_0041", 300, 3), ("IMG_0042", 80, 0), ("IMG_0044", 150, 7)],
        {"IMG_0041": [("IMG_0041", 0), ("IMG_0042", 300), ("IMG_0044", 380)]},
    ),
    "two phones": (
        [("IMG_0041", 300, 20), ("IMG_7310", 500, 0)],
        {"IMG_7310": [("IMG_7310", 0)], "IMG_0041": [("IMG_0041", 20)]},
    ),
    "a phone's clips beside a GoPro's chapters": (
        [("GX010042", 500, 0), ("GX020042", 400, 0), ("IMG_0001", 30, 100), ("IMG_0002", 30, 700)],
        {
            "GX010042": [("GX010042", 0), ("GX020042", 500)],
            "IMG_0001": [("IMG_0001", 100), ("IMG_0002", 700)],
        },
    ),
    "a pause between parts while another camera runs": (
        [("top_part1", 100, 0), ("top_part2", 100, 400), ("side", 600, 10)],
        {"top": [("top_part1", 0), ("top_part2", 400)], "side": [("side", 10)]},
    ),
    "one camera, moved": ([("top", 100, 0), ("side", 300, 200)], {"top": [("top", 0), ("side", 100)]}),
    "a folder per camera": (
        [("a/video", 60), ("b/video", 60)],
        {"a/video.mp4": [("video", 0)], "b/video.mp4": [("video", 0)]},
    ),
}


@pytest.mark.parametrize(("files", "expected"), ARRANGEMENTS.values(), ids=ARRANGEMENTS)
def test_arrangements(files, expected):
    assert layout(arranged(*files)) == expected


NAMES = ["top", "side", "part1", "part2", "GX010042", "GX020042", "IMG_0001", "IMG_0002", "a", "b/a"]


@given(
    st.lists(
        st.tuples(st.sampled_from(NAMES), st.integers(1, 500), st.none() | st.integers(0, 900)),
        min_size=1,
        unique_by=lambda file: file[0],
    )
)
def test_every_file_gets_one_place_and_a_cameras_clips_never_overlap(files):
    clips = arranged(*files)
    assert sorted(str(clip.path) for clip in clips) == sorted(f"{name}.mp4" for name, *_ in files)
    assert min(clip.start_s for clip in clips) == 0
    for earlier, later in pairwise(clips):
        assert earlier.camera != later.camera or earlier.start_s + earlier.duration_s <= later.start_s


def film_seconds(path, seconds, **tags):
    return film(path, seconds, ticks=range(0, seconds * RATE, RATE), tags=tags, muxer=ALL_TAGS)


def test_cameras_that_started_at_different_times_share_a_clock(tmp_path):
    top = film_seconds(tmp_path / "top.mp4", 20, creation_time="2024-05-01T03:00:07Z")
    shared = {
        "creation_time": "2024-06-01T00:00:00Z",
        "com.apple.quicktime.creationdate": "2024-05-01T12:00:00+0900",
    }
    iphone = film_seconds(tmp_path / "iphone.mov", 20, **shared)
    closed = {"creation_time": "2024-05-01T03:00:23Z", "com.android.version": "14"}
    android = film_seconds(tmp_path / "android.mp4", 20, **closed)
    starts_s = {clip.camera: clip.start_s for clip in probe_recording([top, iphone, android])}
    assert starts_s == pytest.approx({"iphone": 0, "android": 3, "top": 7}, abs=1)


def test_unset_clocks_and_modification_times_count_for_nothing(tmp_path):
    paths = [
        film_seconds(tmp_path / f"{day}.mp4", 5, creation_time=f"2000-01-0{day}T00:00:00Z") for day in (1, 2)
    ]
    os.utime(paths[0], (NOON_S, NOON_S))
    assert layout(probe_recording(paths)) == {"1": [("1", 0)], "2": [("2", 0)]}


def test_gopro_chapters_with_data_streams_are_one_camera(tmp_path):
    def add_timecode_and_sound(container, video):
        video.metadata["timecode"] = "12:00:00:00"
        add_silence(container, 2)

    tags = {"creation_time": "2024-05-01T12:00:00Z"}
    paths = [film(tmp_path / f"GX0{n}0042.MP4", prepare=add_timecode_and_sound, tags=tags) for n in (2, 1)]
    for path in paths:  # PyAV cannot write telemetry, so the sound is relabelled as that.
        path.write_bytes(
            path.read_bytes().replace(b"soun", b"meta").replace(b"mp4a", b"gpmd").replace(b"esds", b"free")
        )
    with av.open(paths[0]) as container:
        assert len(container.streams.data) == 2
    assert layout(probe_recording(paths)) == {"GX010042": [("GX010042", 0), ("GX020042", 1.6)]}
    assert [number_of(frame) for frame in all_frames(paths[0])] == list(range(40))


@pytest.mark.parametrize("dated", [False, True])
def test_each_folder_of_stills_is_a_camera(tmp_path, dated):
    for folder, seconds in {"001": [0, 4, 9], "002": [2, 8]}.items():
        for second in seconds:
            taken = f"2024:05:01 12:00:0{second}" if dated else None
            photograph(tmp_path / folder / f"{second}.jpg", marked(), taken=taken)
    clips = probe_recording([tmp_path / "001", tmp_path / "002"])
    assert layout(clips) == {"001": [("001", 0)], "002": [("002", 2 if dated else 0)]}


def test_a_file_named_twice_counts_once(tmp_path):
    path = film(tmp_path / "video.mp4", 3)
    assert layout(probe_recording([path, path])) == {"video": [("video", 0)]}
