-- One row per interval that a reference finds suitable for an item: a step (whose phrase is 0) or a phrase.
-- The references are each annotator, and the AND and the OR of those who judged the item.
-- An item for which a reference has no frame has one row, with null times.
with items as (
    select level, recipe_id, step, phrase, count(distinct annotator) as annotators
    from stg_labels
    group by all
),

-- An intersection starts where some label does. This is how far each annotator goes on from there.
reaches as (
    select level, recipe_id, step, phrase, camera, opening.start_s, max(covering.end_s) as end_s
    from stg_labels as opening
    inner join stg_labels as covering using (level, recipe_id, step, phrase, camera)
    where opening.start_s between covering.start_s and covering.end_s
    group by level, recipe_id, step, phrase, camera, opening.start_s, covering.annotator
),

intersections as (
    select level, recipe_id, step, phrase, camera, start_s, min(end_s) as end_s
    from reaches
    inner join items using (level, recipe_id, step, phrase)
    group by level, recipe_id, step, phrase, camera, start_s, annotators
    having count(*) = annotators
),

answers as (
    select level, 'annotator ' || annotator as reference, recipe_id, step, phrase, camera, start_s, end_s
    from stg_labels
    union
    select level, 'OR', recipe_id, step, phrase, camera, start_s, end_s
    from stg_labels
    union
    select level, 'AND', recipe_id, step, phrase, camera, start_s, end_s
    from items
    left join intersections using (level, recipe_id, step, phrase)
)

select distinct
    level, reference, recipe_id, step, phrase, if(start_s is null, null, camera) as camera, start_s, end_s
from answers
qualify start_s is not null or count(start_s) over (partition by level, reference, recipe_id, step, phrase) = 0
order by all
