-- One row per recipe that has footage.
select
    recipe_id,
    count(distinct camera) as cameras,
    count(*) as files,
    max(start_s + duration_s) as duration_s,
    string_agg(file || ' ' || warning, '; ' order by file) as warnings
from recordings
group by recipe_id
order by recipe_id
