"""What the lesson on optimizers claims."""

from tests.visit import Visit


def after(title):
    visit = Visit("optimizers")
    visit.experiment(title)
    return visit


def test_the_rate_limit():
    under, over = (
        after("Just under the limit"),
        after("Just over the limit"),
    )
    assert under.number("descent", step=100) < under.number("descent", step=0) / 10
    assert "remark" not in under.readouts()
    assert over.number("descent", step=10) > over.number("descent", step=0)
    assert over.readouts(step=100)["descent"] == "diverged"
    assert over.readouts()["remark"] == "Descent diverged."
    assert over.number("momentum", step=100) < 0.01


def test_newton_ends_on_a_saddle_or_says_that_the_hessian_is_singular():
    visit = after("Newton and the saddle")
    assert visit.readouts()["remark"].startswith("Newton ended on a saddle")
    assert visit.number("descent", step=30) < 0.01 < visit.number("newton", step=30)
    stuck = Visit("optimizers", scene="race", surface="rosenbrock", start=(0, 0.005))
    assert "Newton met a singular Hessian" in stuck.readouts()["remark"]


def test_the_opener_has_a_minimum_a_maximum_and_an_inflection():
    visit = Visit("optimizers")
    stops = {label: visit.readouts(x=x) for label, x in visit.animation.axes[0].stops}
    assert {shown["slope"] for shown in stops.values()} == {"0.00"}
    assert stops["Inflection"]["bend"] == "0.00" and stops["Maximum"]["bend"].startswith("−")
    assert float(stops["Minimum"]["bend"]) > 0


def test_a_click_on_the_map_starts_the_race_again_from_there():
    visit = Visit("optimizers", scene="race", surface="bowl", step=20)
    before = visit.number("descent", step=0)
    visit.gesture("start", [(0.104, -0.2)])
    assert visit.link == {"scene": "race", "start": "0.1,-0.2", "surface": "bowl"}
    assert visit.visitor.autoplay and visit.number("descent", step=0) < before


def test_a_start_off_the_map_gives_way_to_the_surfaces_own():
    usual, stray = (Visit("optimizers", scene="race", start=s) for s in (None, (900, 900)))
    assert stray.readouts(step=0) == usual.readouts(step=0)
    assert stray.view.snippet() == usual.view.snippet()


def test_a_race_without_runners_gets_a_message_and_keeps_its_controls():
    visit = Visit("optimizers", scene="race").set(methods=[])
    assert "No optimizer is in the race" in visit.warnings
    assert not visit.set(methods=["adam"]).warnings
