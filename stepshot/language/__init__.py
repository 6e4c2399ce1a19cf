"""What a recipe's text says: entities, phrases and the cooking program."""
