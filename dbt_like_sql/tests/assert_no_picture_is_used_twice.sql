-- No frame illustrates two phrases of a recipe.
select recipe_id, camera, time_s, count(*) as uses
from phrase_pictures
where time_s is not null
group by recipe_id, camera, time_s
having count(*) > 1
order by recipe_id, camera, time_s
