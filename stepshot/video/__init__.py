"""Finding, probing and decoding footage."""
