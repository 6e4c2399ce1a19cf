-- Each step of an illustrated recipe has its row, with its text as it now is.
select stg_steps.recipe_id, stg_steps.step
from stg_steps
inner join illustrated_recipes using (recipe_id)
anti join step_pictures using (recipe_id, step, text)
