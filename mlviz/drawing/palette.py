"""Every colour of the app. Figures use the light value; the player swaps it in the dark theme."""

INK = "#1d2330"
MUTED = "#667085"
GRID = "#e6e9ef"
PAPER = "#ffffff"
BLUE = "#1f6fd0"
ORANGE = "#e0710b"
PURPLE = "#8a3ffc"
GREEN = "#0b8f68"
RED = "#d62f4b"

# Ten hues that differ in lightness too. Each class also has a symbol, so colour is never alone.
CLASSES = (
    *(BLUE, ORANGE, GREEN, "#cc5fa0", "#56b4e9"),
    *("#c9b200", "#5b34a8", "#8c4a1c", "#7d8794", "#b3132f"),
)
SYMBOLS = ("circle", "triangle", "square", "diamond", "wedge", "plus", "cross")

DARK = {
    INK: "#eef1f6",
    MUTED: "#9aa4b5",
    GRID: "#272d3a",
    PAPER: "#10141c",
    BLUE: "#5aa2f7",
    ORANGE: "#ffa044",
    PURPLE: "#b98cff",
    GREEN: "#2fc79a",
    RED: "#ff6b81",
    "#56b4e9": "#a8e4ff",
    "#c9b200": "#f0e442",
    "#5b34a8": "#8f6bf0",
    "#8c4a1c": "#b57848",
    "#b3132f": "#f0435c",
}


def faded(color: str, opacity: float) -> str:
    return f"{color}{round(255 * opacity):02x}"


def class_color(label: int) -> str:
    return CLASSES[label % len(CLASSES)]


def class_symbol(label: int) -> str:
    return SYMBOLS[label % len(SYMBOLS)]


# From "surely class 0" through clear to "surely class 1".
PROBABILITY = (faded(BLUE, 0.22), faded(MUTED, 0), faded(ORANGE, 0.22))
SIGNED = (BLUE, PAPER, ORANGE)
GREYS = ("#000000", "#fefefe")  # not PAPER, which would turn dark with the theme
