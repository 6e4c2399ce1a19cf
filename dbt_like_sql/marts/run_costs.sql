-- One row per asset: what its latest computation cost, over all recipes. Work found in the cache costs little.
select
    asset,
    count(*) as recipes,
    count(error) as failures,
    sum(rows)::bigint as rows,
    round(sum(seconds), 2) as total_s,
    round(avg(seconds), 3) as mean_s,
    max(seconds) as max_s
from computations
group by asset
order by total_s desc, asset
