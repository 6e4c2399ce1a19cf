"""The search commands."""
