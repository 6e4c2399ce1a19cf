"""What frames show."""
