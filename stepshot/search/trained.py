"""Training the paper's model, keeping it in a file, and using it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from stepshot.errors import BadInput
from stepshot.progress import track
from stepshot.search.network import JointEmbedding, WordVectors, ranking_loss
from stepshot.search.wording import Tokens, Vocabulary

FORMAT = {"format_version": "1"}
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
        save_file(self.network.state_dict(), file, FORMAT)


def load(file: Path, vocabulary: Vocabulary) -> PaperModel:
    advice = "`stepshot train-search` makes new ones"
    try:
        with safe_open(file, "pt") as header:
            if header.metadata() != FORMAT:
                raise BadInput(file, f"holds weights in another release's format; {advice}")
        weights = load_file(file)
    except (SafetensorError, FileNotFoundError):
        raise BadInput(file, f"these weights are missing or damaged; {advice}") from None
    network = JointEmbedding(weights["word.weight"].shape[1], weights["photo.weight"].shape[1])
    network.load_state_dict(weights)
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
