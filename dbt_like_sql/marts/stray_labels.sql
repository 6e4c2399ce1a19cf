-- One row per label that names a step, a phrase or a camera that its recipe lacks. No method can hit it.
select distinct recipe_id, annotator, step, nullif(phrase, 0) as phrase, camera
from stg_labels
where
    (recipe_id, step, greatest(phrase, 1)) not in (select (recipe_id, step, phrase) from phrases)
    or (recipe_id, camera) not in (select (recipe_id, camera) from recordings)
order by all
