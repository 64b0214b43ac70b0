from mlviz.drawing import bundle

MODULES = {
    "count.js": "// Runs once.\nwindow.runs = (window.runs ?? 0) + 1;\nexport const one = 1;",
    "deep/twice.js": """import { one } from "../count.js";
        const name = "image/* is no comment";
        /** Nor is a URL. @param {number} x */
        export default function (x) { return [2 * one * x, name, "a://b"]; }""",
    "main.js": """import {\n  one as unit,\n} from "./count.js";
        import twice from "./deep/twice.js";
        const name = "main";
        export async function run() { return [...twice(3 * unit), name, window.runs]; }""",
}


def test_linked_modules_run_once_and_keep_their_own_names(browser, tmp_path):
    (tmp_path / "deep").mkdir()
    for name, code in MODULES.items():
        (tmp_path / name).write_text("\n".join(map(str.strip, code.split("\n"))))
    with browser.new_page() as page:
        found = page.evaluate(f"() => {bundle.linked(tmp_path / 'main.js')}.run()")
    assert found == [6, "image/* is no comment", "a://b", "main", 1]
