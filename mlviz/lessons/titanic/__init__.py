"""How does a real table become a model? The Titanic's passengers, from rows to a prediction."""

from dataclasses import dataclass, replace
from typing import Any

from mlviz.course.cache import cached
from mlviz.course.items import Item, Link
from mlviz.course.lesson import Lesson, Moment, Scene
from mlviz.course.links import as_text
from mlviz.course.settings import Fold, choice, group, ladder, number
from mlviz.course.text import join
from mlviz.data.titanic import passengers
from mlviz.figures.animation import Animation
from mlviz.figures.threshold_dots import dots_scene
from mlviz.figures.titanic import CLASSES, PORTS, passenger_scene, recipe_scene
from mlviz.lessons.titanic import one_row
from mlviz.lessons.titanic.model import USUAL, Model, study
from mlviz.maths import scored, titanic

PEOPLE = {
    "mr": ("A man (Mr)", "Mr", "male"),
    "mrs": ("A married woman (Mrs)", "Mrs", "female"),
    "miss": ("A girl or single woman (Miss)", "Miss", "female"),
    "master": ("A boy (Master)", "Master", "male"),
}
FARES = (0, 5, 8, 15, 30, 50, 100, 250, 500)


@dataclass(frozen=True)
class Recipe:
    model: Model = group(Model)


@dataclass(frozen=True)
class Passenger:
    who: str = choice("Passenger", {key: label for key, (label, _, _) in PEOPLE.items()})
    ticket_class: int = choice("Class", CLASSES, 3, key="class")
    fare: int = ladder("Fare (£)", FARES, 8)
    relatives: int = number("Relatives on board", 0, 10, 0, 1)
    port: str = choice("Boarded at", PORTS)
    model: Model = group(Model, fold=Fold("The model"))

    @property
    def row(self) -> dict[str, object]:
        _, title, sex = PEOPLE[self.who]
        return {
            "Name": f"Passenger, {title}.",
            "Sex": sex,
            "Pclass": self.ticket_class,
            "Fare": self.fare,
            "SibSp": self.relatives,
            "Parch": 0,
            "Embarked": self.port,
        }


@cached
def recipe(s: Recipe) -> Animation:
    other = replace(s.model, repaired=not s.model.repaired)
    return recipe_scene(passengers(), study(s.model), study(other))


@cached
def inference(s: Passenger) -> Animation:
    return passenger_scene(study(s.model), s.row)


@cached
def mistakes(s: Recipe) -> Animation:
    return dots_scene(scored.sweep(study(s.model).scores()))


def sidebar(now: Moment[Any]) -> list[Item]:
    model = {key: as_text(value) for key, value in vars(now.settings.model).items()}
    link = Link("Choose a threshold", "thresholds", {"source": "titanic"} | model, "tune")
    return [*now.controls(), link]


def recipe_snippet(now: Moment[Recipe]) -> str:
    model = now.settings.model
    return join(
        model.code(),
        f"""
        from mlviz.figures.titanic import recipe_scene

        print(f"accuracy: {{study.accuracy:.1%}}")
        print(f"cross_validated: {{study.fold_accuracies.mean():.1%}}")
        recipe_scene(passengers(), study, titanic.study(passengers(), {not model.repaired}, groups))
        """,
    )


def inference_snippet(now: Moment[Passenger]) -> str:
    age = now.position["age"]
    return join(
        now.settings.model.code(),
        f"""
        import pandas as pd
        from mlviz.figures.titanic import passenger_scene

        passenger = {now.settings.row}
        row = pd.DataFrame([passenger | {{"Age": {age:g}}}])
        print(f"log_odds: {{study.model.logits(study.features(row))[0]:z.2f}}")
        passenger_scene(study, passenger, age={age:g})
        """,
    )


def mistakes_snippet(now: Moment[Recipe]) -> str:
    return join(
        now.settings.model.code(),
        f"""
        from mlviz.figures.threshold_dots import dots_scene
        from mlviz.maths import metrics, scored

        scores = study.scores()
        counts = metrics.confusion(scores.y, scores.scores, threshold={now.position["threshold"]})
        print(f"misses: {{counts.fn}}\\nfalse_alarms: {{counts.fp}}")
        dots_scene(scored.sweep(scores))
        """,
    )


def with_all_features(now: Moment[Any]) -> str:
    return recipe(Recipe(USUAL)).readouts()["cross_validated"]


LESSON = Lesson(
    __file__,
    scenes=[
        Scene(
            "recipe",
            "From table to model",
            "Press ▶ to follow the recipe that turns the passenger list into features.",
            Recipe,
            recipe,
            recipe_snippet,
            sidebar=sidebar,
        ),
        Scene(
            "passenger",
            "Invent a passenger",
            "Describe a passenger in the settings. Drag the purple dot to change their age.",
            Passenger,
            inference,
            inference_snippet,
            sidebar=sidebar,
        ),
        one_row.SCENE,
        Scene(
            "mistakes",
            "The mistakes",
            "Each dot is a test passenger. Point at a cell of the table to light its dots.",
            Recipe,
            mistakes,
            mistakes_snippet,
            sidebar=sidebar,
        ),
    ],
    code=[titanic.fill, titanic.titles, titanic.encode],
    facts={"with_all_features": with_all_features},
    own_call="`mlviz.boundary(model, X, y)` on any fitted scikit-learn classifier",
)
