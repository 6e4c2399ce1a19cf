"""How good drafts are.

python -m benchmarks.draft DATA stills [--only METHOD...]     captions of YouCook2's stills, split by video
python -m benchmarks.draft DATA kitchens [--only METHOD...]   whole drafts of kitchen12; --show prints them
python -m benchmarks.draft DATA order                         what the frames' order adds, split by cook
python -m benchmarks.draft DATA weights [--only METHOD...]    trains the weights that ship, on YouCook2
"""

import argparse
from pathlib import Path

from benchmarks import draft_kitchens, draft_order, draft_stills
from benchmarks.draft_methods import METHODS, YouCook2
from stepshot.draft.model import SHIPPED_RECOGNIZER, SHIPPED_TRANSFORMER


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=["stills", "kitchens", "order", "weights"])
    parser.add_argument("--only", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    youcook2 = YouCook2(arguments.data)
    match arguments.part:
        case "stills":
            draft_stills.report(youcook2, arguments.only)
        case "kitchens":
            draft_kitchens.report(youcook2, arguments.only, arguments.show)
        case "order":
            draft_order.report(arguments.data)
        case "weights":
            if "recognizer" in arguments.only:
                SHIPPED_RECOGNIZER.write_text(youcook2.recognizer().habits.to_json())
            if "transformer" in arguments.only:
                youcook2.transformer().save(SHIPPED_TRANSFORMER)


if __name__ == "__main__":
    main()
