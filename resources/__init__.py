"""What assets work with: the corpus, the lake, DuckDB and the models."""
