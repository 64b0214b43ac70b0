from mlviz.course import glossary


def test_terms_link_once_and_never_inside_formulas_or_code():
    linked = glossary.link_terms("$bias$ `bias` Gradient descent has gradients; a gradient.")
    assert linked == (
        "$bias$ `bias` [Gradient descent](glossary?term=gradient-descent) has "
        "[gradients](glossary?term=gradient); a gradient."
    )
