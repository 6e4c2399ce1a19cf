"""Which foods and tools a frame shows, and where."""
