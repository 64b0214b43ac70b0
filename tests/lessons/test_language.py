import contextlib
import io

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from mlviz.course import links
from mlviz.data import shakespeare
from mlviz.figures.animation import leaves
from mlviz.lessons.language import guess, inside, models, prompts
from mlviz.maths import causal_transformer, characters
from tests.tours import solutions, visit_step
from tests.visit import Visit

PROMPT = prompts.PROMPTS["gracious"]


def passage(visit):
    """All of the text in the picture, at the temperature where the player stands."""
    (view,) = [view for view in leaves(visit.animation.view) if view.name == "text"]
    frames = visit.animation._frames(visit.view.now.position)
    return "".join(visit.animation._at(view.pieces, frames))


def play(visit, rights):
    game = guess.set_up(visit.view.now.settings.passage)
    for blank, offered, is_right in zip(game.blanks, game.candidates, rights, strict=False):
        assert passage(visit) == characters.decode(game.codes[:blank]) + "?"
        visit.set(guess=int(offered[(offered == game.codes[blank]) == is_right][0]))
    return visit


def test_a_game_is_scored_and_the_best_stake_is_the_share_of_right_guesses():
    visit = play(visit_step("language", "Guess the next character"), [1, 1, 0, 1, 1, 1, 1, 0])
    assert (visit.number("right"), visit.number("blind")) == (6, 1.39)
    assert visit.number("you") == round(-(6 * np.log(0.7) + 2 * np.log(0.1)) / 8, 2)
    assert visit.readouts()["verdict"].startswith("Not this time")
    assert visit.readouts(sure=0.97)["costs"] == "0.03 or 4.61"
    assert visit.controls["guess"].setting.disabled
    losses = [visit.number("you", sure=sure) for sure in visit.animation.axes[0].values]
    assert visit.number("you", sure=0.75) == min(losses) < min(losses[0], losses[-1])


def test_another_passage_or_the_button_starts_the_game_again():
    assert play(Visit("language"), [1]).set(passage="moon").number("played") == 0
    assert play(Visit("language"), [0]).click("Start again").number("played") == 0


@pytest.mark.parametrize("game", ["9,1,1", "2,3,1", "2,2,0", "2,0,1", "0,0,0", "1,1"])
def test_a_game_that_cannot_have_been_played_is_dropped(game):
    assert Visit("language", game=game).link == {}


@pytest.mark.parametrize("key", guess.PASSAGES)
def test_the_passages_are_unseen_and_the_transformer_beats_the_pairs(key):
    assert characters.decode(guess.set_up(key).codes)[15:60] not in shakespeare.load_text()[0]
    visit = Visit("language", passage=key, game="8,8,1")
    assert visit.number("transformer") < min(visit.number("pairs"), visit.number("blind"))


def test_the_three_models_are_reported_side_by_side():
    maths = Visit("language").view.maths()
    assert all(f"| {loss} |" in maths for loss in ("4.17", "2.48", "1.53"))


def test_the_pairs_forget_all_but_the_last_character_and_write_few_real_words():
    visit = visit_step("language", "The simplest model counts")
    written = passage(visit).removeprefix(PROMPT)
    assert passage(Visit("language", scene="pairs", prompt="O ")) == "O " + written
    real = [word for word in characters.words_of(written) if word in models.plays().words]
    assert visit.number("words") < 0.5 and np.median([len(word) for word in real]) <= 3


def test_one_head_mostly_looks_at_the_start_of_the_word():
    codes = characters.encode(models.plays().held_out[:1280]).reshape(-1, 64)
    layer, head = divmod(inside.WORD_START_HEAD - 1, 4)
    looks = causal_transformer.read(models.parameters(), codes).attention[layer, :, head].argmax(-1)
    is_gap = np.isin(codes, characters.encode(" \n"))
    gaps = np.maximum.accumulate(np.where(is_gap, np.arange(64), -1), axis=1)
    assert (looks == gaps)[~is_gap & (gaps >= 0)].mean() > 0.5


def test_each_head_that_meets_the_goal_looks_at_the_space_before_the_word():
    visit = visit_step("language", "Looking further back")
    assert {visit.number("back", **position) for position in solutions(visit)} == {3}


def test_the_same_last_letter_gives_two_different_answers():
    visit = visit_step("language", "From scores to probabilities")
    assert prompts.PROMPTS["morrow"][:8].endswith("mor")
    assert [visit.readouts(read=read)["favourite"] for read in (8, 19)] == ["e", "d"]
    assert visit.readouts(read=19)["chance"] == ">99%"


def test_temperature_and_cuts_act_on_the_bars_and_the_draws():
    visit = Visit("language", scene="choose")
    assert Visit("language", scene="inside").readouts()["favourite"] == "l"
    kinds = [visit.number("kinds", temperature=heat) for heat in (0.1, 1, 3)]
    assert kinds[0] == 1 and kinds[2] > kinds[1] > 10 and visit.number("top") < 0.5
    assert visit.readouts(temperature=0.1)["top"] == ">99%"
    assert (visit.readouts(top_k=1)["top"], visit.number("left", top_k=5)) == ("100%", 5)
    visit.set(cut="top_p")
    cold, hot = (visit.number("left", top_p=0.9, temperature=heat) for heat in (0.3, 2))
    assert cold < 3 < hot < 65


