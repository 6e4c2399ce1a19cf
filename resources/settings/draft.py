"""The settings under [draft]."""

from resources.settings.section import Section


class DraftSettings(Section):
    pass
