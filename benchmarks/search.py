"""Search on real data: `python -m benchmarks.search DATA [dishes] [moments] [speed]`."""

import sys
from pathlib import Path

from benchmarks import search_dishes, search_moments, search_speed
from resources.corpus import FolderCorpus
from resources.project import Project

PARTS = {"dishes": search_dishes.report, "moments": search_moments.report, "speed": search_speed.report}

if __name__ == "__main__":
    if len(sys.argv) < 2 or set(sys.argv[2:]) - set(PARTS):
        sys.exit(__doc__)
    data = Path(sys.argv[1])
    for part in sys.argv[2:] or PARTS:
        PARTS[part](data, Project(FolderCorpus(data / "kitchen12" / "en")))
