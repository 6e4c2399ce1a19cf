"""SQL models and tests, one SELECT a file."""
