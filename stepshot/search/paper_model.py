"""Training the paper's model, keeping it in a file, and using it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from stepshot.progress import track
from stepshot.search.network import JointEmbedding, WordVectors, ranking_loss
from stepshot.search.vocabulary import Tokens, Vocabulary
from stepshot.weights import WeightsFormat

FORMAT = WeightsFormat("retrieval", 1, "retrieval model", "train-search")
BATCH = 32
LEARNING_RATE = 3e-3


@dataclass(frozen=True)
class PaperModel:
    network: JointEmbedding
    vocabulary: Vocabulary

    @torch.inference_mode()
    def recipes(self, recipes: list[Tokens]) -> np.ndarray:
        words = WordVectors(self.vocabulary, recipes)
        batches = (recipes[start : start + BATCH] for start in range(0, len(recipes), BATCH))
        return torch.cat([self.network.embed_recipes(batch, words) for batch in batches]).numpy()

    @torch.inference_mode()
    def photos(self, features: np.ndarray) -> np.ndarray:
        return self.network.embed_photos(torch.tensor(features)).numpy()

    def save(self, file: Path) -> None:
        arrays = {name: each.numpy() for name, each in self.network.state_dict().items()}
        file.write_bytes(FORMAT.to_bytes(arrays))


def load(file: Path, vocabulary: Vocabulary) -> PaperModel:
    with FORMAT.reading(file) as (arrays, _):
        network = JointEmbedding(arrays["word.weight"].shape[1], arrays["photo.weight"].shape[1])
        network.load_state_dict({name: torch.from_numpy(each) for name, each in arrays.items()})
    return PaperModel(network.eval(), vocabulary)


def train(
    recipes: list[Tokens], photos: np.ndarray, vocabulary: Vocabulary, epochs: int
) -> tuple[PaperModel, list[float]]:
    """On a photo for each recipe; a recipe may come again with another. Also returns each epoch's loss."""
    words, features = WordVectors(vocabulary, recipes), torch.tensor(photos)
    owners = torch.from_numpy(np.unique(list(map(repr, recipes)), return_inverse=True)[1])
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        network = JointEmbedding(words[torch.tensor(recipes[0].title)].shape[1], features.shape[1])
        network.usual_photo.copy_(features.mean(0))
        optimizer = torch.optim.Adam(network.parameters(), LEARNING_RATE)

        def step(batch: torch.Tensor) -> float:
            loss = ranking_loss(
                network.embed_recipes([recipes[place] for place in batch], words),
                network.embed_photos(features[batch]),
                owners[batch, None] == owners[batch],
            )
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            return loss.item()

        batches = -(-len(recipes) // BATCH)
        losses = [
            float(np.mean([step(batch) for batch in torch.randperm(len(recipes)).tensor_split(batches)]))
            for _ in track(range(epochs), "Training", epochs, "epoch")
        ]
    return PaperModel(network.eval(), vocabulary), losses
