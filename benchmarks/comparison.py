"""Sets the rows of two copies of the project side by side."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from benchmarks.harness import Result

# One frame in a second of playback.
_SAME_WITHIN = 0.02


@dataclass(frozen=True)
class Pair:
    before: Result
    now: Result

    @property
    def verdict(self) -> str:
        rise = self.now.value - self.before.value
        if abs(rise) <= _SAME_WITHIN * self.before.value:
            return "same"
        return "better" if (rise > 0) == (self.now.at_least is not None) else "WORSE"


def paired(before: Iterable[Result], now: Iterable[Result]) -> Iterator[Pair]:
    """The rows that both copies have."""
    earlier = {result.measure: result for result in before}
    return (Pair(earlier[result.measure], result) for result in now if result.measure in earlier)


def report(pairs: Iterable[Pair]) -> bool:
    """Prints each pair as it comes, and says whether none is worse."""
    none_is_worse = True
    for pair in pairs:
        values = f"{pair.before.value:9.2f} ->{pair.now.value:9.2f}"
        print(f"{pair.now.measure:<62}{values} {pair.now.unit:<13}{pair.verdict}", flush=True)
        none_is_worse &= pair.verdict != "WORSE"
    return none_is_worse
