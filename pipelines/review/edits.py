"""What a click changes in the user's data."""

import secrets
from contextlib import suppress

from pipelines.review.desk import OpenRecipe
from pipelines.review.pictures import nearest_frame
from stepshot.corrections.fitting import Misfit
from stepshot.corrections.model import Anchor, Annotation, Correction, SavedFrame
from stepshot.errors import StepshotError
from stepshot.video.timeline import Moment


def anchor_at(recipe: OpenRecipe, step: int, phrase: int | None) -> Anchor:
    try:
        return recipe.present.anchor(step, phrase)
    except ValueError as error:
        raise StepshotError(str(error)) from None


def decodable_frame(recipe: OpenRecipe, camera: str, time_s: float) -> SavedFrame:
    moment = nearest_frame(list(recipe.present.digests), camera, time_s)
    # The picture stays in the cache, where the page finds it next.
    if not recipe.saved.footage.pictures(recipe.tables["recordings"], [moment]):
        raise StepshotError(f"the frame at {moment[1]:.2f} s is damaged; choose one nearby")
    return recipe.present.saved_frame(*moment)


def correct(
    recipe: OpenRecipe, anchor: Anchor, frame: SavedFrame | None = None, photo: bytes | None = None
) -> None:
    """Takes the place of the correction that fits there. Those that fit nowhere stay."""
    with recipe.saved.editing() as notebook:
        fits = recipe.present.fit_corrections(notebook.read(Correction))
        others = [fit.saved for fit in fits if (fit.step, fit.phrase) != (anchor.step, anchor.phrase)]
        new = Correction(_new_id(), anchor, frame, notebook.add_photo(photo) if photo else None)
        notebook.write(Correction, [*others, new])
        notebook.drop_unused_photos()


def reuse(recipe: OpenRecipe, anchor: Anchor, correction_id: str) -> None:
    """Puts a correction that no longer fits where the user says that it belongs."""
    saved = {fit.saved.id: fit.saved for fit in recipe.saved.corrections(recipe.present)}
    if not (old := saved.get(correction_id)) or not is_reusable(recipe, old):
        raise StepshotError("that correction's picture is gone")
    photo = recipe.saved.photo(old)
    correct(recipe, anchor, old.frame, photo.read_bytes() if photo else None)
    recipe.saved.discard(Correction, correction_id)


def is_reusable(recipe: OpenRecipe, correction: Correction) -> bool:
    return correction.choice == "none" or bool(
        recipe.saved.photo(correction) or moment_of(recipe, correction)
    )


def moment_of(recipe: OpenRecipe, correction: Correction) -> Moment | None:
    with suppress(Misfit):
        return recipe.present.moment(correction.frame) if correction.frame else None
    return None


def annotate(recipe: OpenRecipe, anchor: Anchor, annotator: str, moments: list[Moment] | None) -> None:
    """No moments say that no frame suits; None takes the answer back."""
    present, slot = recipe.present, (annotator, anchor.step, anchor.phrase)
    nearest = {nearest_frame(list(present.digests), *moment) for moment in moments or []}
    frames = tuple(present.saved_frame(*moment) for moment in sorted(nearest))
    new = Annotation(_new_id(), anchor, annotator, frames, tuple(sorted(present.digests.values())))
    with recipe.saved.editing() as notebook:
        fits = present.fit_annotations(notebook.read(Annotation))
        others = [fit.saved for fit in fits if (fit.saved.annotator, fit.step, fit.phrase) != slot]
        notebook.write(Annotation, others if moments is None else [*others, new])


def _new_id() -> str:
    return secrets.token_hex(6)
