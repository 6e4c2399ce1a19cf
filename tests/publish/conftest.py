import pytest
from PIL import Image

from stepshot.publish.model import IllustratedPhrase, IllustratedRecipe, IllustratedStep
from stepshot.recipes.model import Ingredient, Recipe, Step


@pytest.fixture(scope="session")
def jpeg(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")

    def jpeg(colour, size=(1600, 900), **metadata):
        path = folder / f"{len(list(folder.iterdir()))}.jpg"
        Image.new("RGB", size, colour).save(path, **metadata)
        return path

    return jpeg


@pytest.fixture(scope="session")
def leeks(jpeg):
    """Its steps have two pictures, none and one; the last is also the dish's."""
    trim, wash, serve = jpeg("green"), jpeg("blue"), jpeg("yellow")
    recipe = Recipe(
        "Braised leeks",
        "en",
        [
            Step("Trim the leeks and wash them.", "Base"),
            Step("Braise in butter.", "Base"),
            Step("Serve.", "Table"),
        ],
        [Ingredient("2 large leeks"), Ingredient("30 g butter"), Ingredient("salt", "To finish")],
        "Soft and sweet.",
        "2",
        ["Good cold."],
    )
    phrases = [IllustratedPhrase("Trim the leeks", trim), IllustratedPhrase("wash them.", wash)]
    steps = [IllustratedStep(wash, phrases), IllustratedStep(None, []), IllustratedStep(serve, [])]
    return IllustratedRecipe(recipe, steps, serve)


@pytest.fixture(scope="session")
def nasu(jpeg):
    recipe = Recipe(
        "なすの炒め物", "ja", [Step("なすを切る。"), Step("みそで炒める。")], [Ingredient("みそ 大さじ1")]
    )
    return IllustratedRecipe(
        recipe, [IllustratedStep(jpeg("purple", (540, 960)), []), IllustratedStep(None, [])], None
    )


@pytest.fixture(scope="session")
def awkward(jpeg):
    """Text that some format would take for markup, in every field."""
    text = '</script><script>alert(1)</script> "{{ 7*7 }}" {% x %} '
    text += '#read("/x") @a{1} ~b -- [- c -] *d* $e$ \\ --- &'
    recipe = Recipe(
        text,
        "en",
        [Step(text, text), Step("= 1+1"), Step("> 2. - x")],
        [Ingredient(text, text)],
        text,
        text,
        [text],
    )
    phrases = [IllustratedPhrase(text, jpeg("red")), IllustratedPhrase(text, jpeg("pink"))]
    steps = [
        IllustratedStep(phrases[0].picture, phrases),
        IllustratedStep(None, []),
        IllustratedStep(None, []),
    ]
    return IllustratedRecipe(recipe, steps, phrases[1].picture)


@pytest.fixture(scope="session")
def contents():
    def contents(folder):
        return {
            path.relative_to(folder).as_posix(): path.read_bytes()
            for path in folder.rglob("*")
            if path.is_file()
        }

    return contents
