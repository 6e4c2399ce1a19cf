"""What the memory game has measured on this corpus's frames."""

from datetime import UTC

from assets.lineage.node import Rows, asset
from assets.tables.memorability import GAME_RESULTS
from resources.warehouse import Warehouse
from stepshot.memorability.game.record import frame_named
from stepshot.memorability.game.shelf import GameShelf


@asset(GAME_RESULTS, group="memorability", per_recipe=False, queries=("recordings",))
def game_results(games: GameShelf, warehouse: Warehouse) -> Rows:
    recordings = warehouse.select("from recordings order by recipe_id, camera, part", ["recordings"])
    # A video that stands under two recipes was still played once.
    clips = {row["digest"]: row for row in recordings.unique("digest", keep="first").to_dicts()}
    rows = []
    for game in games.games():
        played = {
            "game_id": game.id,
            "player": game.player,
            "played_at": game.played_at.astimezone(UTC).replace(tzinfo=None),
            "vigilance": game.vigilance,
            "false_alarm_rate": game.false_alarm_rate,
            "counts": game.counts,
        }
        for trial in game.trials:
            file_digest, time_s = frame_named(trial.picture)
            if clip := clips.get(file_digest):
                rows.append(played | vars(trial) | clip | {"time_s": round(clip["start_s"] + time_s, 6)})
    return rows
