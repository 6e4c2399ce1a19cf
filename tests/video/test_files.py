import subprocess
import sys

from stepshot.video.files import files_of, find_footage


def found(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    return [path.name for path in find_footage(folder)]


def test_videos_are_found_among_a_cards_clutter(tmp_path):
    clutter = ["recipe.md", "dish.jpg", ".DS_Store", "._IMG_2.MOV", "GL010042.LRV", "GX010042.THM"]
    videos = ["GX010042.MP4", "IMG_2.MOV", "IMG_10.mov", "台所 の 動画.mp4"]
    assert found(tmp_path, *clutter, *videos) == videos


def test_a_folder_of_stills_is_footage(tmp_path):
    stills = ["top/1.jpg", "top/2.JPG", "top/10.jpeg"]
    assert found(tmp_path, *stills, "top/._1.jpg", "top/Thumbs.db", "notes/a.txt", ".cache/1.jpg") == ["top"]
    assert files_of(tmp_path / "top") == [tmp_path / name for name in stills]
    assert files_of(tmp_path / "video.mp4") == [tmp_path / "video.mp4"]


def test_the_pictures_of_a_page_are_not_footage(tmp_path):
    pictures = [f"{folder}/{number}.jpg" for folder in ("curry_files", "out") for number in range(5)]
    assert found(tmp_path, *pictures, "out/index.html", "images/dish.jpg", "video.mp4") == ["video.mp4"]


def test_finding_footage_loads_no_heavy_library():
    code = "import sys, stepshot.video.files; print({'av', 'numpy', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
