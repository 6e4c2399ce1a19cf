import numpy as np
import pytest
from PIL import Image, ImageFilter

from stepshot.vision.framing import window_of
from stepshot.vision.repeats import without_repeats
from stepshot.vision.thumbnails import WHOLE, pixels_of, sharpness, to_thumbnail

RANDOM = np.random.default_rng(0)
GRAIN = Image.fromarray(RANDOM.integers(20, 230, (100, 200, 3), np.uint8))
SCENE = np.asarray(GRAIN.resize((1200, 600), Image.Resampling.BILINEAR))


def seen_from(left, width=400, height=224):
    return to_thumbnail(SCENE[:height, left : left + width])


def test_a_fixed_camera_is_read_whole_and_a_moving_one_by_its_middle_square():
    assert window_of([seen_from(0)] * 8) == WHOLE
    assert window_of([seen_from(left) for left in range(0, 800, 100)]) == pytest.approx((0.22, 0, 0.78, 1))
    upright = [seen_from(left, 224, 400) for left in range(0, 800, 100)]
    assert window_of(upright) == pytest.approx((0, 0.22, 1, 0.78))


def test_the_middle_square_reaches_the_encoder_unchanged():
    assert np.array_equal(pixels_of(seen_from(0), (0.22, 0, 0.78, 1)), SCENE[:224, 88:312])


def test_noise_is_a_repeat_and_a_fingertip_is_not():
    still = SCENE[:224, :400]
    noisy = (still + RANDOM.integers(-8, 9, still.shape)).astype(np.uint8)
    touched = still.copy()
    touched[100:110, 100:110] = 255
    first, second, third = map(to_thumbnail, (still, noisy, touched))
    assert without_repeats([first, second, third]) == [first, first, third]


def test_a_shaken_camera_repeats_a_still_scene_until_something_in_it_moves():
    touched = SCENE[5:229, 12:412].copy()
    touched[100:110, 100:110] = 255
    first, shaken, moved = seen_from(0), to_thumbnail(SCENE[3:227, 9:409]), to_thumbnail(touched)
    assert without_repeats([first, shaken, moved, seen_from(200)]) == [first, first, moved, seen_from(200)]


def test_a_still_scene_takes_the_thumbnail_that_already_has_vectors():
    first, second, elsewhere = seen_from(0), seen_from(4), seen_from(500)
    assert without_repeats([first, second, elsewhere], seen={second}) == [second, second, elsewhere]


def test_blur_and_darkness_both_lower_sharpness():
    clear = SCENE[:224, :400]
    blurred = np.asarray(Image.fromarray(clear).filter(ImageFilter.BoxBlur(3)))
    assert sharpness(to_thumbnail(clear)) > 2 * max(
        sharpness(to_thumbnail(each)) for each in (blurred, clear // 3)
    )
