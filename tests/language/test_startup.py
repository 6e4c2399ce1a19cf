import subprocess
import sys

PROGRAM = """
import sys
from stepshot.language.entities.find import analyse
from stepshot.language.startup import keep_torch_out_of_spacy

keep_torch_out_of_spacy()
print(analyse("Fry the leeks.", "en").ents[1], analyse("葱を切る", "ja")[0], "torch" in sys.modules)
import torch
print(torch.ones(2).sum().item(), analyse("Boil the peas.", "en").ents[1])
"""


def test_spacy_loads_without_torch_and_torch_still_loads_after_it():
    run = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["leeks", "葱", "False", "2.0", "peas"]
