import json
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from assets.catalog import full_graph, page_graph
from pipelines.cli import cli
from stepshot.errors import StepshotError
from stepshot.search import ranking

PIZZA, SOUP = "margherita-pizza", "miso-soup"


def command(*arguments):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def rows(*arguments):
    return json.loads(command(*arguments, "--format", "json"))


@pytest.mark.parametrize(
    ("words", "recipe_id"), [("a pizza", PIZZA), ("ピザを切る", PIZZA), ("tofu in a pot of soup", SOUP)]
)
def test_moments(shelf, words, recipe_id):
    found = rows("search", *words.split(), "--limit", 3)
    assert (found[0]["recipe_id"], [row["rank"] for row in found]) == (recipe_id, [1, 2, 3])


def test_recipes_from_a_photo(shelf, pizza_photo):
    assert [row["recipe_id"] for row in rows("search", pizza_photo)] == [PIZZA, SOUP]


@pytest.mark.parametrize("recipe_id", [PIZZA, SOUP])
def test_photos_from_a_recipe_s_name_or_file(shelf, recipe_id):
    found = rows("search", "--recipe", recipe_id)
    assert found[0]["recipe_id"] == recipe_id
    assert rows("search", shelf.corpus / recipe_id / "recipe.md") == found


def test_a_close_call_goes_to_the_larger_encoder(shelf, pizza_photo, monkeypatch):
    queries = [("search", pizza_photo), ("search", "--recipe", PIZZA)]
    first_looks = [rows(*query) for query in queries]
    (file := shelf.home / "settings.toml").write_text(file.read_text().replace("second_look.frames = 0", ""))
    monkeypatch.setattr(ranking, "CONTENDING_MARGIN", 1)
    monkeypatch.setattr(ranking, "CONTENDERS", 2)
    for query, first_look in zip(queries, first_looks, strict=True):
        found = rows(*query)
        assert found[0]["recipe_id"] == PIZZA
        assert found != first_look


def test_real_photos_in_a_folder(shelf, real_data, tmp_path):
    for name in ("banana-split-i.jpg", "bibimbap.jpg", "blueberry-muffin.jpg"):
        shutil.copy(real_data / "dishes" / "images" / name, tmp_path)
    (recipe := tmp_path / "recipe.md").write_text(
        "# ブルーベリーマフィン\n\n1. 生地を混ぜる。\n2. オーブンで焼く。\n"
    )
    assert rows("search", recipe, "--among", tmp_path)[0]["picture"].endswith("blueberry-muffin.jpg")


def test_an_answer_follows_an_edit(shelf):
    assert [row["recipe_id"] for row in rows("search", "what uses no oven")] == [SOUP]
    text = (file := shelf.corpus / PIZZA / "recipe.md").read_text()
    for wording, expected in [(text.replace("basil", "parsley"), [PIZZA]), (text, [])]:
        file.write_text(wording)
        shelf.desk.updater.update_quickly(PIZZA, "cooking_programs")
        assert [row["recipe_id"] for row in rows("search", "--ask", "parsley")] == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.jpg"], "no such file"),
        (["--photo", __file__], "no photo"),
        (["--recipe", "curry"], "no such recipe"),
        ([" "], "say what to look for"),
        (["onion " * 100], "over the limit"),
        (["onion", "--among", "."], "--recipe"),
    ],
)
def test_bad_input(shelf, arguments, cause):
    with pytest.raises(StepshotError, match=cause):
        command("search", *arguments)


def test_frames_of_another_encoder_are_refused(shelf):
    shelf.configure('[encoder]\nprecision = "fp32"')
    with pytest.raises(StepshotError, match="stepshot run"):
        command("search", "a pizza")


def test_sql(shelf, pizza_photo):
    assert rows("sql", "from search_moments('a pizza', top := 2)") == rows("search", "a pizza", "--limit", 2)
    assert rows("sql", f"from search_recipes('{pizza_photo.replace(chr(39), chr(39) * 2)}')") == rows(
        "search", pizza_photo
    )
    each_recipe = "select r.recipe_id = p.recipe_id as own from recipes r, search_photos(r.recipe_id, 1) p"
    assert rows("sql", each_recipe) == [{"own": True}] * 2
    joined = "select language from search_programs('what uses no oven') join recipes using (recipe_id)"
    assert rows("sql", joined) == [{"language": "ja"}]
    assert rows("sql", "from search_programs('what is deep-fried')") == []
    with pytest.raises(StepshotError, match=r"^missing\.jpg: no such file$"):
        command("sql", "from search_recipes('missing.jpg')")


def test_other_queries_load_nothing_of_search(shelf):
    query = "sql('from recipes', None, 'csv', None)"
    program = f"import sys; from pipelines.commands.sql import sql; {query}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert not {"polars", "pipelines.search.searcher"} & set(loaded.stdout.split())


def test_a_page_and_a_run_leave_the_costly_work_out():
    assert not [node.name for node in page_graph() if node.group == "search"]
    assert full_graph()["search_weights"].on_request


def test_training(shelf, pizza_photo, tmp_path):
    with pytest.raises(StepshotError, match="train-search"):
        command("search", pizza_photo, "--model", "paper")
    assert "of 2 recipes" in command("train-search", shelf.corpus)
    assert rows("search", pizza_photo, "--model", "paper")[0]["recipe_id"] == PIZZA
    assert rows("search", "--recipe", SOUP, "--model", "paper")[0]["recipe_id"] == SOUP

    lines = [{"title": title, "steps": ["Bake."], "image": pizza_photo} for title in "abc"]
    (tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, lines)))
    shelf.configure(f"[search]\nepochs = 1\npairs = '{tmp_path / 'pairs.jsonl'}'")
    assert "3 photos of 3 recipes" in command("train-search", shelf.corpus)
