import numpy as np
import streamlit as st
from mlviz.ui.cache import cached, heavy
from mlviz.ui.photo_picker import Picture

from mlviz.course.text import plain
from mlviz.data.photos import PHOTOS
from mlviz.errors import InputError
from mlviz.figures import wavelets as figures
from mlviz.figures.animation import Animation
from mlviz.maths import codec, compression, wavelets
from mlviz.ui import notes, photo_picker, player, settings, shell

SCENES = {
    "scales": ("Scales", "Split the picture again and again, and see where the details are."),
    "terms": ("Largest terms", "Drag the number of terms: how few still make the picture?"),
    "planes": ("Bit planes", "Press play, and watch one file arrive a binary digit at a time."),
    "smoothness": ("Smoothness", "Add terms to every picture. Whose error falls fastest?"),
}
FAMILIES = {"haar": "Haar", "daubechies": "Daubechies", "cdf97": "CDF 9/7 (JPEG 2000)"}
ONE_IN_TWENTY = {"scene": "terms", "terms": 3277, "wavelet": "cdf97"}


def noise() -> Picture:
    pixels = np.random.default_rng(0).integers(0, 256, (256, 256), np.uint8)
    code = "photo = np.random.default_rng(0).integers(0, 256, (256, 256), np.uint8)"
    return Picture("noise", "Noise", pixels, f"import numpy as np\n\n{code}")


@heavy
def single(scene: str, photo: np.ndarray, wavelet: str) -> Animation:
    image = wavelets.working_copy(photo)
    if scene == "scales":
        return figures.scales(image, wavelet)
    if scene == "terms":
        return figures.largest_terms(compression.by_terms(image, wavelet))
    return figures.bit_planes(compression.by_planes(image, wavelet))


@cached
def measure(photo: np.ndarray, wavelet: str) -> wavelets.Smoothness:
    return wavelets.smoothness(wavelets.working_copy(photo), wavelet)


@cached
def comparison(wavelet: str, chosen: str, own: Picture | None) -> Animation:
    pictures = [*map(photo_picker.bundled, PHOTOS), noise(), *filter(None, [own])]
    return figures.smoothness({p.title: measure(p.pixels, wavelet) for p in pictures}, chosen)


def usable_upload() -> Picture | None:
    """A photo that is too small to measure must not hide the others."""
    own = photo_picker.own()
    try:
        return own if own and measure(own.pixels, wavelet) else None
    except InputError as error:
        if picture is own:
            raise
        st.sidebar.warning(plain(error))
        return None


def against_haar() -> str:
    haar = single("terms", picture.pixels, "haar").readouts(position)
    return (
        "The photo is a little blurred, but all of it is there, and its quality (PSNR) is "
        f"{shown['psnr']}. Choose **Haar** to see square wavelets do worse with as many terms: "
        f"they give {haar['psnr']}."
    )


def grass_and_brick() -> str:
    grass, brick = (measure(photo_picker.bundled(n).pixels, wavelet) for n in ("grass", "brick"))
    return (
        f"The brick's error falls faster: the steepness of its curve, α, is {brick.alpha:.2f}, "
        f"and the grass's is {grass.alpha:.2f}. The wall is flat between its joints. Grass has "
        "edges everywhere, so its curve is almost as level as that of noise."
    )


shell.begin()
scene = shell.scenes(SCENES)
with st.sidebar:
    wavelet = settings.choice("wavelet", "Wavelet", FAMILIES, style="radio")
    picture = photo_picker.controls(extras={"noise": ("Noise", noise)})
    st.caption("Each photo is made grey and reduced to at most 65,536 pixels.")

if scene == "smoothness":
    animation = comparison(wavelet, picture.title, usable_upload())
else:
    animation = single(scene, picture.pixels, wavelet)
position = player.show(animation, follow=True)
shown = animation.readouts(position)

DECODING = """
    decoded = codec.decode(file).picture
    error = wavelets.rmse(image, decoded)
    print(f"rmse: {error:.2f}")
    print(f"psnr: {wavelets.psnr(error):.1f} dB")
"""
if scene == "scales":
    splits = max(1, round(position["splits"]))
    steps = [
        f"""
        scale = scales.pyramid(image, "{wavelet}").scales[{splits - 1}]  # split {splits}
        print(f"small: {{scale.small:.0%}}")
        print(f"edges: {{scale.on_edges:.0%}}")
        figures.scales(image, "{wavelet}")
        """
    ]
