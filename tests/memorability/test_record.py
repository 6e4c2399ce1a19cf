import json
import shutil

import pytest
from pydantic import ValidationError

from stepshot.errors import BadInput
from stepshot.memorability.game.record import Game
from stepshot.memorability.game.shelf import GameShelf

ROLES = {"a": "target", "b": "target", "c": "vigilance", "d": "vigilance", "e": "filler"}


def game(pressed, order="accbeddab", shown=9, **changes):
    return Game.model_validate(
        {"id": "0123456789abcdef", "player": "花子", "played_at": "2026-01-02T03:04:05Z"}
        | {"picture_ms": 1000, "fixation_ms": 1160, "shown": shown, "pressed": pressed}
        | {"showings": [{"picture": f"{each}@1.500000", "role": ROLES[each]} for each in order]}
        | changes
    )


@pytest.mark.parametrize(
    ("pressed", "shown", "vigilance", "counts"),
    [([3, 7], 9, 1, True), ([3], 9, 0.5, True), ([2, 6, 8, 9], 9, 0, False), ([], 2, None, False)],
)
def test_only_players_at_or_above_half_vigilance_count(pressed, shown, vigilance, counts):
    played = game(pressed, shown=shown)
    assert (played.vigilance, played.counts) == (vigilance, counts)


def test_the_result_file_is_the_papers():
    played = game([1, 3, 9])
    assert played.result_file() == "a@1.500000,1,1,8,0\nb@1.500000,1,4,9,1\nvigilance,1,2,0.500\n"
    assert played.false_alarm_rate == 1 / 5


def test_a_repeat_that_was_never_shown_is_not_forgotten():
    assert [trial.picture for trial in game([], shown=8).trials] == ["a@1.500000"]
    assert game([3], shown=3).result_file() == "a@1.500000,1,1,0,0\nb@1.500000,0,0,0,0\nvigilance,1,1,1.000\n"


@pytest.mark.parametrize(
    "changes",
    [
        {"shown": 10},
        {"pressed": [9], "shown": 8},
        {"order": "accbeddaba"},
        {"id": "../../corrections"},
        {"showings": [{"picture": "=1+1", "role": "filler"}], "shown": 1},
    ],
)
def test_an_impossible_game_is_refused(changes):
    with pytest.raises(ValidationError):
        game(**{"pressed": []} | changes)


def test_a_game_saved_twice_or_copied_is_one_game(tmp_path):
    shelf = GameShelf(tmp_path / "games")
    assert shelf.games() == []
    shelf.add(game([3]))
    shelf.add(game([3]))
    shutil.copy(*shelf.files(), shelf.folder / "copy.json")
    assert shelf.games() == [game([3])]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(lambda text: text[:99], "damaged"), (lambda text: json.dumps({"format": 2}), "newer Stepshot")],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, spoil, cause):
    (shelf := GameShelf(tmp_path)).add(game([3]))
    [file] = shelf.files()
    file.write_text(spoil(file.read_text("utf-8")), "utf-8")
    with pytest.raises(BadInput, match=f"{file.name}.*{cause}"):
        shelf.games()
