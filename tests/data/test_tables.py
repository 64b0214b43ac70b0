import csv
import io
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from mlviz.data import _text_file
from mlviz.data.tables import Format, load, read_table, to_csv
from mlviz.errors import InputError
from tests.own_tables import read, workbook

CLEAN = "len,mass,kind\n1.5,20.25,a\n2.5,30.75,b\n-3.5,1200.5,a\n"
EXPECTED = pd.read_csv(io.StringIO(CLEAN))


def archive(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(name, content)
    return file.getvalue()


def test_semicolons_and_decimal_commas():
    table = read_table(b"len;mass;kind\n1,5;20,25;a\n2,5;30,75;b", "t.csv")
    assert table.shape == (2, 3)
    assert table[["len", "mass"]].mean().tolist() == [2.0, 25.5]


SAVED = {
    "tabs": (CLEAN.replace(",", "\t"), {}),
    "bars": (CLEAN.replace(",", "|"), {}),
    "spaces": (CLEAN.replace(",", "   "), {}),
    "Windows line ends": (CLEAN.replace("\n", "\r\n"), {}),
    "old Mac line ends": (CLEAN.replace("\n", "\r"), {}),
    "padding": (CLEAN.replace(",", " , ").replace("\n", "\u00a0 \n"), {}),
    "trailing separators": (CLEAN.replace("\n", ",,\n"), {}),
    "thousands": (CLEAN.replace("1200.5", '"1,200.5"'), {}),
    "German thousands": (
        CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
        {},
    ),
    "currency": (CLEAN.replace("20.25", "$20.25").replace("30.75", "30.75 €"), {}),
    "a real minus": (CLEAN.replace("-", "−"), {}),
    "full-width digits": (CLEAN.replace("1.5", "１．５"), {}),
    "a title": (f"My results, by lab\n\n{CLEAN}", {"above the header": [1], "empty": [2]}),
    "Excel's hint": ("sep=;\n" + CLEAN.replace(",", ";"), {"above the header": [1]}),
    "empty rows": (CLEAN.replace("a\n2", "a\n\n,,\n2"), {"empty": [3, 4]}),
    "units": (CLEAN.replace("kind\n", "kind\ncm,g,\n"), {"a title or a note": [2]}),
    "dashes for units": (CLEAN.replace("kind\n", "kind\n-,-,\n"), {"empty": [2]}),
    "two headers": (CLEAN.replace("b\n", "b\nlen,mass,kind\n"), {"a repeated header": [4]}),
    "a footnote": (f"{CLEAN}Source: our lab\n", {"a title or a note": [5]}),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(form):
    text, skipped = SAVED[form]
    table = read(text, "utf-8-sig")
    assert_frame_equal(table.frame, EXPECTED)
    assert (table.skipped, table.doubts) == (skipped, ())


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("utf-8", ("Größe", "süß", "herb")),
        ("utf-8", ("espèce", "légère", "âgé")),
        ("utf-8", ("אורך", "כן", "לא")),
        ("utf-8-sig", ("espèce", "légère", "âgé")),
        ("utf-16-le", ("الطول", "نعم", "لا")),
        ("cp1252", ("año", "niño", "sí")),
        ("cp1250", ("długość", "żółty", "święty")),
        ("cp1254", ("ağırlık", "hayır", "şehir")),
        ("utf-16", ("Größe", "süß", "はい")),
        ("cp1252", ("Größe", "süß", "herb")),
        ("cp1251", ("длина", "Москва", "Казань")),
        ("cp932", ("年齢", "男性", "女性")),
    ],
)
def test_encodings_give_clean_names_and_labels(encoding, words):
    name, *labels = words
    text = f"{name},kind\n" + "".join(f"{i}.5,{labels[i % 2]}\n" for i in range(6))
    table = read(text, encoding)
    assert list(table.frame) == [name, "kind"]
    assert table.frame["kind"].tolist() == labels * 3
    # A code page is always a guess, and the student is told.
    assert ["set the encoding" in doubt for doubt in table.doubts] == [True] * ("cp" in encoding)


def test_none_is_a_class_and_markers_among_numbers_are_missing():
    frame = read("dose,risk\n1,None\n?,High\nNA,None\n ,High\nNone,High\n4,None\n").frame
    assert frame["risk"].value_counts(dropna=False).to_dict() == {"None": 3, "High": 3}
    assert (frame["dose"].isna().sum(), frame["dose"].sum()) == (4, 5)


def test_a_file_without_a_header_loses_no_row_and_says_so():
    with pytest.warns(UserWarning, match="first row looks like data"):
        frame = read_table(CLEAN.partition("\n")[2].encode(), "t.csv")
    assert_frame_equal(frame, EXPECTED.set_axis(["Column 1", "Column 2", "Column 3"], axis=1))


def test_every_column_gets_a_name_of_its_own():
    assert list(read(",x,x,k\n1,2,3,a\n4,5,6,b\n").frame) == ["Column 1", "x", "x (2)", "k"]


