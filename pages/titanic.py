import streamlit as st
from mlviz.ui.cache import cached

from mlviz.data.titanic import passengers
from mlviz.figures.animation import Animation
from mlviz.figures.titanic import passenger_scene, recipe_scene
from mlviz.maths import titanic
from mlviz.ui import notes, player, settings, shell, state, titanic_model

PEOPLE = {
    "mr": ("A man (Mr)", "Mr", "male"),
    "mrs": ("A married woman (Mrs)", "Mrs", "female"),
    "miss": ("A girl or single woman (Miss)", "Miss", "female"),
    "master": ("A boy (Master)", "Master", "male"),
}
CLASSES = {1: "First", 2: "Second", 3: "Third"}
PORTS = {"S": "Southampton", "C": "Cherbourg", "Q": "Queenstown"}
FARES = (0, 5, 8, 15, 30, 50, 100, 250, 500)


@cached
def recipe(repaired: bool, groups: tuple[str, ...]) -> Animation:
    studies = (titanic_model.study(choice, groups) for choice in (repaired, not repaired))
    return recipe_scene(passengers(), *studies)


@cached
def inference(choices: titanic_model.Choices, passenger: dict[str, object]) -> Animation:
    return passenger_scene(titanic_model.study(*choices), passenger)


def with_all_features() -> str:
    return recipe(False, tuple(titanic.GROUPS)).readouts()["cross_validated"]


def describe_passenger() -> dict[str, object]:
    labels = {key: label for key, (label, _, _) in PEOPLE.items()}
    _, title, sex = PEOPLE[settings.choice("who", "Passenger", labels)]
    return {
        "Name": f"Passenger, {title}.",
        "Sex": sex,
        "Pclass": settings.choice("class", "Class", CLASSES, 3),
        "Fare": settings.ladder("fare", "Fare (£)", FARES, 8),
        "SibSp": settings.number("relatives", "Relatives on board", 0, 10, 0, 1),
        "Parch": 0,
        "Embarked": settings.choice("port", "Boarded at", PORTS),
    }


shell.begin()
scene = shell.scenes(
    {
        "recipe": ("From table to model", "Step through the recipe that turns rows into features."),
        "passenger": ("One passenger", "Describe a passenger, then drag their age."),
    }
)
if scene == "recipe":
    with st.sidebar:
        choices = titanic_model.controls()
    animation = recipe(*choices)
    position = player.show(animation)
    ending = f"""
        from mlviz.figures.titanic import recipe_scene

        print(f"accuracy: {{study.accuracy:.1%}}")
        print(f"cross_validated: {{study.fold_accuracies.mean():.1%}}")
        recipe_scene(passengers(), study, titanic.study(passengers(), {not choices[0]}, groups))
        """
else:
    with st.sidebar:
        passenger = describe_passenger()
        with st.expander("The model"):
            choices = titanic_model.controls()
    animation = inference(choices, passenger)
    position = player.show(animation)
    ending = f"""
        import pandas as pd
        from mlviz.figures.titanic import passenger_scene

        passenger = {passenger}
        row = pd.DataFrame([passenger | {{"Age": {position["age"]:g}}}])
        print(f"log_odds: {{study.model.logits(study.features(row))[0]:z.2f}}")
        passenger_scene(study, passenger, age={position["age"]:g})
        """
st.sidebar.page_link(
    "pages/thresholds.py",
    label="Choose a threshold",
    icon=":material/tune:",
    query_params={
        "source": "titanic",
        "repaired": state.as_text(choices[0]),
        "features": state.as_text(choices[1]),
    },
)

shown = animation.readouts(position)
notes.show(
    experiments=[
        notes.Experiment(
            "Repair the recipe",
            "The recipe that turns the table into features has four flaws. How much accuracy "
            "will mending them gain?",
            {"repaired": True, "stage": 3},
            lambda: (
                "Mending them gains nothing. Cross-validation, which tests on every row in turn, "
                f"gives {shown['cross_validated']} with the repairs and "
                f"{shown['other_cross_validated']} without. The test rows score "
                f"{shown['accuracy']} only because those few happen to be easy."
            ),
        ),
        notes.Experiment(
            "One feature",
            "Keep only the passenger's sex. How much of the accuracy is left?",
            {"features": "sex", "stage": 3},
            lambda: (
                "Most of it is left. The rule “women survive, men do not” scores "
                f"{shown['cross_validated']} in cross-validation, and all the features together "
                f"score {with_all_features()}. Always compare a model with the simplest rule."
            ),
        ),
        notes.Experiment(
            "A lady in first class",
            "A married woman travels first class. Does her title, “Mrs”, raise her chance of "
            "surviving?",
            {"scene": "passenger", "who": "mrs", "class": 1, "fare": 100},
            lambda: (
                "No, the Title bar points towards dying, because the recipe files “Mrs” under "
                "“Mr”. The Bias and Class bars outweigh it, so at 30 her chance is "
                f"{animation.readouts()['probability']}. Her Sex bar is 0, because that feature "
                "is 1 for men and 0 for women."
            ),
        ),
    ],
    maths=r"""
        A model takes a point of a feature space, and a table is not one yet. The recipe is that of
        Shai Dekel's course. It fills in missing values, divides each number by its largest value,
        and gives each category a one-hot column. Titles 1 to 4 are meant to be Mr, Mrs, Master and
        Miss, and ports 1 to 3 are Cherbourg, Queenstown and Southampton. That leaves

        $$f: [0, 1]^{14} \to \{0, 1\}, \qquad f(x) = 1 \text{ when }
        z = \beta_0 + \sum_j \beta_j x_j \ge 0.$$

        Logistic regression fits $\beta$ to passengers 1 to 792, with scikit-learn's usual L2
        penalty, $C = 1$. The fit is live; the green diamonds are quoted from the course. The
        score is the log-odds, $z = \log \frac{p}{1 - p}$, so each feature adds its share
        $\beta_j x_j$. Using the fitted model on a new passenger is called **inference**.

        | Flaw | Repair |
        | --- | --- |
        | “Mr” also matches “Mrs”, so Title_2 is nearly empty | Match the whole title |
        | Passenger 792 is in the training set and the test set | Test from 793 on |
        | The median and the largest values use test rows | Learn them from training rows |
        | One-hot columns are collinear, so a coefficient is no importance | Drop the redundant |

        After the repair each coefficient compares with the dropped category: third class,
        Southampton, and Mr or Mrs. Cross-validation uses five stratified folds of all rows, and
        shows their mean and standard deviation.
    """,
    code=[titanic.fill, titanic.titles, titanic.encode],
    snippet=notes.join(titanic_model.code(*choices), ending),
    question=notes.Question(
        "You add 1 to the coefficients of all three Pclass columns, and take 1 from the bias. "
        "What happens to the predictions?",
        {
            "First class gains most": "All classes gain the same, and the bias takes it back.",
            "Nothing": "Exactly one of the three columns is 1, so every score stays. That is why a "
            "one-hot coefficient means something only beside its siblings.",
            "Everyone's chance falls": "The bias falls by 1, but each passenger's class adds 1.",
        },
        right=1,
    ),
)
