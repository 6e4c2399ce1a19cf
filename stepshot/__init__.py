"""The algorithms, as plain typed functions."""