@pytest.mark.slow
def test_a_click_on_a_bar_keeps_the_text_before_it_and_goes_on_from_there():
    visit = Visit("language", scene="write", step=30, temperature=0.7)
    before, place = passage(visit), len(PROMPT) + 29
    ranked = causal_transformer.read(models.parameters(), characters.encode(before[:place]))
    fifth = characters.ALPHABET[np.argsort(-ranked.scores[-1])[4]]
    after = passage(visit.gesture("pick", [(0.5, 4.2)]))
    assert after.startswith(before[:place] + fifth) and after[place + 1 :] != before[place + 1 :]
    assert visit.visitor.autoplay and visit.link["step"] == "30"
    assert passage(Visit("language", **visit.link)) == after
    assert passage(visit.gesture("pick", [(0.5, 7)])) == after  # the bar of all the others
    assert passage(visit.click("Undo my picks")) == before


def test_a_new_prompt_forgets_the_picks_and_the_menu_follows_the_box():
    visit = Visit("language", scene="write").set(first=characters.ALPHABET.index("s"))
    assert passage(visit).startswith(PROMPT + "s")
    visit.move(step=50).set(scene="inside").set(prompt="My lor")
    assert visit.controls["ready_prompt"].value == "typed"
    assert not {"kept", "step"} & visit.visitor.query().keys()
    assert visit.move(read=2).set(ready_prompt="speaker").controls["prompt"].value == "KING RICH"
    assert visit.readouts()["favourite"] == "A"


@pytest.mark.parametrize("codes", [[65], [1] * 201, []])
def test_picks_that_no_click_can_make_are_dropped(codes):
    assert "kept" not in Visit("language", scene="write", kept=links.pack(bytes(codes))).link


@pytest.mark.parametrize(
    ("typed", "read", "note"),
    [
        ("", "\n", "The prompt is empty"),
        ("猫🙂", "\n", "Nothing is left of the prompt"),
        ("<b>café</b>", "bcafb", "left out: < > é /"),
        ("a\u200bb", "ab", "U+200B"),
        ("a" + "b" * 64, "b" * 64, "only the last 64"),
        ("ab" * 5000, "ab" * 32, "stops after 300"),
        ("’Tis $3!", "'Tis $3!", ""),
    ],
)
def test_an_odd_prompt_gets_a_note_and_a_picture(typed, read, note):
    visit = Visit("language", scene="choose", prompt=typed)
    assert passage(visit) == read + "?"
    assert note in visit.texts("info") and bool(note) == bool(visit.texts("info"))
    assert visit.controls["prompt"].value == typed[:300]


@pytest.mark.parametrize("scene", ["inside", "tokens"])
@pytest.mark.parametrize("typed", ["", "a", "'''\"\"\"); 1/0 # \\", "🙂\u2028{x} " * 50])
def test_typed_words_stay_text_in_the_snippet(scene, typed):
    visit = Visit("language", scene=scene, prompt=typed, sentence=typed, merges=2000)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(visit.view.snippet(), {})
    printed = dict(line.split(": ") for line in output.getvalue().splitlines())
    assert printed and printed.items() <= visit.readouts().items()


@pytest.mark.parametrize("scene", ["pairs", "inside", "choose", "write", "tokens"])
@pytest.mark.slow
def test_the_largest_pictures_are_small(scene):
    text = models.plays().held_out[:300]
    visit = Visit("language", scene=scene, prompt=text, sentence=text)
    assert sum(len(parcel.content) for parcel in visit.animation.parcels) < 150_000


@pytest.mark.slow
def test_the_favourite_alone_repeats_itself():
    visit = Visit("language")
    visit.experiment("Always take the favourite")
    words = characters.words_of(passage(visit))
    assert visit.number("words") > 0.95 and len(set(words)) < 0.6 * len(words)


@pytest.mark.slow
def test_heat_spoils_the_words_and_a_cut_brings_many_back():
    visit = Visit("language")
    visit.experiment("Turn up the heat")
    assert visit.number("words") < 0.35 and visit.number("words", temperature=0.7) > 0.85
    cold = characters.words_of(passage(Visit("language", scene="write", temperature=0.1)))
    assert len(set(cold)) < 0.7 * len(cold)
    assert visit.set(top_k=3).number("words") > 0.6


def test_training_goes_from_a_blind_guess_to_words_and_the_kinds_gather():
    visit = Visit("language", scene="training")
    assert visit.number("loss") == pytest.approx(visit.number("blind"), abs=0.05)
    assert visit.number("words") < 0.3 and visit.number("alike") < 0.45
    visit.move(trained=4000)
    assert 1 < visit.number("loss") <= 1.75 < visit.number("pairs")
    assert visit.number("words") > 0.85 and visit.number("alike") > 0.85
    places = shakespeare.load_maps()[-1]
    nearest = cdist(places, places).argsort(axis=1)[:, 1]
    for family in ("vowels", "capitals"):
        is_member = characters.FAMILIES.index(family) == characters.FAMILY
        assert is_member[nearest[is_member]].mean() >= 0.8


def test_common_words_become_one_token_and_rare_ones_stay_in_pieces():
    visit = Visit("language", scene="tokens", sentence=" queen")
    assert [visit.number("tokens", merges=n) for n in (0, 2000)] == [6, 1]
    assert visit.set(sentence=" strawberries").number("tokens", merges=2000) == 4
    assert visit.set(sentence="é").number("tokens", merges=2000) == 2
    assert "empty" in visit.set(sentence="").texts("info")
    visit.experiment("Words that Shakespeare never wrote")
    assert len(visit.view.now.settings.sentence.split()) == 6
    assert visit.number("tokens", merges=2000) > 12 and "laptop" not in models.plays().words
