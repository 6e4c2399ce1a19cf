-- One row per step that deserves a person's look, the least certain first.
with judged as (
    select
        recipe_id,
        step,
        text,
        time_s,
        confidence,
        picture,
        case
            when picture is null then 'no picture'
            when confidence < 0.5 then 'low confidence'
            when time_s < max(time_s) over (partition by recipe_id order by step) then 'out of order'
        end as reason
    from step_pictures
)

select recipe_id, step, text, reason, confidence, time_s, picture
from judged
where reason is not null
order by confidence nulls first, recipe_id, step
