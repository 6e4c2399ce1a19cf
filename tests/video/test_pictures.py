from fractions import Fraction

import av
import numpy as np
import pytest
from av.video.reformatter import ColorPrimaries, ColorRange, ColorTrc
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from stepshot.video import colour
from tests.video.filming import X265, all_frames, clip_of, film, marked, numbered, red_corner

LOSSLESS = {"qp": "0"}
BT709, UNSPECIFIED, BT601, BT2020 = 1, 2, 6, 9  # FFmpeg's numbers for YUV matrices.
RED_AND_BLUE_WEIGHTS = {BT709: (0.2126, 0.0722), BT601: (0.299, 0.114), BT2020: (0.2627, 0.0593)}
SRGB_TO_BT2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]])
TOMATO, SPINACH, GREY = (190, 50, 40), (60, 130, 50), (118, 118, 118)


def flat_frame(rgb, matrix, *, size=(64, 64), bits=8, full_range=False):
    """One colour, given from 0 to 1, coded by the standards' own formulas."""
    red_weight, blue_weight = RED_AND_BLUE_WEIGHTS[matrix]
    luma = np.dot([red_weight, 1 - red_weight - blue_weight, blue_weight], rgb)
    chroma = np.array([(rgb[2] - luma) / (2 - 2 * blue_weight), (rgb[0] - luma) / (2 - 2 * red_weight)])
    codes = [255 * luma, *128 + 255 * chroma] if full_range else [16 + 219 * luma, *128 + 224 * chroma]
    frame = av.VideoFrame(*size, "yuv420p" if bits == 8 else "yuv420p10le")
    for plane, code in zip(frame.planes, codes, strict=True):
        np.frombuffer(plane, np.uint8 if bits == 8 else "<u2")[:] = round(code * 2 ** (bits - 8))
    return frame


def light_of(srgb):
    code = np.array(srgb) / 255
    return np.where(code <= 0.04045, code / 12.92, ((code + 0.055) / 1.055) ** 2.4)


def pq(nits):
    power = (nits / 10_000) ** (2610 / 16384)
    return ((3424 / 4096 + 2413 / 128 * power) / (1 + 2392 / 128 * power)) ** (2523 / 32)


def hlg(nits):
    shown = nits / 1000
    scene = shown * np.dot([0.2627, 0.678, 0.0593], shown) ** (-0.2 / 1.2)
    bright = 0.17883277 * np.log(np.maximum(12 * scene - 0.28466892, 1e-9)) + 0.55991073
    return np.where(scene <= 1 / 12, np.sqrt(3 * scene), bright)


def centre_colours(path):
    [frame] = all_frames(path)
    return np.array([np.asarray(frame.picture())[8, 8], frame.pixels(16, 16)[8, 8]], int)


@pytest.mark.parametrize("name", ["video.mov", "video.mkv"])
@pytest.mark.parametrize(
    ("anticlockwise", "mirrored", "corner"),
    [
        (0, False, "top left"),
        (-90, False, "top right"),
        (180, False, "bottom right"),
        (90, False, "bottom left"),
        (0, True, "top right"),
        (-90, True, "top left"),
        (180, True, "bottom left"),
        (90, True, "bottom right"),
    ],
)
def test_rotation_and_mirroring_are_applied(tmp_path, name, anticlockwise, mirrored, corner):
    def turn(_, stream):
        stream.set_display_rotation(anticlockwise, hflip=mirrored)

    path = film(tmp_path / name, [marked()] * 12, prepare=turn)
    clip, frame = clip_of(path), all_frames(path)[-1]
    assert (
        (clip.width, clip.height) == frame.picture().size == ((64, 128) if anticlockwise % 180 else (128, 64))
    )
    assert frame.pixels(40, 30).shape == (30, 40, 3)
    assert red_corner(frame.picture()) == red_corner(frame.pixels(40, 30)) == corner


@pytest.mark.parametrize(
    ("aspect", "size"),
    [(Fraction(3, 2), (192, 64)), (Fraction(8, 9), (128, 72)), (Fraction(512, 513), (128, 64))],
)
def test_pixels_are_made_square(tmp_path, aspect, size):
    path = film(tmp_path / "video.mp4", 1, sample_aspect_ratio=aspect)
    assert all_frames(path)[0].picture().size == (clip_of(path).width, clip_of(path).height) == size


def test_interlaced_motion_shows_no_combing(tmp_path):
    combed = np.zeros((64, 128, 3), np.uint8)
    combed[0::2, 16:48] = combed[1::2, 80:112] = 255  # A bar that moved between the two fields.
    frame = all_frames(film(tmp_path / "video.mts", [combed] * 30, options={"x264-params": "tff=1:qp=5"}))[0]
    assert frame.picture().size == (128, 64)
    for rgb in (np.asarray(frame.picture()), frame.pixels(128, 64)):
        assert rgb[:, 20:44].min() > 230
        assert rgb[:, 84:108].max() < 25


