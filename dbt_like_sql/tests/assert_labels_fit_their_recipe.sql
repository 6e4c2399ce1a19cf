-- Every label names a step, a phrase and a camera that exist. One that does not counts as a miss.
select distinct recipe_id, annotator, step, nullif(phrase, 0) as phrase, camera
from stg_labels
where
    recipe_id in (select recipe_id from phrases intersect select recipe_id from recordings)
    and (
        (recipe_id, step, greatest(phrase, 1)) not in (select (recipe_id, step, phrase) from phrases)
        or (recipe_id, camera) not in (select (recipe_id, camera) from recordings)
    )
order by all
