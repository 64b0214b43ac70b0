"""How numbers read on screen. An undefined value reads "undefined"."""

import math
from collections.abc import Iterable

UNDEFINED = "undefined"


def number(value: float, decimals: int = 2) -> str:
    """With a real minus sign, and in powers of ten when it is too large to read."""
    if math.isnan(value):
        return UNDEFINED
    text = f"{value:z.{decimals}f}" if abs(value) < 1e6 else f"{value:.1e}"
    return text.replace("-", "−").replace("inf", "∞")


def small(value: float, decimals: int = 3) -> str:
    """Like `number`, but a tiny value keeps two significant digits rather than reading as 0."""
    if 0 < abs(value) < 10.0 ** (1 - decimals):
        return f"{value:.2g}".replace("-", "−")
    return number(value, decimals)


def term(value: float, decimals: int = 2) -> str:
    """A later term of a sum: "+ 1.50" or "− 1.50"."""
    text = number(value, decimals)
    return f"− {text[1:]}" if text[0] == "−" else f"+ {text}"


def percent(share: float, decimals: int = 1) -> str:
    """Never rounds to 100% or 0% a share that is not exactly that."""
    if math.isnan(share):
        return UNDEFINED
    text = f"{100 * share:.{decimals}f}"
    if 0 < share < 1 and float(text) in (0, 100):
        if decimals < 3:
            return percent(share, decimals + 1)
        return ">99.999%" if share > 0.5 else "<0.001%"
    return f"{text}%"


def power(base: object, exponent: int) -> str:
    return str(base) + str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def decades(low: float, high: float, every: int = 1) -> list[tuple[float, str]]:
    """Ticks for a logarithmic axis."""
    exponents = range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)
    return [(10.0**n, power(10, n) if n else "1") for n in exponents if n % every == 0]


def numbers(values: Iterable[float], decimals: int = 2) -> list[str]:
    return [number(float(value), decimals) for value in values]


def percents(shares: Iterable[float], decimals: int = 1) -> list[str]:
    return [percent(float(share), decimals) for share in shares]
