-- One row per frame that was a target in a memory game that counts: how many players recognised it, beside
-- the head's score. Once the head has been trained on these games, their agreement is no test of it.
with played as (
    select
        recipe_id,
        camera,
        time_s,
        count(*) as players,
        round(avg(detected::int), 3) as hit_rate
    from game_results
    where counts
    group by recipe_id, camera, time_s
)

select recipe_id, camera, time_s, played.players, played.hit_rate, frame_memorability.score
from played
left join frame_memorability using (recipe_id, camera, time_s)
order by recipe_id, camera, time_s
