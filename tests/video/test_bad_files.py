import os
import socket
import struct
from pathlib import Path

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stepshot.errors import BadInput
from stepshot.video import limits, packets
from stepshot.video.decode import read_frames
from stepshot.video.index import frame_index
from tests.video.filming import (
    RATE,
    add_silence,
    all_frames,
    clip_of,
    film,
    number_of,
    overwrite,
    packet_spans,
)

INDEX_FIRST = {"movflags": "faststart"}


def refusal(path):
    with pytest.raises(BadInput) as error:
        clip_of(path)
    message = str(error.value)
    assert message.startswith(f"{path}: ")
    assert "\n" not in message
    return message.removeprefix(f"{path}: ")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no such file"), (b"", "is empty"), (b"1. Boil the water.\n" * 99, "not a video")],
)
def test_a_file_that_is_no_video_is_refused(tmp_path, content, cause):
    path = tmp_path / "video.mp4"
    if content is not None:
        path.write_bytes(content)
    assert cause in refusal(path)


def test_a_pipe_is_refused_without_waiting_for_it(tmp_path):
    os.mkfifo(tmp_path / "video.mp4")
    assert "not a regular file" in refusal(tmp_path / "video.mp4")


def test_audio_alone_is_refused(tmp_path):
    with av.open(tmp_path / "video.mp4", "w") as container:
        add_silence(container, 1)
    assert "only audio" in refusal(tmp_path / "video.mp4")


@pytest.mark.parametrize("bytes_of_index", [-4, 30])
def test_a_missing_or_partial_moov_atom_is_named(tmp_path, bytes_of_index):
    path = film(tmp_path / "video.mp4")
    os.truncate(path, path.read_bytes().rindex(b"moov") + bytes_of_index)
    assert "moov" in refusal(path)


@pytest.mark.parametrize(
    ("name", "settings"), [("a.mp4", {"muxer": INDEX_FIRST}), ("a.mkv", {}), ("a.avi", {"codec": "mpeg4"})]
)
def test_a_file_cut_short_is_used_as_far_as_it_goes(tmp_path, name, settings):
    path = film(tmp_path / name, 150, **settings)
    os.truncate(path, packet_spans(path)[50][0] + 20)
    clip = clip_of(path)
    assert "cut short: its header says 0:00:06 but it ends at 0:00:02" in clip.warning
    assert clip.duration_s == pytest.approx(2, abs=0.05)
    assert [number_of(frame) for frame in all_frames(path)] == list(range(50))


def test_a_file_cut_before_its_first_frame_is_refused(tmp_path):
    path = film(tmp_path / "video.mp4", muxer=INDEX_FIRST)
    os.truncate(path, packet_spans(path)[0][0] + 20)
    assert "no video frames" in refusal(path)


def test_an_mp4_header_that_overstates_the_length_is_not_believed(tmp_path):
    path = film(tmp_path / "video.mp4")
    for box in (b"mvhd", b"mdhd"):
        overwrite(path, path.read_bytes().rindex(box) + 20, (2**31 - 1).to_bytes(4))
    assert clip_of(path).duration_s == pytest.approx(1.6)
    assert len(all_frames(path)) == 40


def test_a_matroska_header_that_overstates_the_length_is_not_believed(tmp_path):
    path = film(tmp_path / "video.mkv")
    overwrite(path, path.read_bytes().index(b"\x44\x89\x88") + 3, struct.pack(">d", 100 * 3600e3))
    assert clip_of(path).duration_s == pytest.approx(1.6)
    assert "header says" in clip_of(path).warning


def test_sound_that_outlasts_the_pictures_is_no_cut(tmp_path):
    path = film(tmp_path / "video.mkv", prepare=lambda container, _: add_silence(container, 5))
    assert clip_of(path).warning is None


@pytest.mark.parametrize("harm", ["header", "middle"])
@pytest.mark.parametrize(("damaged", "lost"), [(0, range(10)), (20, range(20, 30)), (21, [21])])
def test_damage_costs_only_the_frames_drawn_from_it(tmp_path, harm, damaged, lost):
    path = film(tmp_path / "video.mp4")
    position, size = packet_spans(path)[damaged]
    start = 0 if harm == "header" else size * 2 // 3
    overwrite(path, position + start, b"\xff" * 8 + bytes(size - start - 8))
    assert [number_of(frame) for frame in all_frames(path)] == [n for n in range(40) if n not in lost]
    assert list(read_frames(clip_of(path), [lost[-1] / RATE])) == []


def test_a_file_with_no_undamaged_frame_is_refused(tmp_path):
    path = film(tmp_path / "video.mp4")
    for position, size in packet_spans(path).values():
        overwrite(path, position, bytes(size))
    assert "damaged" in refusal(path)


@pytest.fixture(scope="module", params=["video.mp4", "video.mkv", "video.ts"])
def undamaged_file(request, tmp_path_factory):
    path = film(tmp_path_factory.mktemp("damage") / request.param, 12)
    return path, path.read_bytes()


