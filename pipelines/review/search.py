"""The addresses behind the search page."""

from starlette.routing import Route

ROUTES: list[Route] = []