elif scene == "terms":
    steps = [
        f"""
        transformed = wavelets.transform(image, "{wavelet}")
        file = compression.file_of(transformed, terms={position["terms"]:.0f})
        """,
        DECODING,
        f'figures.largest_terms(compression.by_terms(image, "{wavelet}"))',
    ]
elif scene == "planes":
    steps = [
        f"""
        stream = codec.encode(wavelets.transform(image, "{wavelet}"))
        file = stream.content[: stream.ends[{position["planes"] - 1:.0f}]]
        """,
        DECODING,
        f'figures.bit_planes(compression.by_planes(image, "{wavelet}"))',
    ]
else:
    steps = [
        f"""
        result = wavelets.smoothness(image, "{wavelet}")
        print(f"alpha: {{result.alpha:.2f}}")
        figures.smoothness({{"{picture.title}": result}})
        """
    ]

notes.show(
    experiments=[
        notes.Experiment(
            "One term in twenty",
            "Keep only the largest 5% of the numbers that describe the photo. Will you see the "
            "difference?",
            ONE_IN_TWENTY,
            against_haar,
        ),
        notes.Experiment(
            "Compress pure noise",
            "Keep the same 5% for a picture of random pixels. How much of it survives?",
            ONE_IN_TWENTY | {"photo": "noise"},
            lambda: (
                f"Very little survives: a typical pixel is wrong by {shown['rmse']} grey levels "
                "(the RMSE). Noise is spread over all the coefficients, so no small set of them "
                "holds the picture."
            ),
        ),
        notes.Experiment(
            "Grass or brick?",
            "Grass and brick are both busy textures. Whose error falls faster as we keep more "
            "terms?",
            {"scene": "smoothness", "photo": "grass", "share": 0.1},
            grass_and_brick,
            play=True,
        ),
    ],
    maths=r"""
        A grey picture is a function $f$: a place goes in and a brightness comes out.

        **Averages and details.** Haar's rule replaces two neighbours $p, q$ by
        $(p + q)/\sqrt2$ and $(p - q)/\sqrt2$. Done across and down, it gives a half-size picture
        and three kinds of detail; then that picture is split in the same way. Daubechies and
        CDF 9/7 use longer, smoother weights. Either way

        $$f = \sum_k c_k\, \psi_k,$$

        where each wavelet $\psi_k$ is one small wiggle at one place and scale. Where the picture is
        flat, $c_k \approx 0$. The large coefficients sit on edges.

        **Keep the largest.** Let $f_M$ use only the $M$ largest $|c_k|$. For orthonormal wavelets
        (CDF 9/7 is nearly so) no other $M$ terms do better, because over $N$ pixels

        $$\text{RMSE}^2 = \frac1N \sum_{\text{dropped } k} c_k^2.$$

        **A real file.** Each bit plane halves a threshold. It lists the coefficients that now reach
        it, with their signs, and adds one binary digit to those already listed. The positions are
        deflated, as in a zip file. The ratio is one byte a pixel over the file's length,
        and the picture and its PSNR come from decoding that file, live.

        **The number.** For a photograph the error falls roughly like $M^{-\alpha}$, a straight line
        on a log-log plot. We fit the smoothness $\alpha$ between 0.1% and 10% of the terms, without
        rounding them. It depends on the picture's size, so compare pictures of like size.

        **The name.** The functions whose error falls at a given rate make up a Besov space. Unlike
        counting derivatives, this forgives a few sharp edges, so it suits pictures. The next lesson
        measures a data set in the same way.
    """,
    code=[
        wavelets.transform,
        *([codec.encode] if scene in ("terms", "planes") else [wavelets.approximate]),
        *[wavelets.smoothness] * (scene == "smoothness"),
    ],
    snippet=notes.join(
        picture.code,
        """
        from mlviz.figures import wavelets as figures
        from mlviz.maths import codec, compression, scales, wavelets

        image = wavelets.working_copy(photo)
        """,
        *steps,
    ),
    question=notes.Question(
        "A picture has α = 0.5. How many terms does it take to halve its error?",
        {
            "Twice as many": "That would be α = 1. Here it divides the error by only √2.",
            "Four times as many": "The error goes like 1/√M, and √4 = 2.",
            "It depends on the contrast": "Contrast moves the whole line up or down on "
            "the log-log plot, but leaves its slope alone.",
        },
        right=1,
    ),
)
