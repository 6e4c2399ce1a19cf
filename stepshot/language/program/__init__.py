"""The cooking program: what each action does to which food, with what the text leaves out filled in."""
