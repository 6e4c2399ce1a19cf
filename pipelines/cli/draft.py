"""The draft commands."""