@pytest.mark.parametrize("full_range", [False, True])
@pytest.mark.parametrize("matrix", [BT601, BT709, BT2020])
def test_the_stated_matrix_and_range_are_used(tmp_path, matrix, full_range):
    frame = flat_frame(np.array(TOMATO) / 255, matrix, full_range=full_range)
    color_range = ColorRange.JPEG if full_range else ColorRange.MPEG
    path = film(tmp_path / "video.mp4", [frame], options=LOSSLESS, colorspace=matrix, color_range=color_range)
    assert np.abs(centre_colours(path) - TOMATO).max() <= 2


@pytest.mark.parametrize(("size", "matrix"), [((640, 480), BT601), ((1280, 720), BT709)])
def test_an_unstated_matrix_follows_the_size(tmp_path, size, matrix):
    frame = flat_frame(np.array(TOMATO) / 255, matrix, size=size)
    path = film(tmp_path / "video.mp4", [frame], options=LOSSLESS, colorspace=UNSPECIFIED)
    assert np.abs(centre_colours(path) - TOMATO).max() <= 2


def film_hdr(path, transfer, nits):
    frame = flat_frame((pq if transfer == ColorTrc.SMPTE2084 else hlg)(nits), BT2020, bits=10)
    tags = {"colorspace": BT2020, "color_primaries": ColorPrimaries.BT2020, "color_trc": transfer}
    # With B-frames, x265 gives a lone frame an arbitrary decoding time.
    options = {"x265-params": X265["x265-params"] + ":lossless=1:bframes=0"}
    return film(path, [frame], codec="libx265", options=options, pix_fmt="yuv420p10le", **tags)


@pytest.mark.parametrize("transfer", colour.HDR_TRANSFERS)
@pytest.mark.parametrize("srgb", [TOMATO, SPINACH, GREY])
def test_hdr_gives_everyday_colours_back(tmp_path, transfer, srgb):
    path = film_hdr(tmp_path / "video.mov", transfer, 203 * SRGB_TO_BT2020 @ light_of(srgb))
    assert np.abs(centre_colours(path) - srgb).max() <= 3


@pytest.mark.parametrize("transfer", colour.HDR_TRANSFERS)
def test_hdr_pictures_and_pixels_agree_on_detail(tmp_path, transfer):
    tags = {"colorspace": BT2020, "color_primaries": ColorPrimaries.BT2020, "color_trc": transfer}
    [frame] = all_frames(film(tmp_path / "a.mov", [marked()], codec="libx265", pix_fmt="yuv420p10le", **tags))
    reference = np.asarray(frame.picture().resize((64, 32), Image.Resampling.BILINEAR), int)
    assert np.abs(frame.pixels(64, 32) - reference).mean() < 2
    assert frame.pixels(64, 32)[2, 2].argmax() == 0


@pytest.mark.parametrize("transfer", colour.HDR_TRANSFERS)
def test_hdr_highlights_stay_apart_and_white_stays_bright(tmp_path, transfer):
    paths = [film_hdr(tmp_path / f"{nits}.mov", transfer, np.full(3, nits)) for nits in (203, 400, 1000)]
    white, bright, peak = (centre_colours(path)[0, 1] for path in paths)
    assert 225 < white < bright < peak


@given(transfer=st.sampled_from(colour.HDR_TRANSFERS), codes=st.lists(st.integers(0, 65535), min_size=2))
def test_tone_mapping_keeps_greys_grey_and_in_order(transfer, codes):
    greys = np.repeat(np.array(sorted(codes), np.uint16), 3).reshape(-1, 1, 3)
    srgb = colour.to_srgb(greys, transfer, ColorPrimaries.BT2020)[:, 0].astype(int)
    assert np.ptp(srgb, axis=1).max() <= 1
    assert (np.diff(srgb[:, 1]) >= 0).all()


def test_small_pixels_match_pillows_resize(tmp_path):
    detailed = np.tile(numbered(5).repeat(2, 0).repeat(2, 1), (6, 5, 1))
    [frame] = all_frames(film(tmp_path / "video.mp4", [detailed]))
    reference = np.asarray(frame.picture().resize((224, 224), Image.Resampling.BILINEAR), int)
    assert np.abs(frame.pixels(224, 224) - reference).mean() < 0.5


def test_small_pixels_stay_as_they_are_while_more_are_made(tmp_path):
    first, second = all_frames(film(tmp_path / "video.mp4", 2))
    pixels = first.pixels(32, 32)
    before = pixels.copy()
    assert not np.array_equal(second.pixels(32, 32), before)
    assert np.array_equal(pixels, before)


def test_a_picture_carries_no_location(tmp_path):
    [frame] = all_frames(film(tmp_path / "video.mp4", 1, tags={"location": "+35.0116+135.7681/"}))
    assert (frame.picture().info, dict(frame.picture().getexif())) == ({}, {})
