"""From a video's frames to the steps of its draft."""

import re
from dataclasses import dataclass

import numpy as np

from stepshot.draft.cutting import Cut, cut
from stepshot.draft.gist import clauses_of
from stepshot.draft.model import Captioner, Segment
from stepshot.draft.recognizer import Recognizer
from stepshot.draft.repertoire import Gist, gist_of
from stepshot.draft.story import joined, worth_telling
from stepshot.draft.wording import Language, sentence

# A model's own words must not be read as Markdown.
_NOT_PLAIN = re.compile(r"[^\w\s,'?/%°-]|_")
_FOOD_VESSELS = ("bread", "flour")


@dataclass(frozen=True)
class DraftStep:
    text: str
    action: str
    foods: list[str]
    frames: list[int]
    picture: int  # One of the frames.


@dataclass(frozen=True)
class _Told:
    cut: Cut
    english: str
    gists: list[Gist]


def steps_in(
    video: Segment, sharpness: np.ndarray, recognizer: Recognizer, captioner: Captioner, language: Language
) -> list[DraftStep]:
    """Whichever captioner words the steps, the recognizer finds them."""
    cuts = cut(recognizer, video.vectors)
    captions = captioner.caption([video.part(each.frames) for each in cuts]) if cuts else []
    seen = [
        _Told(each, _tidied(caption), gists)
        for each, caption in zip(cuts, captions, strict=True)
        if (gists := _gists(caption))
    ]
    kept = [seen[place] for place in worth_telling([each.gists[0] for each in seen])]
    return [
        DraftStep(
            told.english if language == "en" else "".join(sentence(gist, "ja") for gist in told.gists),
            told.gists[0].action.name,
            list(dict.fromkeys(name for gist in told.gists for name in _ingredients(gist))),
            told.cut.frames,
            _picture(told.cut, sharpness),
        )
        for told in _with_lists(kept)
    ]


def _with_lists(steps: list[_Told]) -> list[_Told]:
    listed = steps[:1]
    for step in steps[1:]:
        last = listed[-1]
        if len(last.gists + step.gists) == 2 and (both := joined(last.gists[0], step.gists[0])):
            whole = Cut(last.cut.frames + step.cut.frames, np.r_[last.cut.gains, step.cut.gains])
            listed[-1] = _Told(whole, sentence(both, "en"), [both])
        else:
            listed.append(step)
    return listed


def _gists(caption: str) -> list[Gist]:
    """Empty for a caption that does nothing to any food, which is no step."""
    return list(dict.fromkeys(filter(None, map(gist_of, clauses_of(caption)))))


def _ingredients(gist: Gist) -> list[str]:
    vessel = [gist.vessel.name] if gist.vessel and gist.vessel.name in _FOOD_VESSELS else []
    return [food.name for food in gist.foods] + vessel


def _tidied(caption: str) -> str:
    text = " ".join(_NOT_PLAIN.sub(" ", caption).split()).strip(" ,-")
    return f"{text[0].upper()}{text[1:]}."


def _picture(step: Cut, sharpness: np.ndarray) -> int:
    """The frame that shows it best, unless that one is blurrier than the video's usual frame."""
    blur = np.log((np.median(sharpness) + 1) / (sharpness[step.frames] + 1)).clip(min=0)
    return step.frames[int((step.gains - blur).argmax())]