def test_long_account_numbers_keep_their_digits():
    accounts = ["12345678901234567891", "12345678901234567892"]
    frame = read("account,x\n" + "".join(f"{account},1\n" for account in accounts)).frame
    assert frame["account"].tolist() == accounts


def test_ragged_lines_and_a_total_are_counted():
    rows = "".join(f"n{i},{i},a\n" for i in range(20))
    table = read(f"name,x,kind\n{rows}long,1,a,b\nshort,2\nTotal,190,\n")
    assert len(table.frame) == 21
    assert table.skipped == {"more values than the header": [22], "a total": [24]}
    assert "first line 23" in table.doubts[0]


def test_a_slip_among_numbers_is_missing_but_a_category_makes_them_text():
    slip = read("x,k\n" + "".join(f"{i}.5,a\n" for i in range(30)) + "1.5.2,b\n")
    assert slip.frame["x"].isna().sum() == 1 and "“1.5.2” on line 32" in slip.doubts[0]
    assert read("kids,k\n0,a\n1,b\n2,a\n3+,b\n").frame["kids"].tolist() == ["0", "1", "2", "3+"]


def test_an_ambiguous_number_is_named_and_the_decimal_mark_settles_it():
    text = "x\tk\n1,500\ta\n2,250\tb\n"
    assert "could be 1500 or 1.5" in read(text).doubts[0]
    assert read(text, decimal=".").frame["x"].tolist() == [1500, 2250]
    settled = read(text, decimal=",")
    assert (settled.frame["x"].tolist(), settled.doubts) == ([1.5, 2.25], ())


def test_corrections_overrule_what_is_found():
    polish = "długość,k\n1,żółty\n2,średni\n".encode("cp1250")
    assert load(polish, "t", Format(encoding="cp1250")).frame.at[0, "k"] == "żółty"
    assert read("a;b,c\n1;2,x\n3;4,y\n", separator=",").frame["a;b"].tolist() == ["1;2", "3;4"]
    assert list(read("7,8\n1,2\n3,4\n", header=1).frame) == ["7", "8"]
    assert read(f"a,b,c\n{CLEAN}", header=2).skipped == {"above the header": [1]}
    assert len(read("a,b\nc,d\ne,f\n", header=0).frame) == 3


def test_a_workbook_opens_at_its_first_table_with_names_as_text():
    rows = [["Sales"], [], ["shop", 2024, "open"], ["a", 1.5, True], ["b", "2.5", False]]
    content = workbook(About=[["Read me"]], Data=rows, Other=[["p", "q"], [1, 2]])
    table = load(content, "misnamed.csv")
    assert table.frame.to_dict("list") == {
        "shop": ["a", "b"],
        "2024": [1.5, 2.5],
        "open": ["True", "False"],
    }
    assert (table.format.sheet, table.sheets) == ("Data", ("About", "Data", "Other"))
    assert list(load(content, "t", Format(sheet="Other")).frame) == ["p", "q"]


TYPED = [1.031, 2.5, -12.345, 1e-9, 0.1 + 0.7, 1200]


@pytest.mark.parametrize("decimal", [None, ","])
def test_a_workbooks_numbers_ignore_the_decimal_mark_of_its_text(decimal):
    rows = [["typed", "text", "mixed"], *([x, "3,5", x] for x in TYPED), [1.125, "1.031", "4,5"]]
    table = load(workbook(Data=rows), "t", Format(decimal=decimal))
    assert table.frame.to_dict("list") == {
        "typed": [*TYPED, 1.125],
        "text": [3.5] * 6 + [1031],
        "mixed": [*TYPED, 4.5],
    }
    assert table.doubts == ()


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_a_workbooks_numbers_raise_no_doubt_and_show_as_typed_among_words(decimal):
    rows = [["x", 0.125, "size"], [1.031, 1, "big"], [2.125, 2, "small"], [3.375, 3, 1.031]]
    table = load(workbook(Data=rows), "t", Format(decimal=decimal))
    assert table.frame.to_dict("list") == {
        "x": [1.031, 2.125, 3.375],
        "0.125": [1, 2, 3],
        "size": ["big", "small", "1.031"],
    }
    assert table.doubts == ()


def decorated(bold, notes=()):
    book = openpyxl.Workbook()
    for row in [["x", "gap", "kind"], *([i + 0.5, None, "ab"[i % 2]] for i in range(30))]:
        book.active.append(row)
    for place in bold:
        book.active[place].font = openpyxl.styles.Font(bold=True)
    for place in notes:
        book.active[place] = "Checked"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "bold",
    [["C1048576"], ["XFD1"], ["XFD1048576"], ["B2", "A40"], [f"XFD{i}" for i in range(1, 3000)]],
    ids=["below", "right", "corner", "near", "a column"],
)
def test_formatted_empty_cells_do_not_count(bold):
    table = load(decorated(bold), "t")
    assert table.frame["x"].tolist() == [i + 0.5 for i in range(30)]
    assert (table.frame.shape, table.skipped) == ((30, 3), {})


