-- One row per step with a picture: roughly how long it took, as the stretch of the recording that is nearer
-- to its picture than to any other step's.
with pictured as (
    select
        recipe_id,
        step,
        text,
        time_s,
        (lag(time_s) over in_time + time_s) / 2 as start_s,
        (lead(time_s) over in_time + time_s) / 2 as end_s
    from step_pictures
    where time_s is not null
    window in_time as (partition by recipe_id order by time_s, step)
),

bounded as (
    select
        pictured.recipe_id,
        pictured.step,
        pictured.text,
        round(coalesce(pictured.start_s, 0), 1) as start_s,
        round(coalesce(pictured.end_s, stg_footage.duration_s), 1) as end_s
    from pictured
    inner join stg_footage using (recipe_id)
)

select recipe_id, step, text, start_s, end_s, round(end_s - start_s, 1) as duration_s
from bounded
order by recipe_id, step
