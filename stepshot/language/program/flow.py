"""The cooking program as a flow graph: what must come before what."""

from functools import reduce
from operator import or_

from stepshot.language.model import Instruction


def unordered_steps(program: list[Instruction]) -> list[tuple[int, int]]:
    """The pairs of steps (earlier, later) that may happen in either order."""
    step_of = {row.index: row.step for row in program}
    needs: dict[int, int] = {}  # for each step, a bit for every step that must come before it
    for row in program:
        needs.setdefault(row.step, 0)
        for earlier in (step_of[index] for index in row.after):
            needs[row.step] |= needs[earlier] | 1 << earlier
    return [(a, b) for a in needs for b in needs if a < b and not needs[b] >> a & 1]


def direct_inputs(after: dict[int, list[int]]) -> dict[int, list[int]]:
    """Drops each edge that a longer path implies. The keys are in order, and edges point to earlier ones."""
    needs: dict[int, int] = {}  # for each index, a bit for every index that must come before it
    direct = {}
    for index, earlier in after.items():
        indirect = reduce(or_, (needs[each] for each in earlier), 0)
        direct[index] = sorted({each for each in earlier if not indirect >> each & 1})
        needs[index] = reduce(or_, (1 << each for each in earlier), indirect)
    return direct
