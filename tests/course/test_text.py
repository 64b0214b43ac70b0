from mlviz.course.text import with_formula_blocks


def test_a_formula_gets_lines_of_its_own_however_it_was_written():
    written = "So $x$ is\n\n$$a +\nb.$$\n\nand $$c$$ too."
    assert (
        with_formula_blocks(written) == "So $x$ is\n\n$$\na +\nb.\n$$\n\nand\n\n$$\nc\n$$\n\ntoo."
    )
