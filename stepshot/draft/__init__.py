"""Writes a recipe from a video alone."""
