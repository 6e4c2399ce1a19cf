import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms

from stepshot.errors import BadInput
from stepshot.video import limits
from stepshot.video.index import frame_index
from tests.video.filming import all_frames, clip_of, marked, number_of, numbered, photograph, red_corner


def shown(folder):
    return [(frame.time_s, number_of(frame)) for frame in all_frames(folder)]


def test_undated_stills_follow_their_numbers_a_second_apart(tmp_path):
    for number, suffix in [(10, "JPG"), (2, "png"), (1, "webp")]:
        photograph(tmp_path / f"写真 {number}.{suffix}", numbered(number))
    (tmp_path / "._写真 1.JPG").write_bytes(b"\0\5\26\7")
    assert shown(tmp_path) == [(0, 1), (1, 2), (2, 10)]
    assert frame_index(clip_of(tmp_path)).is_key.all()
    assert clip_of(tmp_path).warning is None


def test_dated_stills_follow_their_capture_times(tmp_path):
    photograph(tmp_path / "IMG_9999.jpg", numbered(1), taken="2024:05:01 23:59:50")
    photograph(tmp_path / "IMG_0001.jpg", numbered(2), taken="2024:05:02 00:00:20", fraction="25")
    assert shown(tmp_path) == [(0, 1), (30.25, 2)]


def test_stills_taken_over_days_keep_their_order_but_not_their_gaps(tmp_path):
    for number, day in enumerate([9, 1, 4]):
        photograph(tmp_path / f"{number}.jpg", numbered(number), taken=f"2024:05:0{day} 12:00:00")
    assert shown(tmp_path) == [(0, 1), (1, 2), (2, 0)]


def test_a_burst_shares_its_second(tmp_path):
    for number, second in enumerate([0, 0, 5]):
        photograph(tmp_path / f"{number}.jpg", numbered(number), taken=f"2024:05:01 12:00:0{second}")
    assert shown(tmp_path) == [(0, 0), (0.5, 1), (5, 2)]


@pytest.mark.parametrize("date", [None, "0000:00:00 00:00:00", "    :  :     :  :  "])
def test_one_still_without_a_date_leaves_the_order_to_the_numbers(tmp_path, date):
    for number, taken in enumerate(["2024:05:01 12:00:09", date, "2024:05:01 12:00:00"]):
        photograph(tmp_path / f"{number}.jpg", numbered(number), taken=taken)
    assert shown(tmp_path) == [(0, 0), (1, 1), (2, 2)]


def test_exif_rotation_is_applied_and_the_location_dropped(tmp_path):
    photograph(tmp_path / "stills/1.jpg", marked(), orientation=6, comment="at home")
    clip, [frame] = clip_of(tmp_path / "stills"), all_frames(tmp_path / "stills")
    assert (clip.camera, clip.width, clip.height) == ("stills", 64, 128)
    assert red_corner(frame.picture()) == red_corner(frame.pixels(20, 20)) == "top right"
    assert (frame.picture().info, dict(frame.picture().getexif())) == ({}, {})


def test_a_heic_photo_is_dated_and_turned_once(tmp_path):
    shutil.copy(Path(__file__).with_name("turned.heic"), tmp_path / "1.HEIC")
    photograph(tmp_path / "2.jpg", marked(), taken="2024:05:01 12:00:00")
    frame = all_frames(tmp_path)[1]
    assert (frame.time_s, frame.picture().size, red_corner(frame.picture())) == (4, (64, 128), "top right")


def test_a_large_still_keeps_its_size_and_shrinks_faithfully(tmp_path):
    photograph(tmp_path / "1.jpg", numbered(77).repeat(24, 0).repeat(16, 1))
    [frame] = all_frames(tmp_path)
    assert frame.picture().size == (2048, 1536)
    reference = np.asarray(frame.picture().resize((224, 224), Image.Resampling.BILINEAR), int)
    assert np.abs(frame.pixels(224, 224) - reference).mean() < 1


def test_a_colour_profile_is_applied(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    photograph(tmp_path / "1.png", marked(), icc_profile=swapped)
    assert all_frames(tmp_path)[0].picture().getpixel((2, 2)) == (0, 0, 255)


@pytest.mark.parametrize(("mode", "value", "grey"), [("I;16", 0x8000, 128), ("RGBA", (0, 0, 0, 0), 255)])
def test_deep_and_transparent_stills_become_plain_rgb(tmp_path, mode, value, grey):
    Image.new(mode, (8, 8), value).save(tmp_path / "1.png")
    assert all_frames(tmp_path)[0].picture().getpixel((0, 0)) == (grey,) * 3


def test_damaged_stills_are_left_out(tmp_path):
    paths = [photograph(tmp_path / f"{number}.jpg", numbered(number)) for number in range(4)]
    os.truncate(paths[0], paths[0].stat().st_size - 500)
    paths[2].write_text("%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 8 8\n")
    assert [number for _, number in shown(tmp_path)] == [1, 3]
    assert "2.jpg" in clip_of(tmp_path).warning


def test_a_folder_without_pictures_is_refused(tmp_path):
    with pytest.raises(BadInput, match="no readable pictures"):
        clip_of(tmp_path)


@pytest.mark.parametrize("side", [12_000, 30_000])
def test_a_still_past_the_pixel_limit_is_refused(tmp_path, side):
    path = photograph(tmp_path / "1.jpg", marked())
    path.write_bytes(path.read_bytes().replace(b"\x08\x00\x40\x00\x80", b"\x08" + side.to_bytes(2) * 2))
    with pytest.raises(BadInput, match="120 megapixels"):
        clip_of(tmp_path)


def test_too_many_stills_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STILLS", 1)
    for number in range(2):
        photograph(tmp_path / f"{number}.jpg", marked())
    with pytest.raises(BadInput, match="limit"):
        clip_of(tmp_path)
