"""Each table's grain and columns. Every per-recipe table also has `recipe_id`."""
