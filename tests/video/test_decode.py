import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stepshot.video import packets, runs
from stepshot.video.decode import read_frames
from stepshot.video.index import frame_index
from tests.video.filming import RATE, X264, X265, add_silence, all_frames, clip_of, film, number_of, numbered

OPEN_GROUPS = {"x264-params": "keyint=12:scenecut=0:bframes=4:b-adapt=0:open-gop=1"}
TEMPORAL_LAYERS = {"x265-params": X265["x265-params"] + ":keyint=20:temporal-layers=3"}
FORMATS = {
    "h264.mp4": {},
    "open-groups.mp4": {"options": OPEN_GROUPS},
    "fragmented.mp4": {"muxer": {"movflags": "frag_keyframe+empty_moov"}},
    "negative-delays.mp4": {"muxer": {"movflags": "negative_cts_offsets"}},
    "one-key.mp4": {"options": {"x264-params": "keyint=250:scenecut=0"}},
    "interlaced.mp4": {"options": {"x264-params": X264["x264-params"] + ":tff=1"}},
    "hevc.MOV": {"codec": "libx265"},
    "hevc-layers.mp4": {"codec": "libx265", "options": TEMPORAL_LAYERS},
    "av1.mp4": {"codec": "libsvtav1", "options": {"g": "16", "preset": "12", "svtav1-params": "lp=1"}},
    "prores.mov": {"codec": "prores_ks", "pix_fmt": "yuv422p10le"},
    "h264.mkv": {},
    "no-cues.mkv": {"muxer": {"live": "1"}},
    "vp9.webm": {"codec": "libvpx-vp9", "options": {"g": "10", "deadline": "realtime"}},
    "h264.MTS": {},
    "open-groups.ts": {"options": OPEN_GROUPS},
    "mpeg2.mpg": {"codec": "mpeg2video", "options": {"g": "12", "bf": "2"}},
    "mpeg4.avi": {"codec": "mpeg4"},
    "mjpeg.avi": {"codec": "mjpeg", "pix_fmt": "yuvj420p"},
    "h264.flv": {},
    "wmv2.wmv": {"codec": "wmv2"},
}


@pytest.fixture(scope="module", params=FORMATS)
def filmed(request, tmp_path_factory):
    path = film(tmp_path_factory.mktemp("formats") / request.param, **FORMATS[request.param])
    with av.open(path) as container:
        return clip_of(path), list(container.decode(video=0))


def test_the_index_lists_every_frame_from_zero(filmed):
    clip, _ = filmed
    index = frame_index(clip)
    assert index.times_s.tolist() == [number / RATE for number in range(40)]
    assert index.is_key[0]
    assert (clip.duration_s, clip.warning) == (pytest.approx(1.6), None)


@settings(max_examples=15)
@given(numbers=st.lists(st.integers(0, 39), max_size=12))
def test_any_choice_of_frames_equals_decoding_them_all(filmed, numbers):
    clip, decoded_in_full = filmed
    frames = list(read_frames(clip, [number / RATE for number in numbers]))
    assert [frame.time_s for frame in frames] == [number / RATE for number in sorted(set(numbers))]
    for frame, number in zip(frames, sorted(set(numbers)), strict=True):
        assert np.array_equal(
            frame.stored.to_ndarray(format="rgb24"), decoded_in_full[number].to_ndarray(format="rgb24")
        )


def test_every_frame_can_be_fetched_alone(filmed):
    clip, _ = filmed
    alone = [frame for time_s in frame_index(clip).times_s for frame in read_frames(clip, [time_s])]
    assert [number_of(frame) for frame in alone] == list(range(40))


@pytest.fixture
def decoder_traffic(monkeypatch):
    """How many frames came out for each packet that went in; flushes count apart."""
    traffic = {"packets": 0, "frames": 0}
    decode = runs._decode

    def counting(decoder, packet):
        frames = decode(decoder, packet)
        traffic["packets"] += packet is not None
        traffic["frames"] += len(frames)
        return frames

    monkeypatch.setattr(runs, "_decode", counting)
    return traffic


def test_key_frames_cost_one_packet_each(filmed, decoder_traffic):
    clip, _ = filmed
    index = frame_index(clip)
    frames = list(read_frames(clip, index.times_s[index.is_key]))
    assert [number_of(frame) for frame in frames] == np.flatnonzero(index.is_key).tolist()
    assert decoder_traffic["packets"] == len(frames) * (2 if "interlaced" in clip.camera else 1)


def test_decoding_skips_earlier_groups_and_frames_that_nothing_needs(tmp_path, decoder_traffic):
    clip = clip_of(film(tmp_path / "video.mp4"))
    decoder_traffic.update(packets=0, frames=0)
    assert [number_of(frame) for frame in read_frames(clip, [28 / RATE])] == [28]
    # Frames 20, 24, 22, 21, 23 and 28 are stored in that order, and nothing refers to 21 and 23.
    assert decoder_traffic == {"packets": 6, "frames": 4}


