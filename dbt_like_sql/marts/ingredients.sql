-- One row per food that the corpus's steps name, with its spellings in every language folded together.
select
    coalesce(concept, lemma) as food,
    count(distinct recipe_id) as recipes,
    count(*) as mentions,
    list(distinct text order by text) as spellings,
    list(distinct recipe_id order by recipe_id) as recipe_ids
from entities
where tag = 'F'
group by food
order by recipes desc, food
