"""The addresses behind the game page."""

from starlette.routing import Route

ROUTES: list[Route] = []