@pytest.mark.parametrize(("name", "skips"), [("hevc.MOV", True), ("hevc-layers.mp4", False)])
def test_hevc_skips_frames_only_in_a_single_temporal_layer(tmp_path, decoder_traffic, name, skips):
    clip = clip_of(film(tmp_path / name, **FORMATS[name]))
    assert [number_of(frame) for frame in read_frames(clip, [8 / RATE])] == [8]
    assert (decoder_traffic["frames"] < decoder_traffic["packets"]) == skips


@pytest.mark.parametrize("name", ["h264.mp4", "open-groups.mp4", "negative-delays.mp4", "hevc.MOV"])
def test_an_mp4_is_indexed_from_its_header(tmp_path, monkeypatch, name):
    monkeypatch.delattr(packets, "_from_reading")
    path = film(tmp_path / name, prepare=lambda container, _: add_silence(container, 2), **FORMATS[name])
    index = frame_index(clip_of(path))
    with av.open(path) as container:
        shown = [(pytest.approx(frame.time), frame.key_frame) for frame in container.decode(video=0)]
    assert list(zip(index.times_s, index.is_key, strict=True)) == shown


def test_a_file_that_cannot_seek_is_read_from_its_start(tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "SEEK_MARGINS_S", ())
    clip = clip_of(film(tmp_path / "video.mkv"))
    assert [number_of(frame) for frame in read_frames(clip, [0.2, 1.0])] == [5, 25]


def test_recordings_joined_byte_for_byte_play_one_after_the_other(tmp_path):
    halves = [film(tmp_path / f"{first}.ts", [numbered(first + n) for n in range(20)]) for first in (0, 20)]
    joined = tmp_path / "joined.ts"
    joined.write_bytes(b"".join(half.read_bytes() for half in halves))
    assert [(f.time_s, number_of(f)) for f in all_frames(joined)] == [(n / RATE, n) for n in range(40)]


def test_an_avi_that_stores_no_times_gives_every_frame_in_order_of_time(tmp_path):
    frames = all_frames(film(tmp_path / "video.avi"))
    assert sorted(number_of(frame) for frame in frames) == list(range(40))
    assert all(abs(number_of(frame) - place) <= 3 for place, frame in enumerate(frames))


@pytest.mark.parametrize("name", ["video.mp4", "video.mkv", "video.ts"])
def test_a_variable_frame_rate_keeps_true_times(tmp_path, name):
    ticks = [0, 1, 2, 30, 31, 75, 76, 77, 78, 200, 201, 260]
    frames = all_frames(film(tmp_path / name, len(ticks), ticks=ticks))
    assert [(f.time_s, number_of(f)) for f in frames] == [(tick / RATE, n) for n, tick in enumerate(ticks)]


@pytest.mark.parametrize(("name", "first_s"), [("a.mov", 4), ("a.mp4", 4), ("a.mts", 0), ("a.mkv", 0)])
def test_a_late_start_counts_as_a_player_counts_it(tmp_path, name, first_s):
    path = film(tmp_path / name, 20, ticks=range(100, 120))
    frames = all_frames(path)
    assert [number_of(frame) for frame in frames] == list(range(20))
    assert (frames[0].time_s, clip_of(path).start_s, clip_of(path).warning) == (first_s, 0, None)
    assert clip_of(path).duration_s == pytest.approx(first_s + 0.8)


@pytest.mark.parametrize("trimmed", [3, 15])
def test_frames_trimmed_from_the_start_by_an_edit_list_are_not_shown(tmp_path, trimmed):
    frames = all_frames(film(tmp_path / "video.mov", ticks=range(-trimmed, 40 - trimmed)))
    assert [number_of(frame) for frame in frames] == list(range(trimmed, 40))
    assert frames[0].time_s == 0


@pytest.mark.parametrize("kept", [15, 37])
def test_frames_trimmed_from_the_end_by_an_edit_list_are_not_shown(tmp_path, kept):
    path = film(tmp_path / "video.mp4")
    content = bytearray(path.read_bytes())
    length_at = content.rindex(b"elst") + 12
    content[length_at : length_at + 4] = (kept * 1000 // RATE).to_bytes(4)
    path.write_bytes(content)
    assert [number_of(frame) for frame in all_frames(path)] == list(range(kept))
    assert clip_of(path).warning is None


def test_a_time_between_frames_is_the_callers_mistake(tmp_path):
    with pytest.raises(ValueError, match=r"0\.5 s"):
        list(read_frames(clip_of(film(tmp_path / "video.mp4")), [0.5]))


def test_a_replaced_file_is_indexed_again(tmp_path):
    assert len(all_frames(film(tmp_path / "video.mp4", 10))) == 10
    assert len(all_frames(film(tmp_path / "video.mp4", 20))) == 20


def test_real_sparse_videos_keep_their_frame_times(real_data):
    paths = sorted(real_data.glob("kitchen12/en/*/video.mov"))
    assert paths
    for path in paths:
        with av.open(path) as container:
            times_s = [frame.time for frame in container.decode(video=0)]
        assert [frame.time_s for frame in all_frames(path)] == pytest.approx(times_s, abs=1e-6)
