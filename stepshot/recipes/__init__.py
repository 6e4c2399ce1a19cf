"""Reading recipes and labels from the files that people keep them in."""
