-- One row per method and item for which it missed every annotator's frames, with the first cause that applies.
with missed as (
    select level, method, recipe_id, step, phrase, camera, time_s
    from pick_outcomes
    where reference = 'OR' and has_frame and not hit0
),

scores as (
    select 'default' as method, recipe_id, step, phrase, camera, time_s, score
    from match_scores
    union all
    select method, recipe_id, step, phrase, camera, time_s, if(method like '%scene', with_scene, cosine)
    from paper_scores
    cross join (select distinct method from paper_alignments) as methods
),

-- For each of an item's phrases: its best score anywhere, and its best at a suitable frame.
bests as (
    select
        missed.method,
        missed.recipe_id,
        missed.step,
        missed.phrase,
        scores.phrase as scored_phrase,
        max(score) as best,
        max(score) filter (
            suitable.camera = scores.camera and scores.time_s between start_s and end_s
        ) as best_suitable
    from missed
    inner join stg_references as suitable using (recipe_id, step, phrase)
    inner join scores using (method, recipe_id, step)
    where suitable.reference = 'OR' and missed.phrase in (0, scores.phrase)
    group by missed.method, missed.recipe_id, missed.step, missed.phrase, scores.phrase
),

causes as (
    select
        method,
        bests.recipe_id,
        bests.step,
        bests.phrase,
        case
            when count(best_suitable) = 0 then 'no key frame'
            when method <> 'cos' and bool_or(best_suitable = best and best > 0) then 'order'
            when method = 'default' then 'outscored'
            when bool_and(len(omitted) > 0) then 'omitted argument'
            when max(len(categories)) = 0 then 'no food or tool'
            when max(best_suitable) = 0 then 'missed detection'
            else 'outscored'
        end as cause
    from bests
    left join phrase_vectors as vectors
        on (vectors.recipe_id, vectors.step, vectors.phrase) = (bests.recipe_id, bests.step, scored_phrase)
    group by method, bests.recipe_id, bests.step, bests.phrase
)

select level, method, recipe_id, step, phrase, camera, time_s, coalesce(cause, 'not computed') as cause
from missed
left join causes using (method, recipe_id, step, phrase)
order by level desc, method, recipe_id, step, phrase
