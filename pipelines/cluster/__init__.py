"""Many machines: Celery, Redis and PostgreSQL. Only this package imports the `cluster` extra."""
