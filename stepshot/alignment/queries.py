"""What to ask the encoder for."""

from stepshot.language.model import Instruction


def prompts(instruction: Instruction, text: str) -> list[str]:
    """`text` is the phrase as written, which serves where there is no English for it."""
    query = instruction.english or text
    return [query, f"first-person view of hands, {query}"]
