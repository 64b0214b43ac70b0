"""The links of the released teaching plans still show what those plans said that they would."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from mlviz.maths.model_kinds import KINDS
from tests.visit import Visit

LINKS = json.loads(Path(__file__).with_name("plan_links.json").read_text())


def row(label):
    address = urlsplit(LINKS[label])
    return Visit(address.path[1:], **dict(parse_qsl(address.query)))


@pytest.mark.parametrize("label", LINKS)
def test_a_link_opens_a_picture_and_keeps_all_its_settings(label):
    visit = row(label)
    assert visit.animation and not visit.warnings
    assert dict(parse_qsl(urlsplit(LINKS[label]).query)).items() <= visit.link.items()


def test_the_line_begins_to_err_as_the_gap_closes():
    visit = row("Two clouds")
    assert visit.number("accuracy") == 1
    assert visit.number("accuracy", gap=1) < 0.9


def test_at_too_high_a_rate_the_loss_leaps_up_and_down_to_the_end():
    visit = row("Too high a rate")
    losses = np.array([visit.number("loss", step=s) for s in visit.animation.axes[0].values])
    late_leaps = np.diff(losses[len(losses) // 2 :]) / np.ptp(losses)
    assert late_leaps.max() > 0.1 and late_leaps.min() < -0.1
    assert "without settling" in visit.readouts()["remark"]


def test_newton_wins_the_race_in_one_step():
    visit = row("The race")
    assert visit.number("newton", step=1) < 1e-6 < visit.number("descent", step=1)


def test_capacity_lets_all_but_the_lines_follow_the_spirals():
    visit = row("Eight classifiers")
    best = {model: max(visit.number(model, level=n) for n in range(1, 6)) for model in KINDS}
    assert max(best.pop("logistic"), best.pop("linear_svm")) < 0.7
    assert min(best.values()) > 0.94


def test_the_network_unwinds_the_spirals():
    assert row("A network on the spirals").number("accuracy", step=1000) > 0.95
