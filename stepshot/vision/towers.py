"""SigLIP 2's two towers as torch modules: run as they are on a GPU, and converted for processors."""

from math import isqrt
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, scaled_dot_product_attention
from transformers import AutoModel, logging

from stepshot.vision.encoder import TowerName
from stepshot.vision.regions import patch_masks


def load_tower(checkpoint: Path, tower: TowerName) -> nn.Module:
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    model = AutoModel.from_pretrained(checkpoint)
    module = ImageTower(model.vision_model) if tower == "image" else TextTower(model.text_model)
    return module.eval().requires_grad_(False)


class ImageTower(nn.Module):
    """RGB bytes (frames, side, side, 3) to unit vectors (frames, regions, dimensions).

    A region's vector comes from the model's own pooling head, shown only that region's patches, so it
    can be compared with text and costs no second pass. Region 0 is the whole frame.
    """

    masks: Tensor

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        self.register_buffer("masks", torch.from_numpy(patch_masks(isqrt(model.embeddings.num_patches))))

    def forward(self, pixels: Tensor) -> Tensor:
        scaled = (pixels.permute(0, 3, 1, 2).float() / 127.5 - 1).to(self.model.head.probe.dtype)
        patches = self.model.encoder(self.model.embeddings(scaled)).last_hidden_state
        return normalize(self.pool(self.model.post_layernorm(patches)).float(), dim=-1)

    def pool(self, patches: Tensor) -> Tensor:
        head = self.model.head
        attention = head.attention
        probes = head.probe.expand(patches.shape[0], self.masks.shape[0], -1)
        projections = zip(attention.in_proj_weight.chunk(3), attention.in_proj_bias.chunk(3), strict=True)
        query, key, value = (
            nn.functional.linear(tokens, *projection).unflatten(-1, (attention.num_heads, -1)).transpose(1, 2)
            for tokens, projection in zip((probes, patches, patches), projections, strict=True)
        )
        pooled = scaled_dot_product_attention(query, key, value, self.masks).transpose(1, 2).flatten(2)
        pooled = attention.out_proj(pooled)
        return pooled + head.mlp(head.layernorm(pooled))


class TextTower(nn.Module):
    """Token ids (texts, 64) to unit vectors (texts, dimensions)."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, tokens: Tensor) -> Tensor:
        return normalize(self.model(input_ids=tokens).pooler_output.float(), dim=-1)
