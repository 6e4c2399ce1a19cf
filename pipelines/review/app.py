"""The review page's addresses."""

from pathlib import Path

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from pipelines.review import edits, game, messages, pictures, search, views
from pipelines.review.desk import Desk, OpenRecipe, UnknownRecipe
from pipelines.review.guard import OwnPageOnly
from pipelines.review.routing import TooLarge, route
from stepshot.corrections.model import Annotation, Correction
from stepshot.errors import StepshotError, explain

# A frame's address holds the recipe's version, so the browser may keep it.
KEEP = {"Cache-Control": "private, max-age=3600"}


class Outdated(StepshotError):
    pass


STATUS_CODES: dict[type, int] = {UnknownRecipe: 404, Outdated: 409, TooLarge: 413}


def build_app(desk: Desk) -> Starlette:
    def corpus(request: Request) -> Response:
        return JSONResponse({"name": desk.corpus.path.name, "recipes": desk.corpus.recipe_ids()})

    (files := desk.project.results / "files").mkdir(parents=True, exist_ok=True)
    app = Starlette(
        routes=[
            Route("/api/corpus", corpus),
            route("GET", "recipe", messages.OfRecipe, show_recipe),
            route("GET", "keyframe", messages.KeyframeWanted, show_keyframe),
            route("GET", "frame", messages.FrameWanted, show_frame),
            route("PUT", "correction", messages.Chosen, save_correction),
            route("DELETE", "correction", messages.Discarded, discard_correction),
            route("GET", "labels", messages.OfAnnotator, show_labels),
            route("PUT", "label", messages.Labelled, save_label),
            route("DELETE", "label", messages.Discarded, discard_label),
            *search.ROUTES,
            *game.ROUTES,
            Mount("/files", StaticFiles(directory=files)),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ],
        middleware=[Middleware(OwnPageOnly)],
        exception_handlers=dict.fromkeys((StepshotError, OSError, ValidationError), _refusal),
    )
    app.state.desk = desk
    return app


def show_recipe(desk: Desk, query: messages.OfRecipe, body: bytes) -> views.View:
    """Opening a recipe republishes its page if anything has changed."""
    return views.review_view(desk.open(query.recipe)) | {"warning": desk.deliver(query.recipe)}


def show_keyframe(desk: Desk, query: messages.KeyframeWanted, body: bytes) -> Response:
    thumbnails = desk.last_opened(query.recipe).keyframes["thumbnail"]
    if query.index >= len(thumbnails):
        return Response(status_code=404)
    return Response(thumbnails[query.index], media_type="image/png", headers=KEEP)


def show_frame(desk: Desk, query: messages.FrameWanted, body: bytes) -> Response:
    """A damaged frame has a time and no content, so that one can step past it."""
    clips = list(desk.last_opened(query.recipe).present.digests)
    moment = pictures.nearest_frame(clips, query.camera, query.time_s, query.skip)
    jpeg = pictures.preview(clips, moment, query.side_px)
    return Response(jpeg, 200 if jpeg else 204, KEEP | {"Frame-Time": repr(moment[1])}, "image/jpeg")


def save_correction(desk: Desk, query: messages.Chosen, body: bytes) -> views.View:
    recipe = _as_on_screen(desk, query)
    anchor = edits.anchor_at(recipe, query.step, query.phrase)
    match query.choice:
        case "frame":
            edits.correct(recipe, anchor, frame=edits.decodable_frame(recipe, query.camera, query.time_s))
        case "photo":
            edits.correct(recipe, anchor, photo=pictures.clean_photo(body))
        case "none":
            edits.correct(recipe, anchor)
        case "reuse":
            edits.reuse(recipe, anchor, query.id)
    return show_recipe(desk, query, body)


def discard_correction(desk: Desk, query: messages.Discarded, body: bytes) -> views.View:
    desk.open(query.recipe).saved.discard(Correction, query.id)
    return show_recipe(desk, query, body)


def show_labels(desk: Desk, query: messages.OfAnnotator, body: bytes) -> views.View:
    view = views.label_view(desk.open(query.recipe), query.annotator)
    return view | {"warning": desk.update_labels(query.recipe)}


def save_label(desk: Desk, query: messages.Labelled, body: bytes) -> Response:
    recipe, answer = _as_on_screen(desk, query), messages.Answer.model_validate_json(body)
    edits.annotate(recipe, edits.anchor_at(recipe, query.step, query.phrase), query.annotator, answer.frames)
    return JSONResponse({}, background=BackgroundTask(desk.update_labels, query.recipe))


def discard_label(desk: Desk, query: messages.Discarded, body: bytes) -> Response:
    desk.open(query.recipe).saved.discard(Annotation, query.id)
    return JSONResponse({}, background=BackgroundTask(desk.update_labels, query.recipe))


def _as_on_screen(desk: Desk, place: messages.Place) -> OpenRecipe:
    if (recipe := desk.open(place.recipe)).version != place.version:
        raise Outdated("the recipe or its footage has changed, so nothing was saved; choose again")
    return recipe


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return JSONResponse({"error": f"{'.'.join(map(str, first['loc']))}: {first['msg']}"}, 400)
    return JSONResponse({"error": explain(error)}, STATUS_CODES.get(type(error), 422))
