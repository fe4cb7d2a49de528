import re

from gbdt_ui.paths import APP_FOLDER


def test_the_python_example_prints_what_its_comments_say(monkeypatch, capsys):
    monkeypatch.chdir(APP_FOLDER)
    example = re.search(
        r"```python\n(.*?)```", (APP_FOLDER / "README.md").read_text("utf-8"), re.S
    )[1]
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"# (.*)", example)
