"""The settings under [memorability]."""

from resources.settings.section import Section


class MemorabilitySettings(Section):
    pass
