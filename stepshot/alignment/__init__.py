"""Which moment of the video shows which phrase."""
