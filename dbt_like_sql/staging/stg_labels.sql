-- One row per label, level and camera that it counts for. Times are null where no frame is suitable.
-- A phrase's label also counts for its step, and a label that names no camera counts for every camera.
with cameras as (
    select recipe_id, camera, list(lower(file)) || [lower(camera)] as names
    from recordings
    group by recipe_id, camera
),

levels as (
    select unnest(['step', 'phrase']) as level
)

select distinct
    levels.level,
    labels.recipe_id,
    labels.step,
    if(levels.level = 'phrase', labels.phrase, 0) as phrase,
    labels.annotator,
    coalesce(cameras.camera, labels.camera, '') as camera,
    -- A single frame's time may have been rounded to two decimals.
    labels.start_s - if(labels.start_s = labels.end_s, 0.0051, 0) as start_s,
    labels.end_s + if(labels.start_s = labels.end_s, 0.0051, 0) as end_s
from labels
inner join levels on levels.level = 'step' or labels.phrase is not null
left join cameras
    on
        cameras.recipe_id = labels.recipe_id
        and (labels.camera is null or list_contains(cameras.names, lower(labels.camera)))
order by all
