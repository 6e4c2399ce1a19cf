"""The settings under [automation]."""

import os
import zoneinfo
from typing import Annotated

from pydantic import AfterValidator, Field, PositiveInt

from resources.settings.section import Section


def _known_timezone(name: str) -> str:
    if name not in zoneinfo.available_timezones():
        raise ValueError("write a name such as Asia/Tokyo")
    return name


class AutomationSettings(Section):
    nightly: str = Field(default="0 3 * * *", pattern=r"^(@\w+|\S+( +\S+){4})$")
    """When the schedule reprocesses stale recipes, as a cron expression."""
    timezone: Annotated[str, AfterValidator(_known_timezone)] = "UTC"
    """The schedule's time zone, such as `Asia/Tokyo`."""
    sensor_interval_s: PositiveInt = 30
    """How often the sensors look. A new folder must stay unchanged this long before it is picked up."""
    concurrent_runs: PositiveInt = Field(default_factory=lambda: max((os.cpu_count() or 1) // 4, 1))
    """How many runs the UI's queue starts at once. The default is one per four cores."""
    recipes_per_run: PositiveInt = 25
    """The most recipes in a run that the command line, the schedule or a sensor starts."""
