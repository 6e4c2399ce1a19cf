import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of labelled data sets, which are not ours to ship."""
    folder = Path(os.environ.get("STEPSHOT_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the labelled data sets are absent; name their folder in STEPSHOT_DATA")
    return folder
