"""Byte-pair encoding: tokens grow from single bytes, by joining the commonest neighbours."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

BYTES = 256
# A word takes the space before it, and no token reaches from one word into the next.
_WORD = re.compile(r" ?[^\W\d_]+| ?\d+| ?[^\w\s]+|.", re.S)


@dataclass(frozen=True)
class Merge:
    left: bytes
    right: bytes
    count: int
    """How often the two stood side by side in the training text, when they were joined."""


def split(text: str) -> list[list[bytes]]:
    """Each word as its single bytes."""
    return [[bytes([byte]) for byte in word.encode()] for word in _WORD.findall(text)]


def join(tokens: Sequence[bytes], merge: Merge) -> list[bytes]:
    joined: list[bytes] = []
    for token in tokens:
        if joined and joined[-1] == merge.left and token == merge.right:
            joined[-1] += token
        else:
            joined.append(token)
    return joined


def learn(text: str, most: int) -> list[Merge]:
    """Joins the commonest pair of tokens, again and again. Of equals, the first by its bytes."""
    repeats = Counter(_WORD.findall(text))
    spelling = {word: [bytes([byte]) for byte in word.encode()] for word in repeats}
    counts: Counter[tuple[bytes, bytes]] = Counter()
    holders = defaultdict(set)

    def tally(word: str, sign: int) -> None:
        for pair in pairwise(spelling[word]):
            counts[pair] += sign * repeats[word]
            holders[pair].add(word)

    for word in repeats:
        tally(word, +1)
    merges: list[Merge] = []
    while len(merges) < most and (highest := max(counts.values(), default=0)):
        pair = min(pair for pair, count in counts.items() if count == highest)
        merges.append(Merge(*pair, highest))
        for word in holders.pop(pair):
            tally(word, -1)
            spelling[word] = join(spelling[word], merges[-1])
            tally(word, +1)
    return merges


def stages(text: str, merges: Sequence[Merge]) -> dict[int, list[bytes]]:
    """The text's tokens at first, and after each merge that changes them, by its number."""
    words, content = split(text), text.encode()
    found = {0: list(chain(*words))}
    for number, merge in enumerate(merges, start=1):
        if merge.left + merge.right in content:
            joined = [join(word, merge) for word in words]
            if joined != words:
                words, found[number] = joined, list(chain(*joined))
    return found
