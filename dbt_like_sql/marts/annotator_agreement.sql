-- One row per level and ordered pair of annotators: the first scored against the second as a method would be,
-- on the items that both judged. An item is a hit if they have a frame in common.
with items as (
    select
        level,
        one.annotator,
        'annotator ' || other.annotator as reference,
        count(one.start_s) > 0 as is_picked,
        count(other.start_s) > 0 as has_frame,
        bool_or(
            one.camera = other.camera and one.start_s <= other.end_s and other.start_s <= one.end_s
        ) is true as is_hit
    from stg_labels as one
    inner join stg_labels as other using (level, recipe_id, step, phrase)
    where one.annotator <> other.annotator
    group by level, one.annotator, other.annotator, recipe_id, step, phrase
)

select
    level,
    reference,
    annotator,
    count(*) as items,
    countif(has_frame)::bigint as with_frame,
    countif(is_picked)::bigint as picks,
    countif(is_hit)::bigint as hits,
    hits / nullif(with_frame, 0) as recall,
    hits / nullif(picks, 0) as precision,
    2 * hits / nullif(with_frame + picks, 0) as f_measure
from items
group by level, reference, annotator
order by level desc, reference, annotator
