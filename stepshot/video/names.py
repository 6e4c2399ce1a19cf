"""What a file's name says about the camera that made it and its place in the recording."""

import re
from pathlib import Path

from stepshot.video.files import plain_name

# GX020042 is chapter 2 of take 42. Up to the HERO5, GOPR0042 is followed by GP010042.
GOPRO = re.compile(r"g(?:opr|(?:p|(?P<codec>[hxs]))(?P<number>\d\d))(?P<take>\d{4})")
NUMBERED_PART = re.compile(
    r"(?:(?<![a-z])(?:part|pt|chapter|clip|segment)|パート|その)[ _.-]*(?P<number>\d+)(?: ?of ?\d+)?"
    r"|(?P<of>\d+) ?of ?\d+|(?P<half>[前中後])[編半]"
)
VIEWPOINT = re.compile(
    r"(?<![a-z])(?:cam|camera|webcam|angle|view|top|overhead|side|front|left|right|head|wide|close-?up)"
    r"(?:view|cam)?(?![a-z]|.dish)(?:[ _-]?\d{1,2}(?!\d))?"
    r"|(?:カメラ|真上|俯瞰|正面|手元|横(?![一-龥]))\d{0,2}"
)


def take_and_part(path: Path) -> tuple[str, int] | None:
    """For one piece of a split recording: what its name shares with the other pieces, and its number."""
    name = plain_name(path.stem)
    if chapter := GOPRO.fullmatch(name):
        return f"gopro {chapter['take']} {chapter['codec']}", int(chapter["number"] or 0)
    if part := NUMBERED_PART.search(name):
        number = "前中後".index(part["half"]) if part["half"] else int(part["number"] or part["of"])
        return viewpoint(path) or name[: part.start()], number
    return None


def viewpoint(path: Path) -> str:
    """The words that name a camera, such as "top" or "cam2"; empty if there are none."""
    return " ".join(VIEWPOINT.findall(plain_name(path.stem)))


def series(path: Path) -> str:
    """What the names of one camera's files share: IMG_0041 and IMG_0042 are both "img_#"."""
    name = plain_name(path.stem)
    if GOPRO.fullmatch(name):
        return "gopro"
    part = take_and_part(path)
    return part[0] if part else viewpoint(path) + re.sub(r"\d+", "#", name)


def counter(path: Path) -> int | None:
    """The long number that cameras give to successive clips, and people seldom do."""
    name = plain_name(path.stem)
    if chapter := GOPRO.fullmatch(name):
        return int(chapter["take"])
    digits = "".join(re.findall(r"\d{3,}", name))
    return int(digits) if digits else None