def test_a_sheets_limits_count_the_cells_that_hold_something():
    table = load(decorated([], notes=["A200500"]), "t")
    assert (len(table.frame), table.skipped["a title or a note"]) == (30, [200_500])
    with pytest.raises(InputError, match="more than 1,000 columns"):
        load(decorated([], notes=["XFD2"]), "t")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the reader's memory")
@pytest.mark.parametrize("place", ["Z1048576", "XFD1048576"])
def test_a_value_in_a_far_corner_is_refused_and_the_server_lives(place):
    with pytest.raises(InputError, match="stray cell far from its table"):
        load(decorated([], notes=[place]), "t")


REFUSED = {
    "file is empty": lambda: b"",
    "no line holds a value": lambda: b" \n,,\n",
    "no rows under it": lambda: b"a,b,c\n",
    "is a PDF": lambda: b"%PDF-1.7 1 0 obj",
    "is a picture": lambda: b"\x89PNG\r\n\x1a\n",
    "is JSON": lambda: b'[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]',
    "does not look like text": lambda: np.random.default_rng(0).bytes(4000),
    "damaged": lambda: workbook(Data=[["a", "b"], [1, 2]])[:900],
    "no XLSX, XLS or ODS workbook": lambda: archive("word/document.xml", "<p/>"),
    "Unpacked, the workbook is over 40 MB": lambda: archive("sheet.xml", bytes(41 * 2**20)),
    "Line 2 opens a quotation mark": lambda: b'a,b\n1,"x, w\n2,y\n3,z\n',
    "decimal commas, need quotation marks": lambda: b"a,b\n1,5,2,5\n3,5,4,5\n",
    "over 20 MB": lambda: bytes(20 * 2**20 + 1),
    "more than 200,000 rows": lambda: b"a,b\n" + b"1,2\n" * 200_001,
    "more than 1,000 columns": lambda: b"1," * 1000 + b"1\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(cause):
    with pytest.raises(InputError, match=f"^mine.csv: .*{cause}"):
        read_table(REFUSED[cause](), "mine.csv")


def test_a_table_right_at_the_limits_is_read():
    assert read("a,b\n" + "1,2\n" * 200_000).frame.shape == (200_000, 2)
    names = ",".join(f"c{i}" for i in range(1000))
    assert read(f"{names}\n{'1,' * 999}1\n").frame.shape == (1, 1000)


def test_a_download_holds_no_formula_and_keeps_its_numbers():
    frame = pd.DataFrame({"=A1": ["=1+1", "@x", "-1", "+cmd", 'say "a,b"'], "x": [-1.5] * 5})
    rows = list(csv.reader(io.StringIO(to_csv(frame).decode("utf-8-sig"))))
    assert [row[0] for row in rows] == ["'=A1", "'=1+1", "'@x", "-1", "'+cmd", 'say "a,b"']
    assert {row[1] for row in rows[1:]} == {"-1.5"}


LABELS = ["None", "not fire", "a;b", "x, y", 'say "hi"', "<b>x</b>", "$a$", "it's", "=1+1", "süß"]
NUMBERS = st.floats(-1e12, 1e12) | st.integers(-999, 999).map(float)


@st.composite
def frames(draw):
    rows = draw(st.integers(3, 12))

    def column(values):
        return draw(st.lists(values, min_size=rows, max_size=rows))

    columns = {"first": [i + 0.25 for i in range(rows)]}
    for name in draw(st.lists(st.sampled_from(LABELS[1:]), unique=True, min_size=1, max_size=4)):
        if draw(st.booleans()):
            columns[name] = [0.5, *column(NUMBERS | st.just(np.nan))[1:]]
        else:
            columns[name] = [f"{label}!" for label in column(st.sampled_from(LABELS))]
    return pd.DataFrame(columns)


@given(
    frames(),
    st.sampled_from(["\t", ";", "|", ","]),
    st.sampled_from(".,"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["", "NA", "?", " "]),
    st.sampled_from(["", "Results\n", "\n\n"]),
)
def test_a_written_table_comes_back(frame, separator, decimal, encoding, missing, title):
    text = title + frame.to_csv(index=False, sep=separator, decimal=decimal, na_rep=missing)
    assert_frame_equal(read(text, encoding).frame, frame, check_dtype=False, check_exact=True)


@given(st.text('ab1.,;\t"\n -', max_size=60) | st.binary(max_size=60))
def test_any_file_is_refused_or_has_every_line_accounted_for(content):
    content = content.encode() if isinstance(content, str) else content
    try:
        table = load(content, "t")
    except InputError as error:
        assert str(error).startswith("t: ")
        return
    text = content.decode(table.format.encoding)
    lines = len(list(_text_file.rows(text, table.format.separator, [])))
    skipped = sum(map(len, table.skipped.values()))
    assert len(table.frame) + skipped + bool(table.format.header) == lines
