"""What the draft assets are given."""

from resources.given import Provider

PROVIDERS: dict[str, Provider] = {}
