-- One row per level and reference: how many of the steps or phrases that it judged have a suitable frame.
select
    level,
    reference,
    count(distinct (recipe_id, step, phrase)) filter (start_s is not null) as with_frames,
    count(*) filter (start_s is null) as without_frames,
    with_frames + without_frames as total
from stg_references
group by level, reference
order by level desc, reference in ('AND', 'OR'), reference
