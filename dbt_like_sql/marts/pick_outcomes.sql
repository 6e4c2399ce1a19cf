-- One row per method, reference and item that the reference judged: the pick, and whether it is a hit.
-- Like the default method, a method of the paper gives a step the best of its phrases' picks.
with picks as (
    select 'default' as method, recipe_id, step, 0 as phrase, camera, time_s
    from step_pictures
    union all
    select 'default', recipe_id, step, phrase, camera, time_s
    from phrase_pictures
    union all
    select method, recipe_id, step, phrase, camera, time_s
    from paper_alignments
    union all
    select method, recipe_id, step, 0, camera, time_s
    from paper_alignments
    qualify row_number() over (partition by method, recipe_id, step order by score desc nulls last, phrase) = 1
),

methods as (
    select unnest(['default', 'cos', 'cos+viterbi', 'cos+viterbi+scene']) as method
)

select
    level,
    reference,
    method,
    recipe_id,
    step,
    phrase,
    picks.camera,
    picks.time_s,
    count(start_s) > 0 as has_frame,
    count(*) filter (suitable.camera = picks.camera and time_s between start_s and end_s) > 0 as hit0,
    count(*) filter (suitable.camera = picks.camera and time_s between start_s - 3 and end_s + 3) > 0 as hit3
from stg_references as suitable
cross join methods
left join picks using (method, recipe_id, step, phrase)
group by level, reference, method, recipe_id, step, phrase, picks.camera, picks.time_s
order by level, reference, method, recipe_id, step, phrase
