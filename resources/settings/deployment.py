"""The settings under [deployment]."""

from resources.settings.section import Section


class DeploymentSettings(Section):
    pass
