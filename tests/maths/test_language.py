from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import chisquare
from sklearn.metrics import log_loss

from mlviz.data import shakespeare
from mlviz.errors import InputError
from mlviz.maths import byte_pairs, causal_transformer, characters, guessing, writing

TRAINING, HELD_OUT = shakespeare.load_text()
PARAMETERS, REFERENCE = shakespeare.load_parameters(), shakespeare.load_reference()
CODES = characters.encode(HELD_OUT[:64])


def test_the_last_tenth_is_held_out_and_the_alphabet_is_the_texts():
    assert (len(TRAINING), len(HELD_OUT)) == (1_003_854, 111_540)
    assert "".join(sorted(set(TRAINING + HELD_OUT))) == characters.ALPHABET
    assert characters.decode(CODES) == HELD_OUT[:64]
    with pytest.raises(InputError, match="é"):
        characters.encode("café")


def test_pairs_are_counted_and_scored_as_the_libraries_do():
    text = TRAINING[:5000]
    counts = characters.count_pairs(characters.encode(text))
    found = {tuple(characters.decode(pair)): counts[*pair] for pair in np.argwhere(counts)}
    assert found == Counter(pairwise(text))
    table = characters.pair_table(counts)
    expected = log_loss(CODES[1:], table[CODES[:-1]], labels=range(65))
    assert characters.pair_loss(table, CODES) == pytest.approx(expected)


def test_a_word_that_is_cut_off_does_not_count():
    assert characters.share_of_words("The zork, thou'rt kin", {"the", "thou'rt"}) == 2 / 3
    assert np.isnan(characters.share_of_words("?! kin", {"kin"}))


def test_the_scores_and_the_attention_are_torchs():
    reading = causal_transformer.read(PARAMETERS, CODES)
    np.testing.assert_allclose(reading.scores, REFERENCE["scores"], atol=1e-3)
    np.testing.assert_allclose(reading.attention, REFERENCE["attention"], atol=1e-4)
    assert not np.triu(reading.attention, 1).any()


@pytest.mark.slow
def test_the_held_out_loss_is_torchs_and_meets_its_target():
    loss = causal_transformer.loss(PARAMETERS, characters.encode(HELD_OUT))
    assert loss == pytest.approx(REFERENCE["loss"], abs=1e-4)
    assert loss == pytest.approx(shakespeare.load_history()["losses"][-1], abs=1e-3)
    assert loss <= 1.75


def test_reading_one_character_at_a_time_is_reading_the_window_afresh():
    codes, predict = characters.encode(HELD_OUT[:100]), causal_transformer.predictor(PARAMETERS)
    scores = {end: predict(codes[:end]) for end in range(60, 101)}
    for start, end in [(0, 60), (0, 64), (33, 65), (33, 97), (66, 98), (66, 100)]:
        afresh = causal_transformer.read(PARAMETERS, codes[start:end]).scores[-1]
        np.testing.assert_allclose(scores[end], afresh, atol=1e-3)


@pytest.mark.parametrize("length", [0, 65])
def test_a_text_that_does_not_fit_is_refused(length):
    with pytest.raises(InputError, match="1 to 64"):
        causal_transformer.read(PARAMETERS, np.zeros(length, int))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [1, 4, 2, 3]),
        ({"temperature": 0.5}, [1, 16, 4, 9]),
        ({"top_k": 2}, [0, 4, 0, 3]),
        ({"top_p": 0.3}, [0, 1, 0, 0]),
        ({"top_p": 0.75}, [0, 4, 2, 3]),
        ({"top_k": 3, "top_p": 0.75}, [0, 4, 0, 3]),
    ],
)
def test_temperature_and_cuts_by_hand(options, expected):
    shares = writing.distribution(np.log([0.1, 0.4, 0.2, 0.3]), **options)
    np.testing.assert_allclose(shares, np.divide(expected, sum(expected)))


def test_top_p_keeps_the_fewest_that_reach_p():
    rng = np.random.default_rng(0)
    for _ in range(50):
        scores, heat, p = rng.normal(0, 3, 65), rng.uniform(0.1, 3), rng.uniform(0.05, 0.99)
        whole, is_kept = softmax(scores / heat), writing.distribution(scores, heat, top_p=p) > 0
        kept = whole[is_kept]
        assert kept.sum() - kept.min() < p <= kept.sum() and kept.min() > whole[~is_kept].max()


@pytest.mark.parametrize("options", [{"temperature": 0}, {"top_k": 0}, {"top_p": 0}])
def test_a_rule_that_leaves_no_candidate_is_refused(options):
    with pytest.raises(InputError):
        writing.distribution(np.zeros(3), **options)


def test_draws_follow_the_probabilities_and_never_take_an_impossible_one():
    shares = np.array([0, 0.5, 0, 0.2, 0.3, 0])
    draws = [writing.draw(shares, luck) for luck in np.random.default_rng(0).random(2000)]
    counts = np.bincount([*draws, writing.draw(shares, 0), writing.draw(shares, 1 - 1e-16)])
    assert counts.nonzero()[0].tolist() == [1, 3, 4]
    assert chisquare(counts[[1, 3, 4]], 2002 * shares[[1, 3, 4]]).pvalue > 0.001


def test_each_character_is_drawn_from_what_the_model_says_after_the_text_before_it():
    predict, prompt = causal_transformer.predictor(PARAMETERS), CODES[:10]
    written = writing.write(predict, prompt, 20, (0.5, 2.0), kept=[7, 8])
    assert (written.codes[:2].T == [7, 8]).all()
    for version, heat in enumerate((0.5, 2.0)):
        text = np.concatenate([prompt, written.codes[:-1, version]])
        scores = causal_transformer.read(PARAMETERS, text).scores[9:]
        expected = softmax(scores / heat, axis=1)
        np.testing.assert_allclose(written.probabilities[:, version], expected, atol=1e-4)


def test_a_guessers_loss_is_the_log_loss_of_their_stakes():
    expected = log_loss([0, 0, 2], [[0.7, 0.1, 0.1, 0.1]] * 3, labels=range(4))
    assert guessing.guessing_loss(2, 3, 0.7) == pytest.approx(expected)


def test_the_merges_are_those_of_counting_afresh_each_time():
    text = TRAINING[:1500]
    words = byte_pairs.split(text)
    for merge in byte_pairs.learn(text, 40):
        counts = Counter(pair for word in words for pair in pairwise(word))
        assert merge.count == counts[merge.left, merge.right] == max(counts.values())
        words = [byte_pairs.join(word, merge) for word in words]
    assert [m.left + m.right for m in byte_pairs.learn("abab", 9)] == [b"ab", b"abab"]


def test_the_first_shipped_merge_was_counted_in_the_training_text_alone():
    first = shakespeare.load_merges()[0]
    assert (first.left + first.right, first.count) == (b" t", TRAINING.count(" t"))


@pytest.mark.parametrize("text", ["", " ", "aaaa  the_end", "Où? 猫 🙂 12\u00a0½", HELD_OUT[:200]])
def test_tokens_spell_the_text_at_every_stage_and_get_fewer(text):
    stages = byte_pairs.stages(text, shakespeare.load_merges()).values()
    assert {b"".join(tokens) for tokens in stages} == {text.encode()}
    assert all(len(later) < len(earlier) for earlier, later in pairwise(stages))
