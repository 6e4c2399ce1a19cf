"""The settings under [search]."""

from resources.settings.section import Section


class SearchSettings(Section):
    pass
