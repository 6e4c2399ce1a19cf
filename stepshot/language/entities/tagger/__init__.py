"""The trained English tagger: a spaCy pipeline, and the code that trains it."""
