"""The cooking vocabulary in English and Japanese, and the names that its spellings fold to."""
