"""The addresses behind the game page. The page holds the game in play, so a restart here loses nothing."""

import secrets
from dataclasses import asdict
from random import Random

import numpy as np
from pydantic import BaseModel, FiniteFloat
from starlette.responses import JSONResponse, Response

from assets.rows import matrix
from pipelines.review import messages, pictures
from pipelines.review.desk import Desk, UnknownRecipe
from pipelines.review.routing import route
from resources.memorability import game_shelf
from stepshot.errors import StepshotError
from stepshot.memorability.game import sequence
from stepshot.memorability.game.collection import collection, shuffled_place
from stepshot.memorability.game.record import Game, picture_name
from stepshot.video.recording import Clip
from stepshot.video.timeline import locate

# These give thousands of frames to choose from, and a game then starts as quickly in a corpus of any size.
MOST_RECIPES = 40
PICTURE_SIDE_PX = 720


class Player(BaseModel):
    player: messages.Name


class PictureWanted(messages.OfRecipe):
    camera: str
    time_s: FiniteFloat


class Nothing(BaseModel):
    pass


def new_game(desk: Desk, query: Player, body: bytes) -> dict:
    places, vectors = _key_frames(desk)
    chosen = collection(vectors, game_shelf().games(), query.player)
    if not sequence.targets_among(len(chosen)):
        raise StepshotError(
            f"a game needs {sequence.pictures_needed(sequence.FEWEST_TARGETS)} frames that look unlike each "
            f"other, and this footage has {len(chosen)}; review a corpus with more videos"
        )
    game_id = secrets.token_hex(8)
    showings = sequence.deal(chosen, Random(game_id))
    game = {
        "id": game_id,
        "player": query.player,
        "picture_ms": sequence.PICTURE_MS,
        "fixation_ms": sequence.FIXATION_MS,
        "showings": [asdict(showing) for showing in showings],
    }
    return {"game": game, "places": {each.picture: places[each.picture].model_dump() for each in showings}}


def show_picture(desk: Desk, query: PictureWanted, body: bytes) -> Response:
    if query.recipe not in desk.project.lake.recipe_ids("recordings"):
        raise UnknownRecipe(f"the corpus has no recipe named {query.recipe!r}")
    clips = list(_clips(desk, query.recipe))
    moment = pictures.nearest_frame(clips, query.camera, query.time_s)
    if not (jpeg := pictures.preview(clips, moment, PICTURE_SIDE_PX)):
        raise StepshotError(f"a frame of {query.recipe} can no longer be read; start the game again")
    return Response(jpeg, media_type="image/jpeg")


def save_game(desk: Desk, query: Nothing, body: bytes) -> Response:
    game_shelf().add(game := Game.model_validate_json(body))
    return JSONResponse(
        {
            "targets": len(game.trials),
            "detected": sum(trial.detected for trial in game.trials),
            "vigilance": game.vigilance,
            "false_alarm_rate": game.false_alarm_rate,
            "counts": game.counts,
            "result_file": game.result_file(),
        }
    )


def _key_frames(desk: Desk) -> tuple[dict[str, PictureWanted], dict[str, np.ndarray]]:
    """Where each is, and its vector, by its name. A recipe that fails is left out."""
    places, vectors, errors = {}, {}, []
    for recipe_id in sorted(desk.corpus.recipe_ids(), key=shuffled_place)[:MOST_RECIPES]:
        try:
            desk.updater.update_quickly(recipe_id, "frame_embeddings")
        except StepshotError as error:
            errors.append(error)
            continue
        digests = _clips(desk, recipe_id)
        frames = desk.updater.read(recipe_id, ["frame_embeddings"])["frame_embeddings"]
        moments = frames.select("camera", "time_s").rows()
        for (camera, time_s), vector in zip(moments, matrix(frames["embedding"]), strict=True):
            clip, in_clip_s = locate(list(digests), camera, time_s)
            name = picture_name(digests[clip], in_clip_s)
            places[name], vectors[name] = (
                PictureWanted(recipe=recipe_id, camera=camera, time_s=time_s),
                vector,
            )
    if not places:
        raise errors[0]
    return places, vectors


def _clips(desk: Desk, recipe_id: str) -> dict[Clip, str]:
    """With their digests."""
    recordings = desk.project.lake.read("recordings", recipe_id)
    footage = desk.project.footage(recipe_id).value
    if set(recordings["digest"]) - set(footage.digests.values()):
        raise StepshotError(f"the footage of {recipe_id} has changed; start the game again")
    return dict(zip(footage.clips(recordings), recordings["digest"], strict=True))


ROUTES = [
    route("GET", "game", Player, new_game),
    route("GET", "game-picture", PictureWanted, show_picture),
    route("PUT", "game", Nothing, save_game),
]
