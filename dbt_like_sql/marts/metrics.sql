-- One row per level, reference and method: recall, precision and F as in the paper, hit0 and hit3, and their
-- 95% bootstrap intervals. A recipe's picks err together, so recipes are resampled if there are five or more.
with outcomes as (
    select
        level, reference, method, recipe_id, step, phrase, has_frame, time_s, hit0, hit3,
        count(distinct recipe_id) over (partition by level, reference) >= 5 as by_recipe
    from pick_outcomes
),

units as (
    select
        level,
        reference,
        method,
        by_recipe,
        count(*) as items,
        countif(has_frame)::integer as with_frame,
        count(time_s) as picks,
        countif(hit0)::integer as hits,
        countif(hit3)::integer as near_hits,
        row_number() over (all_units order by recipe_id, min((step, phrase))) as unit,
        count(*) over all_units as units
    from outcomes
    group by level, reference, method, by_recipe, recipe_id, if(by_recipe, null, (step, phrase))
    window all_units as (partition by level, reference, method)
),

-- Replicate 0 is the sample itself. Drawing by hash gives every run and every method the same draws.
draws as (
    select
        sizes.units,
        replicate,
        if(replicate = 0, sizes.unit, hash(replicate * 1000003 + sizes.unit) % sizes.units::ubigint + 1) as unit
    from (select distinct units, unit from units) as sizes
    cross join range(1001) as replicates (replicate)
),

replicates as (
    select
        level,
        reference,
        method,
        by_recipe,
        replicate,
        sum(items)::bigint as items,
        sum(with_frame)::bigint as with_frame,
        sum(picks)::bigint as picks,
        sum(hits)::bigint as hits,
        sum(hits) / nullif(sum(with_frame), 0) as recall,
        sum(hits) / nullif(sum(picks), 0) as precision,
        2 * sum(hits) / nullif(sum(with_frame) + sum(picks), 0) as f_measure,
        sum(near_hits) / nullif(sum(with_frame), 0) as hit3
    from draws
    inner join units using (units, unit)
    group by level, reference, method, by_recipe, replicate
),

intervals as (
    select
        level,
        reference,
        method,
        quantile_cont(recall, [0.025, 0.975]) as recall_95,
        quantile_cont(precision, [0.025, 0.975]) as precision_95,
        quantile_cont(f_measure, [0.025, 0.975]) as f_measure_95,
        quantile_cont(hit3, [0.025, 0.975]) as hit3_95
    from replicates
    where replicate > 0
    group by level, reference, method
)

select
    level, reference, method, items, with_frame, picks, hits,
    recall, precision, f_measure, recall as hit0, hit3,
    recall_95, precision_95, f_measure_95, recall_95 as hit0_95, hit3_95,
    if(by_recipe, 'recipe', level) as resampled
from replicates
inner join intervals using (level, reference, method)
where replicate = 0
order by level desc, reference in ('AND', 'OR'), reference, method <> 'default', method
