"""Japanese entities, from GiNZA's tokens, the lexicon and the ingredient list."""
