-- Every step's picture was taken while a camera was running.
select step_pictures.recipe_id, step_pictures.step, step_pictures.time_s
from stg_footage
inner join step_pictures using (recipe_id)
where step_pictures.time_s not between 0 and stg_footage.duration_s