@given(seed=st.integers(0, 10_000))
def test_random_damage_gives_ordered_frames_or_a_refusal(undamaged_file, seed):
    path, content = undamaged_file
    random = np.random.default_rng(seed)
    damaged = np.frombuffer(content, np.uint8).copy()
    # Headers lie at either end.
    damaged[random.integers(-1000, 1000, 8)] = random.integers(0, 256, 8)
    path = path.with_stem(str(seed))
    path.write_bytes(damaged.tobytes())
    try:
        clip = clip_of(path)
    except BadInput:
        return
    index_s = frame_index(clip).times_s
    times_s = [frame.time_s for frame in read_frames(clip, index_s) if frame.pixels(8, 8).size]
    assert times_s == sorted(set(times_s) & set(index_s))


@pytest.mark.parametrize("name", ["video.mp4", "video.mkv"])
def test_a_video_past_the_length_limit_is_refused_unread(tmp_path, monkeypatch, name):
    monkeypatch.delattr(packets, "_from_reading")
    ticks = [hour * 3600 * RATE for hour in range(30)]
    assert "24 hours" in refusal(film(tmp_path / name, 30, ticks=ticks, codec="mjpeg", pix_fmt="yuvj420p"))


def test_a_video_past_the_pixel_limit_is_refused(tmp_path):
    path = film(tmp_path / "video.mov", 1, codec="mjpeg", pix_fmt="yuvj420p")
    content = path.read_bytes()
    for size_at in (content.index(b"\xff\xc0") + 5, content.rindex(b"stsd") + 44):
        overwrite(path, size_at, struct.pack(">HH", 12_000, 12_000))
    assert "limit of 67 megapixels" in refusal(path)


@pytest.mark.parametrize(
    ("limit", "name"), [("MAX_FILE_BYTES", "a.mp4"), ("MAX_FRAMES", "a.mp4"), ("MAX_FRAMES", "a.mkv")]
)
def test_a_video_past_a_size_limit_is_refused(tmp_path, monkeypatch, limit, name):
    monkeypatch.setattr(limits, limit, 30)
    assert "limit" in refusal(film(tmp_path / name))


PLAYLISTS = {
    "concat": "ffconcat version 1.0\nfile '{}'\n",
    "m3u8": "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXT-X-MEDIA-SEQUENCE:0\n#EXTINF:2,\n{}\n#EXT-X-ENDLIST\n",
}


@pytest.mark.parametrize("kind", PLAYLISTS)
def test_a_playlist_cannot_bring_in_another_file(tmp_path, kind):
    film(tmp_path / "private.ts")
    path = tmp_path / f"video.{kind}"
    path.write_text(PLAYLISTS[kind].format("private.ts"))
    with av.open(path) as unguarded:
        assert len(list(unguarded.decode(video=0))) == 40
    assert "not a video" in refusal(path)
    assert "not a video" in refusal(path.rename(tmp_path / "video.mp4"))


@pytest.mark.parametrize("kind", PLAYLISTS)
def test_a_playlist_cannot_reach_an_address(tmp_path, kind):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        path = tmp_path / f"video.{kind}"
        path.write_text(PLAYLISTS[kind].format(f"http://127.0.0.1:{listener.getsockname()[1]}/a.ts"))
        assert "not a video" in refusal(path)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_reference_movie_cannot_bring_in_another_file(tmp_path):
    content = film(tmp_path / "private.mov").read_bytes()
    # A Macintosh alias record: the path at its end is looked up one level up from here and one down.
    target = b"disk:private.mov"
    record = bytes(130) + struct.pack(">hh", 1, 1) + bytes(16) + struct.pack(">hh", 2, len(target)) + target
    alias = struct.pack(">I4sI", len(record) + 16, b"alis", 0) + record + b"\xff\xff\0\0"
    start = content.rindex(b"dref") + 12
    movie = bytearray(content[:start] + alias + content[start + 12 :])
    for box in (b"moov", b"trak", b"mdia", b"minf", b"dinf", b"dref"):
        size_at = content.rindex(box) - 4
        movie[size_at : size_at + 4] = (
            int.from_bytes(movie[size_at : size_at + 4]) + len(alias) - 12
        ).to_bytes(4)
    path = tmp_path / "video.mov"
    path.write_bytes(movie)
    with av.open(path, container_options={"enable_drefs": "1"}) as unguarded:
        assert len(list(unguarded.decode(video=0))) == 40
    assert "no video frames" in refusal(path)


@pytest.mark.parametrize("name", ["concat:other.mp4", "肉じゃが 1回目/台所 の 動画.MOV", "100%d [a]?.mp4"])
def test_a_name_is_only_a_name(tmp_path, monkeypatch, name):
    film(tmp_path / "other.mp4", 9)
    film(tmp_path / name, 3)
    monkeypatch.chdir(tmp_path)
    assert len(all_frames(Path(name))) == 3


def test_tags_in_an_old_encoding_do_no_harm(tmp_path):
    path = film(tmp_path / "video.avi", 3, codec="mpeg4", tags={"title": "ABCDEF"})
    overwrite(path, path.read_bytes().index(b"ABCDEF"), "カレー".encode("shift_jis"))
    assert len(all_frames(path)) == 3
