"""The settings under [deployment]."""

from typing import Annotated
from urllib.parse import parse_qs, urlsplit

from pydantic import AfterValidator, Field, PositiveInt, model_validator

from resources.settings.section import Section

BROKER_PASSWORD = "STEPSHOT_BROKER_PASSWORD"


def _address(schemes: tuple[str, ...], place_for_password: str) -> AfterValidator:
    """Many people can read the settings, and Dagster shows the addresses in its UI."""

    def check(address: str) -> str:
        parts = urlsplit(address)
        # A password with a slash or a hash in it is not parsed as one, but leaves its @ outside the host.
        is_misread = address.count("@") > parts.netloc.count("@")
        if parts.password or is_misread or any("password" in name for name in parse_qs(parts.query)):
            raise ValueError(f"take the password out of the address, and put it in {place_for_password}")
        if address and not address.startswith(tuple(f"{scheme}://" for scheme in schemes)):
            raise ValueError(f"write an address that starts with {schemes[0]}://")
        try:
            parts.port  # noqa: B018  Reading it checks it.
        except ValueError:
            raise ValueError("the port must be a number") from None
        return address

    return AfterValidator(check)


class DeploymentSettings(Section):
    cache_gb: float = Field(default=20, gt=0)
    """The most that a machine's frame cache holds. The oldest frames and vectors make room for new ones."""
    fast_event_log: bool = True
    """Without a `database`, whether Dagster's SQLite event log is kept open. `false` is Dagster's own way."""
    database: Annotated[str, _address(("postgresql", "postgres"), "PGPASSWORD or ~/.pgpass")] = ""
    """PostgreSQL for Dagster's storage, such as `postgresql://stepshot@db/stepshot`, without a password."""
    broker: Annotated[str, _address(("redis", "rediss"), BROKER_PASSWORD)] = ""
    """Redis, such as `redis://queue:6379/0`. With it, [workers](deployment.md) compute the recipes."""
    runs_at_once: PositiveInt = 32
    """With a `broker`, how many runs are handed to the workers at once. No fewer than there are workers."""

    @model_validator(mode="after")
    def _workers_share_a_database(self) -> "DeploymentSettings":
        if self.broker and not self.database:
            raise ValueError("a broker needs a database too, since machines cannot share SQLite files")
        return self
