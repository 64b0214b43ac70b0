"""What each step and question of the attention tour claims."""

import numpy as np
import pytest
from scipy.special import softmax

from mlviz.lessons.attention import sentence
from mlviz.maths.attention import attend, patches
from tests.tours import is_met, solutions, visit_step


def step(title):
    return visit_step("attention", title)


def cosines(angle):
    """Between the query and each key."""
    query = [np.cos(np.radians(angle)), np.sin(np.radians(angle))]
    return sentence.KEYS @ query / np.linalg.norm(sentence.KEYS, axis=1)


def test_it_looks_at_the_cat():
    visit = step("A word needs other words")
    assert visit.readouts()["favourite"] == "cat" and visit.number("weight") > 0.9


def test_a_score_is_a_dot_product_and_highest_for_the_key_that_points_the_querys_way():
    visit = step("Queries and keys")
    np.testing.assert_allclose(
        sentence.look().scores, sentence.QUERIES @ sentence.KEYS.T, atol=1e-9
    )
    assert visit.readouts()["product"].endswith("1.3 × 2 + 0.7 × 1 = 3.3")
    assert is_met(visit, angle=120) and cosines(120).argmax() == 1
    assert visit.number("weight", angle=210) < 0.01 and sentence.look().scores[21, 0] < 0


def test_the_weights_are_the_soft_max_of_the_scores():
    visit = step("From scores to weights")
    for angle, query in zip(sentence.ANGLES, sentence.QUERIES, strict=True):
        expected = softmax(sentence.KEYS @ query)[0]
        assert visit.number("weight", angle=angle) == pytest.approx(expected, abs=0.0051)


def test_a_value_between_the_words_is_a_blend():
    visit = step("Collect the values")
    found = list(solutions(visit))
    assert len(found) >= 3
    for position in found:
        assert visit.number("received", **position) not in sentence.VALUES
        assert 0.1 < visit.number("weight", **position) < 0.9


def test_patch_14_is_the_foot_of_the_seven():
    visit = step("A real model reads a digit")
    ink = patches(visit.view.now.settings.digit.read()[0], 7).sum(axis=1)
    assert ink[12:].argmax() + 13 == 14 and visit.readouts()["prediction"].startswith("7 ")


def test_some_patches_look_at_one_place_and_others_widely():
    visit = step("Every patch has a query")
    assert len(list(solutions(visit))) >= 2
    assert max(visit.number("spread", patch=patch) for patch in range(1, 17)) > 10


def test_the_heads_differ_and_a_click_finds_the_one_that_looks_left():
    visit, favourites = step("Several heads"), []
    for row, column in np.ndindex(2, 4):
        visit.gesture("head", [(4.4 * column + 2, 4.4 * row + 2)])
        favourites.append(visit.number("favourite"))
    assert favourites.count(6) == 1 and len(set(favourites)) > 4 and is_met(visit)


def test_with_even_weights_the_seven_is_misread():
    visit = step("Does it matter where they look?")
    assert visit.readouts()["prediction"].startswith("7 ")
    assert not visit.readouts(temperature=16)["prediction"].startswith("7 ")
    assert visit.number("spread", temperature=16) > 15.5


def test_the_mask_hides_the_word_that_is_to_be_predicted():
    assert step("No looking ahead").readouts()["story"].endswith("learns to predict “cat”.")
    third = step("The third token")
    assert third.number("future") == 0 and third.number("favourite") <= 3
    assert "“the cat sat”" in third.readouts()["story"]


def test_equal_scores_give_the_average_value():
    assert "40 +" in step("Equal scores").readouts()["mix"]
    assert attend(np.zeros((1, 2)), sentence.KEYS, sentence.VALUES).mixed.round().item() == 17


def test_to_receive_nearly_nothing_the_query_must_point_at_the_tree():
    assert {cosines(found["angle"]).argmax() for found in solutions(step("Look at the tree"))} == {
        2
    }
