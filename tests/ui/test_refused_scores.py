"""A file that a lesson refuses gets its reason on the page, and changes nothing."""

from tests.app_visit import AppVisit


def upload(visit, content):
    visit.app.sidebar.file_uploader[0].set_value(("mine.csv", content, "text/csv"))
    return visit.run()


def test_a_table_without_scores_is_refused_until_the_next_choice():
    visit = AppVisit("thresholds", source="table")
    upload(visit, b"score,y\n0.2,0\n0.5,0\n0.5,1\n0.9,1\n")
    assert visit.set(scores_positive="0").number("tp") == 1
    assert "needs a column of scores" in upload(visit, b"a,b\nx,y\nz,w\n").warnings
    assert visit.number("tp") == 1
    assert visit.set(scores_positive="1").number("tp") == 2 and not visit.warnings
