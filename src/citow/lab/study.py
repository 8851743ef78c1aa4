"""All that one `citow simulate` learns: of one plan, or of two that differ in content."""

from collections.abc import Sequence
from typing import Any

from citow.lab.batches import Deal
from citow.lab.comparison import Comparison
from citow.lab.plan import Plan
from citow.lab.summary import Summary


class Study:
    def __init__(self, plans: Sequence[Plan]) -> None:
        self.plans = plans
        self._summaries = [Summary(plan) for plan in plans]
        self._comparison = Comparison(plans[0].rules().god_ids) if len(plans) > 1 else None

    @property
    def games(self) -> int:
        return self._summaries[0].games

    def add(self, deal: Deal) -> None:
        for summary, record in zip(self._summaries, deal, strict=True):
            summary.add(record)
        if self._comparison is not None:
            self._comparison.add(*deal)

    def to_dict(self) -> dict[str, Any]:
        findings = self._summaries[0].to_dict()
        if self._comparison is not None:
            findings["compared"] = self._summaries[1].to_dict()
            findings["differences"] = self._comparison.to_dict()
        return findings
