-- One row per step of each recipe.
select
    recipe_id,
    generate_subscripts(steps, 1)::integer as step,
    unnest(steps).text as text,
    unnest(steps).section as section
from recipes
order by recipe_id, step
