"""The marts' rows, laid out as the paper lays out its tables."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Any

from tabulate import tabulate

Rows = Sequence[Mapping[str, Any]]

METHODS = ("default", "cos", "cos+viterbi", "cos+viterbi+scene")
_RATES = {"recall": "Recall (hit0)", "precision": "Precision", "f_measure": "F", "hit3": "hit3"}


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]

    def as_text(self) -> str:
        body = tabulate(self.rows, self.header, "plain", disable_numparse=True)
        return f"{self.title}\n{indent(body, '  ')}"


def summary(coverage: Rows, metrics: Rows, agreement: Rows, misses: Rows) -> list[Table]:
    """The tables for steps, and for phrases if any are labelled."""
    tables: list[Table] = []
    for level in dict.fromkeys(row["level"] for row in coverage):
        references = _distinct_references(_having(coverage, level=level))
        tables.append(_coverage(level, references))
        for reference in (row["reference"] for row in references):
            scored = (_having(rows, level=level, reference=reference) for rows in (metrics, agreement))
            tables.append(_scores(level, reference, *scored))
        if missed := _having(misses, level=level):
            tables.append(_causes(level, missed))
    return tables


def _distinct_references(coverage: Rows) -> Rows:
    """With one annotator, AND and OR only repeat them."""
    annotators = [row for row in coverage if row["reference"] not in ("AND", "OR")]
    return coverage if len(annotators) > 1 else annotators


def _coverage(level: str, references: Rows) -> Table:
    counts = {"with_frames": "With frames", "without_frames": "Without frames", "total": "Total"}
    rows = [[name, *(str(row[count]) for row in references)] for count, name in counts.items()]
    return Table(f"Labelled {level}s", ["", *(row["reference"] for row in references)], rows)


def _scores(level: str, reference: str, metrics: Rows, agreement: Rows) -> Table:
    named = [(row["method"], row) for row in metrics]
    named += [(f"agreement of {row['annotator']}", row) for row in agreement]
    rows = [[name, str(row["picks"]), str(row["hits"]), *_rates(row)] for name, row in named]
    title = f"{level.capitalize()}s against {reference}, with 95% intervals over {metrics[0]['resampled']}s"
    return Table(title, ["Method", "Picks", "Hits", *_RATES.values()], rows)


def _rates(row: Mapping[str, Any]) -> Iterator[str]:
    for rate in _RATES:
        value, interval = row.get(rate), row.get(f"{rate}_95")
        spread = " ({:.2f}-{:.2f})".format(*interval) if interval else ""
        yield "-" if value is None else f"{value:.3f}{spread}"


def _causes(level: str, misses: Rows) -> Table:
    counts = Counter((row["cause"], row["method"]) for row in misses)
    causes = sorted({cause for cause, _ in counts})
    rows = [[cause, *(str(counts[cause, method]) for method in METHODS)] for cause in causes]
    return Table(f"Missed {level}s by cause", ["Cause", *METHODS], rows)


def _having(rows: Rows, **values: str) -> Rows:
    return [row for row in rows if all(row[column] == value for column, value in values.items())]
