"""What people say about a recipe's pictures, and whether it still holds once the recipe has changed."""
