"""The paper's retrieval model, trained on this corpus or on the user's own pairs."""

from pathlib import Path

import polars as pl

from assets.lineage.node import Job, Rows, asset
from assets.rows import matrix
from assets.tables.search import SEARCH_PAIRS, SEARCH_WEIGHTS
from resources.models import CachedEncoder
from resources.search import PairSource
from resources.search_vectors import embed_photo_files
from resources.warehouse import Warehouse
from stepshot.errors import BadInput
from stepshot.search.pairs import read_pairs
from stepshot.search.vocabulary import Vocabulary

TRAINING = Job("train_search", "Trains the paper's model for finding recipes and photos from each other.")
WORDING = """select recipe_id, title, [line.text for line in ingredients] as ingredients,
    [step.text for step in steps] as steps from recipes"""
READS = ("recipes", "photo_vectors")


@asset(SEARCH_PAIRS, group="search", per_recipe=False, job=TRAINING, queries=READS)
def search_pairs(pair_source: PairSource, warehouse: Warehouse, encoder: CachedEncoder) -> Rows:
    if pair_source.is_corpus:
        query = f"from ({WORDING}) join photo_vectors using (recipe_id) order by recipe_id, step"
        rows = warehouse.select(query, READS).to_dicts()
    else:
        rows = _from_file(pair_source.origin, encoder)
    if len({(row["title"], *row["steps"]) for row in rows}) < 2:
        raise BadInput(pair_source.origin, "training needs at least two recipes with a photo")
    return rows


@asset(SEARCH_WEIGHTS, group="search", per_recipe=False, job=TRAINING)
def search_weights(
    search_pairs: pl.DataFrame, search_epochs: int, encoder: CachedEncoder, folder: Path
) -> Rows:
    from stepshot.search.paper_model import train

    vocabulary = Vocabulary(encoder.settings.model, encoder.settings.revision)
    wording = search_pairs.drop("embedding")
    recipes = [vocabulary.tokens(*row) for row in wording.rows()]
    model, losses = train(recipes, matrix(search_pairs["embedding"]), vocabulary, search_epochs)
    model.save(weights := folder / "weights.safetensors")
    return [
        {"weights": str(weights), "recipes": wording.n_unique(), "photos": len(recipes), "losses": losses}
    ]


def _from_file(file: Path, encoder: CachedEncoder) -> list[dict]:
    pairs = read_pairs(file)
    vectors = embed_photo_files(encoder, [pair.photo for pair in pairs])
    return [vars(pair) | {"embedding": vector.tolist()} for pair, vector in zip(pairs, vectors, strict=True)]
