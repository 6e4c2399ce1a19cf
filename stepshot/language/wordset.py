"""Lets a closed class of words be written as plain text."""


def wordset(text: str) -> frozenset[str]:
    return frozenset(text.split())
