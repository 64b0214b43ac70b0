"""The Sparsity-Probe on the ConvNets, and the SVSL experiment. Both are precomputed."""

from dataclasses import dataclass

import numpy as np

from mlviz.course.cache import cached, resident
from mlviz.course.inputs.image_sets import TITLES
from mlviz.course.items import PICTURE, Item, Text
from mlviz.course.lesson import Moment, Scene
from mlviz.course.settings import choice
from mlviz.data import image_sets, probes
from mlviz.drawing.numerals import number, percent
from mlviz.figures import probe as figures
from mlviz.figures.animation import Animation

_SAMPLING = Text(
    "This is the ConvNet of the digit atlas, which was trained once. We measured it three times, "
    f"each time with a new forest and a new sample of {probes.SAMPLE:,} test images."
)


@dataclass(frozen=True)
class Settings:
    name: str = choice("Images", TITLES, style="buttons", key="images")


@resident
def _experiment(name: str) -> probes.Experiment:
    return probes.svsl_experiment(name)


@cached
def through_layers(s: Settings) -> Animation:
    class_names, seen = image_sets.CLASS_NAMES[s.name], image_sets.images_seen(s.name)
    return figures.through_layers(probes.convnet_probe(s.name), class_names, seen)


@cached
def with_and_without(s: Settings) -> Animation:
    class_names, published = image_sets.CLASS_NAMES[s.name], probes.PUBLISHED[s.name]["end"]
    return figures.with_and_without(_experiment(s.name).probe, class_names, published)


def verdict(name: str) -> str:
    plain, svsl = 100 * _experiment(name).probe.accuracy
    gain, spread = svsl.mean() - plain.mean(), max(np.ptp(plain), np.ptp(svsl))
    clear = "it helps" if gain > 0 else "it hurts"
    return (
        f"SVSL {'raises' if gain > 0 else 'lowers'} the mean test accuracy by {number(abs(gain))} "
        f"percentage points. Repeats of the same training differ by up to {number(spread)}, so "
        f"{clear if abs(gain) > spread else 'it has no clear effect'} on this small network."
    )


def _accuracies(name: str) -> str:
    run, published = _experiment(name), probes.PUBLISHED[name]
    ours = np.concatenate([run.threshold_accuracy, run.probe.accuracy]).mean(axis=1)
    quoted = np.divide([*published["threshold"], *published["end"]], 100)
    moments = ("when it first gets all training images right", "at the end")
    names = [f"{loss}, {moment}" for moment in moments for loss in ("Plain", "SVSL")]
    lines = [
        "| Test accuracy | Ours | Quoted from Ben-Shaul and Dekel (2022), for a larger net |",
        "| --- | --: | --: |",
        *(
            f"| {name} | {percent(our, 2)} | {percent(their, 2)} |"
            for name, our, their in zip(names, ours, quoted, strict=True)
        ),
    ]
    return "\n".join(lines)


def _svsl_main(now: Moment[Settings]) -> list[Item]:
    run = _experiment(now.settings.name)
    tried = ", ".join(f"{a:g} gave {percent(score, 2)}" for a, score in run.validation.items())
    method = (
        f"Our network learns {run.parameters:,} numbers, and goes {run.epochs} times through "
        f"{run.training_images:,} training images. Each accuracy is the average of three "
        f"trainings, and the maps show the first of them. The strength of SVSL is a = {run.a:g}. "
        f"Of the strengths above zero, it did best on {run.validation_images:,} validation images "
        f"({tried})."
    )
    return [PICTURE, Text(_accuracies(now.settings.name), "body"), Text(method)]


def _probe_snippet(now: Moment[Settings]) -> str:
    name, at = now.settings.name, now.position
    where = f"{at['checkpoint']:.0f}, :, {at['layer']:.0f}"
    return f"""
        from mlviz.data import image_sets, probes
        from mlviz.figures.probe import through_layers

        probe = probes.convnet_probe("{name}")  # checkpoints x seeds x layers
        print(f"alpha: {{probe.alpha[{where}].mean():.3f}}")
        print(f"mismatch: {{probe.mismatch[{where}].mean():.1%}}")
        through_layers(probe, image_sets.CLASS_NAMES["{name}"], image_sets.images_seen("{name}"))
    """


def _svsl_snippet(now: Moment[Settings]) -> str:
    name, layer = now.settings.name, now.position["layer"]
    return f"""
        from mlviz.data import image_sets, probes
        from mlviz.figures.probe import with_and_without

        probe = probes.svsl_experiment("{name}").probe  # losses x seeds x layers
        for loss, alpha in zip(probes.LOSSES, probe.alpha[:, :, {layer:.0f}]):
            spread = f"{{alpha.min():.3f}} to {{alpha.max():.3f}}"
            print(f"alpha-{{loss}}: {{alpha.mean():.3f}} ({{spread}})")
        published = probes.PUBLISHED["{name}"]["end"]
        with_and_without(probe, image_sets.CLASS_NAMES["{name}"], published)
    """


PROBE = Scene(
    "probe",
    "Layer by layer",
    "Drag Layer to go through the ConvNet. Do the labels become smoother?",
    Settings,
    through_layers,
    _probe_snippet,
    sidebar=lambda now: [*now.controls(), _SAMPLING],
)
SVSL = Scene(
    "svsl",
    "SVSL",
    "SVSL is an extra loss that pulls each class towards its centre. Does it help?",
    Settings,
    with_and_without,
    _svsl_snippet,
    sidebar=lambda now: [*now.controls(), Text(verdict(now.settings.name), "body")],
    main=_svsl_main,
)
