-- One row per recipe: its footage, how much of it is illustrated, and why it failed if it did.
with outcomes as (
    select recipe_id, string_agg(distinct error, '; ' order by error) as error
    from computations
    group by recipe_id
),

pictures as (
    select
        recipe_id,
        count(*) as steps,
        count(picture) as pictured_steps,
        round(avg(confidence) filter (picture is not null), 3) as mean_confidence
    from step_pictures
    group by recipe_id
),

videos as (
    select recipe_id, max(right_video) < 0.5 as seems_wrong_video
    from alignments
    group by recipe_id
)

select
    outcomes.recipe_id,
    recipes.title,
    recipes.language,
    stg_footage.cameras,
    stg_footage.duration_s,
    pictures.steps,
    pictures.pictured_steps,
    pictures.mean_confidence,
    videos.seems_wrong_video,
    illustrated_recipes.page,
    stg_footage.warnings,
    outcomes.error
from outcomes
left join recipes using (recipe_id)
left join stg_footage using (recipe_id)
left join pictures using (recipe_id)
left join videos using (recipe_id)
left join illustrated_recipes using (recipe_id)
order by outcomes.recipe_id
