"""The Sparsity-Probe on the ConvNets, and the SVSL experiment. Both are precomputed."""

import numpy as np
import streamlit as st

from mlviz.data import image_sets, probes
from mlviz.drawing.numerals import number, percent
from mlviz.figures import probe as figures
from mlviz.figures.animation import Animation
from mlviz.ui import notes, player, settings
from mlviz.ui.cache import cached
from mlviz.ui.image_sets import TITLES

_experiment = cached(probes.svsl_experiment)


@cached
def _layers(name: str) -> Animation:
    class_names, seen = image_sets.CLASS_NAMES[name], image_sets.images_seen(name)
    return figures.through_layers(probes.convnet_probe(name), class_names, seen)


@cached
def _pair(name: str) -> Animation:
    class_names, published = image_sets.CLASS_NAMES[name], probes.PUBLISHED[name]["end"]
    return figures.with_and_without(_experiment(name).probe, class_names, published)


def _image_set() -> str:
    with st.sidebar:
        return settings.choice("images", "Images", TITLES, style="buttons")


def show_probe() -> str:
    name = _image_set()
    st.sidebar.caption(
        "This is the digit atlas's ConvNet, which was trained once. Each of three seeds draws "
        f"{probes.SAMPLE:,} test images and a forest. The SVSL scene varies the training too."
    )
    at = player.show(_layers(name), follow=True)
    where = f"{at['checkpoint']:.0f}, :, {at['layer']:.0f}"
    return f"""
        from mlviz.data import image_sets, probes
        from mlviz.figures.probe import through_layers

        probe = probes.convnet_probe("{name}")  # checkpoints x seeds x layers
        print(f"alpha: {{probe.alpha[{where}].mean():.3f}}")
        print(f"mismatch: {{probe.mismatch[{where}].mean():.1%}}")
        through_layers(probe, image_sets.CLASS_NAMES["{name}"], image_sets.images_seen("{name}"))
    """


def show_svsl() -> str:
    name = _image_set()
    run = _experiment(name)
    st.sidebar.markdown(verdict(name))
    layer = player.show(_pair(name), follow=True)["layer"]
    st.markdown(_accuracies(name))
    tried = ", ".join(f"{a:g}: {percent(score, 2)}" for a, score in run.validation.items())
    st.caption(
        f"Ours has {run.parameters:,} parameters and trains for {run.epochs} epochs on "
        f"{run.training_images:,} images. Its accuracies are means of three seeds, and the maps "
        f"show the first. We chose a = {run.a:g}, the best above zero on "
        f"{run.validation_images:,} validation images ({tried})."
    )
    return notes.join(
        f"""
        from mlviz.data import image_sets, probes
        from mlviz.figures.probe import with_and_without

        probe = probes.svsl_experiment("{name}").probe  # losses x seeds x layers
        for loss, alpha in zip(probes.LOSSES, probe.alpha[:, :, {layer:.0f}]):
            spread = f"{{alpha.min():.3f}} to {{alpha.max():.3f}}"
            print(f"alpha-{{loss}}: {{alpha.mean():.3f}} ({{spread}})")
        published = probes.PUBLISHED["{name}"]["end"]
        with_and_without(probe, image_sets.CLASS_NAMES["{name}"], published)
        """
    )


def verdict(name: str) -> str:
    plain, svsl = 100 * _experiment(name).probe.accuracy
    gain, spread = svsl.mean() - plain.mean(), max(np.ptp(plain), np.ptp(svsl))
    clear = "it helps" if gain > 0 else "it hurts"
    return (
        f"SVSL {'raises' if gain > 0 else 'lowers'} the mean test accuracy by {number(abs(gain))} "
        f"percentage points. Repeats of the same training differ by up to {number(spread)}, so "
        f"{clear if abs(gain) > spread else 'it has no clear effect'} on this small network."
    )


def untrained_layers() -> str:
    animation = player.shown()["main"]
    last, trained = (axis.value(-1) for axis in animation.axes)
    pixels, before, after = (
        animation.readouts({"layer": layer, "checkpoint": checkpoint})["alpha"]
        for layer, checkpoint in ((0, 0), (last, 0), (last, trained))
    )
    return (
        f"No. After a small rise, α falls from {pixels} on the pixels to {before} at the last "
        f"layer. Drag **Training** to its end, and the same layer reaches {after}."
    )


def _accuracies(name: str) -> str:
    run, published = _experiment(name), probes.PUBLISHED[name]
    ours = np.concatenate([run.threshold_accuracy, run.probe.accuracy]).mean(axis=1)
    quoted = np.divide([*published["threshold"], *published["end"]], 100)
    rows = {"Ours": ours, "Quoted from Ben-Shaul and Dekel (2022), for a larger net": quoted}
    lines = [
        "| Test accuracy | Plain, when training error first reaches 0 | SVSL, then "
        "| Plain, at the end | SVSL, at the end |",
        "| --- | --: | --: | --: | --: |",
        *(f"| {who} | {' | '.join(percent(v, 2) for v in row)} |" for who, row in rows.items()),
    ]
    return "\n".join(lines)
