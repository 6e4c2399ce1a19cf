import json
from pathlib import Path

import click

from resources.settings import read_settings
from stepshot.language.model import Instruction
from stepshot.language.parse import parse_recipe
from stepshot.language.program.drawing import to_dot
from stepshot.recipes.read import read_recipe


def parse(recipe: Path, style: str) -> None:
    parsed = parse_recipe(read_recipe(recipe), read_settings().language.english)
    if style == "json":
        click.echo(json.dumps(parsed, ensure_ascii=False, indent=2))
    elif style == "dot":
        click.echo(to_dot([Instruction(**row) for row in parsed["program"]]))
    else:
        click.echo(f"{parsed['title']} ({parsed['language']})")
        for number, step in enumerate(parsed["steps"], 1):
            click.echo(f"\n{number}. {step['text']}")
            for phrase in step["phrases"]:
                roles = {
                    "action": phrase["action"],
                    "foods": ", ".join(phrase["foods"]),
                    "tools": ", ".join(phrase["tools"]),
                }
                details = "; ".join(f"{role}: {value}" for role, value in roles.items() if value)
                click.echo(
                    f"   - {phrase['text']}  {click.style(f'[{details}]', dim=True) if details else ''}"
                )
