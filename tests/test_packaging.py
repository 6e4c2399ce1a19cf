import subprocess
import sys
import zipfile

from resources.code_version import ROOT

PACKAGES = ("assets", "dbt_like_sql", "pipelines", "resources", "stepshot")


def test_the_wheel_holds_every_module_model_and_template(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    [wheel] = tmp_path.iterdir()
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*") if file.is_file()]
    wanted = {file.relative_to(ROOT).as_posix() for file in files if "__pycache__" not in file.parts}
    assert wanted - set(zipfile.ZipFile(wheel).namelist()) == set()
