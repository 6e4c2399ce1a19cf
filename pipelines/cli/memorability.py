"""The memorability commands."""
