-- One row per line of each recipe's ingredient list.
select
    recipe_id,
    generate_subscripts(ingredients, 1)::integer as line,
    unnest(ingredients).text as text,
    unnest(ingredients)."group" as ingredient_group
from recipes
order by recipe_id, line
