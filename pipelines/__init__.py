"""Entry points: Dagster definitions and the command line."""
