"""The folder of games that have been played: one JSON file each, written once."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from stepshot.atomic import replacing
from stepshot.errors import BadInput
from stepshot.memorability.game.record import Game
from stepshot.recipes.text_file import read_text

FORMAT = 1
MAX_BYTES = 5_000_000


class _Marked(BaseModel):
    format: int


@dataclass(frozen=True)
class GameShelf:
    folder: Path

    def files(self) -> list[Path]:
        return sorted(self.folder.glob("[!.]*.json"))

    def games(self) -> list[Game]:
        """Oldest first. A file that has been copied is still one game."""
        by_id = {game.id: game for game in map(_read, self.files())}
        return sorted(by_id.values(), key=lambda game: (game.played_at, game.id))

    def add(self, game: Game) -> None:
        """Saving a game twice, as a page does when the first answer was lost, keeps one."""
        text = json.dumps({"format": FORMAT} | game.model_dump(mode="json"), ensure_ascii=False, indent=1)
        with replacing(self.folder / f"{game.id}.json") as draft, draft.open("wb") as stream:
            stream.write(f"{text}\n".encode())
            stream.flush()
            os.fsync(stream.fileno())  # Nobody can play the same game again after a power cut.


def _read(file: Path) -> Game:
    text = read_text(file, MAX_BYTES)
    try:
        if _Marked.model_validate_json(text).format > FORMAT:
            raise BadInput(file, "was written by a newer Stepshot; upgrade to open it")
        return Game.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"][-1:]), first["msg"]])
        raise BadInput(file, f"is damaged ({cause}); mend it, restore it, or move it away") from None
