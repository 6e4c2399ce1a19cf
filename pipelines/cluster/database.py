"""Dagster's storage in PostgreSQL."""

import os
from pathlib import Path

import sqlalchemy
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import CreateSchema

from resources.digests import digest
from stepshot.errors import StepshotError

CONNECT_TIMEOUT_S = "10"


def address_of_own_schema(database: str, results: Path) -> str:
    """Each corpus gets a schema, since partition names are instance-wide. libpq finds the password itself."""
    schema = f"stepshot_{digest(os.fsencode(results))[:12]}"
    address = sqlalchemy.make_url(database).set(drivername="postgresql+psycopg2")
    options = [*address.normalized_query.get("options", ()), f"-csearch_path={schema}"]
    address = address.set(
        query={"connect_timeout": CONNECT_TIMEOUT_S, **address.query, "options": " ".join(options)}
    )
    try:
        with sqlalchemy.create_engine(address, poolclass=sqlalchemy.NullPool).begin() as connection:
            connection.execute(CreateSchema(schema, if_not_exists=True))
    except DBAPIError as error:
        raise StepshotError(f"{database}: {str(error.orig).splitlines()[0]}") from None
    return address.render_as_string()
