"""What each column of a table holds, and which ones are likely to be of use."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

MOST_CLASSES = 20
SPLIT, TRAINING, TEST = "split", "training", "test"

TARGET_NAMES = {"target", "label", "labels", "class", "classes", "y", "outcome", "survived"}
TARGET_NAMES |= {"species", "diagnosis", "churn", "actual", "truth", "y_true"}
_TARGET_WORDS = {"target", "label", "outcome", "diagnosis", "churn", "churned", "attrition"}
_TARGET_WORDS |= {"exited", "fraud"}
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|idx|no|nr|number)\.?$)|[a-z](ID|Id)$")
# What pandas, R and Stata call a row index that had no name.
_INDEX_NAME = re.compile(r"(?i)unnamed: ?\d+(\.\d+)?|\.\.\.1|row[ ._]?(names?|num)?|level_0|_n|#")
_LEAST_FOR_AN_ID = 10
_ROW_NUMBER = "like a row number"

_DENIALS = {"no", "not", "non", "none", "never", "without", "false", "negative", "neg", "absent"}
_DENIALS |= {"n", "nein", "nej", "nee", "nie", "não", "нет", "לא", "否", "falsch", "faux", "falso"}
_PREFIXES = ("no", "non", "not", "un")
_HARMLESS = {"benign", "normal", "healthy", "genuine", "legit", "legitimate", "authentic", "real"}
_HARMLESS |= {"ham", "ok", "okay", "good", "safe", "clean", "valid", "control", "controls", "well"}
_HARMLESS |= {"stay", "stays", "stayed", "retained", "loyal", "existing", "active", "current"}
_HARMLESS |= {"paid", "repaid", "alive", "living", "other", "others", "rest", "background", "low"}
_HARMLESS |= {"inlier", "regular", "honest", "innocent", "edible", "working", "intact", "stable"}
_SOUGHT = re.compile(
    r"(yes|true|positive|pos|present|high|bad|fake|sick|ill|left|case|dead)$|fraud|spam|malign"
    r"|malicious|malware|phish|attack|intrusion|anomal|abnormal|outlier|churn|attrit|default"
    r"|defect|fault|disease|cancer|tumou?r|diabet|infect|poison|toxic|cancel|exited"
)
_RARE_SHARE = 1 / 3


@dataclass(frozen=True)
class Column:
    name: str
    is_numeric: bool
    missing: int
    distinct: int
    flaw: str = ""
    """Why it is no feature by default."""


def describe(table: pd.DataFrame) -> tuple[Column, ...]:
    columns = [_describe(table, name) for name in table]
    # Where a target would be left alone, a sorted column must be its feature.
    for place in reversed(range(len(columns))):
        if columns[place].flaw == _ROW_NUMBER and sum(not c.flaw for c in columns) < 2:
            columns[place] = replace(columns[place], flaw="")
    return tuple(columns)


def _describe(table: pd.DataFrame, name: str) -> Column:
    values, rows = table[name].dropna(), len(table)
    is_numeric, distinct = pd.api.types.is_numeric_dtype(values), values.nunique()
    # The reader calls a first column so if it alone has no name.
    is_unnamed = name == table.columns[0] == "Column 1" and "Column 2" not in table
    is_index = is_unnamed or bool(_INDEX_NAME.fullmatch(name))
    flaw = ""
    if distinct < 2:
        flaw = "constant" if distinct else "empty"
    elif name == SPLIT and len(values) == rows and values.isin([TRAINING, TEST]).all():
        flaw = "marks the test rows"
    elif _is_id(name, values, distinct, is_index):
        flaw = "like an ID"
    elif is_numeric and _counts_rows(values, distinct):
        flaw = _ROW_NUMBER
    return Column(name, is_numeric, rows - len(values), distinct, flaw)


def _is_id(name: str, values: pd.Series, distinct: int, is_index: bool) -> bool:
    is_numeric = pd.api.types.is_numeric_dtype(values)
    is_unique = distinct > 0.9 * len(values)
    # Tables that were joined end to end repeat their index.
    if (is_index and (is_unique or distinct > MOST_CLASSES)) or (
        is_unique and _ID_NAME.search(name)
    ):
        return not is_numeric or _are_whole(values)
    if is_numeric or len(values) < _LEAST_FOR_AN_ID:
        return False
    return distinct == len(values) or distinct > max(MOST_CLASSES, len(values) / 2)


def _counts_rows(values: pd.Series, distinct: int) -> bool:
    """Whole numbers that only rise or only fall, or that number the rows in any order."""
    if not _LEAST_FOR_AN_ID <= distinct == len(values) or not _are_whole(values):
        return False
    is_sorted = values.is_monotonic_increasing or values.is_monotonic_decreasing
    return is_sorted or values.max() - values.min() == distinct - 1


def _are_whole(values: pd.Series) -> bool:
    return bool((values % 1 == 0).all())


def likely_target(columns: tuple[Column, ...]) -> str | None:
    """None too if the likeliest column has too many classes."""
    first = next(iter(target_candidates(columns)), None)
    return first.name if first and first.distinct <= MOST_CLASSES else None


def target_candidates(columns: tuple[Column, ...]) -> list[Column]:
    """The likeliest first. Some may have more classes than a target can."""
    sound = [c for c in columns if not c.flaw]
    if len(columns) < 2 or not sound:
        return []
    usable = [c for c in sound if c.distinct <= MOST_CLASSES]
    words = [c for c in reversed(usable) if not c.is_numeric]
    first, last = [c for c in usable if c == sound[0]], [c for c in usable if c == columns[-1]]
    # A column of numbers named y may well be a coordinate.
    named = [c for c in reversed(sound) if is_named_target(c.name)]
    named = [c for c in named if c.name != "y" or not c.is_numeric or c in last]
    has_no_names = all(re.fullmatch(r"Column \d+", c.name) for c in columns)

    ranked = [c for c in named if c in usable]
    ranked += [c for c in reversed(usable) if _TARGET_WORDS & set(words_in(c.name))]
    ranked += [c for c in last if c.distinct == 2 or c in words or has_no_names]
    ranked += named + [c for c in first if c in words] + words
    ranked += [c for c in (sound[-1], sound[0]) if not c.is_numeric]
    ranked += last + [c for c in first if has_no_names or c.distinct == 2]
    return list(dict.fromkeys(ranked))


def is_named_target(name: str) -> bool:
    return name.lower() in TARGET_NAMES


def words_in(name: str) -> list[str]:
    """Of `not_fraud`, `Not fraud` and `notFraud` alike."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def likely_positive(
    classes: tuple[str, ...], counts: Sequence[int] | None = None, target: str = ""
) -> str:
    """The class that one would look for: by its name, or else the rare one of two, or the last."""
    candidates = named_positives(classes, target)
    if counts is not None and len(candidates) == len(classes) == 2:
        rarer = int(np.argmin(counts))
        if counts[rarer] < _RARE_SHARE * sum(counts):
            return classes[rarer]
    return candidates[-1]


def named_positives(classes: tuple[str, ...], target: str = "") -> list[str]:
    """The classes that may be the positive one, as far as their names and the target's tell."""
    joined = {"".join(words_in(name)) for name in classes}

    def rank(name: str) -> int:
        words = words_in(name)
        denied = {other for other in joined for p in _PREFIXES if p + other == "".join(words)}
        if denied or _DENIALS & set(words):
            return 1 if _HARMLESS & {*words, *denied} else -2  # "unhealthy" is what we look for
        if any(map(_SOUGHT.match, words)):
            return 2
        if _HARMLESS & set(words):
            return -1
        return 1 if words and set(words) <= set(words_in(target)) else 0

    ranks = [rank(name) for name in classes]
    best = [name for name, own in zip(classes, ranks, strict=True) if own == max(ranks)]
    # Of numbered classes, such as 0 and 1, the highest is positive.
    return best[-1:] if all(re.search(r"\d", name) for name in best) else best


def label(value: object) -> str:
    """1 and 1.0 are the same class."""
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)
