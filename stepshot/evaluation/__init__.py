"""Shows the evaluation, which SQL has computed, to a reader."""
