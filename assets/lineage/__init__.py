"""Turns declared tables into Dagster assets, and decides which of them need computing."""
