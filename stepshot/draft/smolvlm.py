"""Captions from a small vision-language model, as it comes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from stepshot.draft.model import Segment
from stepshot.progress import track
from stepshot.vision.hub import download
from stepshot.vision.thumbnails import open_thumbnail

FILES = (
    *("config.json", "generation_config.json", "model.safetensors"),
    *("tokenizer.json", "tokenizer_config.json", "chat_template.json"),
    *("preprocessor_config.json", "processor_config.json"),
)
QUESTION = "What is being done to which food? Answer with one short recipe instruction."
# So small a model describes the picture whatever it is asked, unless its answer is begun for it.
OPENING = " Step 3:"
MOST_TOKENS = 20


@dataclass(frozen=True)
class SmolVlm:
    model: str
    revision: str

    def caption(self, segments: Sequence[Segment]) -> list[str]:
        """From each segment's middle frame alone, since a frame costs over a second."""
        looking = track(segments, "Describing steps", len(segments), "step")
        return [self._describe(segment.thumbnails[segment.three[1]]) for segment in looking]

    def _describe(self, thumbnail: bytes) -> str:
        processor, model = self._loaded
        message = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": QUESTION}]}
        prompt = processor.apply_chat_template([message], add_generation_prompt=True) + OPENING
        # Splitting would show the model seventeen tiles of each frame.
        inputs = processor(
            text=prompt, images=[open_thumbnail(thumbnail)], do_image_splitting=False, return_tensors="pt"
        )
        tokens = model.generate(**inputs.to(model.device, model.dtype), max_new_tokens=MOST_TOKENS)
        answer = processor.decode(tokens[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True)
        return answer.strip().split("\n")[0].split(". ")[0]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import torch
        from transformers import AutoModelForImageTextToText, AutoProcessor, logging

        logging.set_verbosity_error()
        logging.disable_progress_bar()
        folder = download(self.model, self.revision, FILES)
        is_bf16_fast = torch.cpu.get_capabilities().get("avx512_bf16", False)
        model = AutoModelForImageTextToText.from_pretrained(
            folder, dtype=torch.bfloat16 if is_bf16_fast else torch.float32
        )
        return AutoProcessor.from_pretrained(folder), model.eval()
