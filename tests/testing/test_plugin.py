"""The plugin as another project meets it."""

import codecs

import pytest

from dueltable.tools.init.presets import preset_text
from testing.manual import blocks

WIRING = '[table]\nid = "mine"\n[[sensor]]\nid = "{}"\nrole = "goal"\ngpio = 17\n'


@pytest.fixture
def project(pytester, monkeypatch):
    """Its tests run in a process of their own, with no plugin but ours."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    pytester.test = lambda *flags: pytester.runpytest_subprocess(
        "-p", "dueltable.testing", "--strict-markers", *flags
    )
    return pytester


def test_the_manuals_tests_pass(project):
    project.makepyprojecttoml(blocks("guides/ci.md", "toml")[0])
    (project.path / "table.toml").write_text(preset_text("full"))
    project.makepyfile(test_manual="\n\n".join(blocks("guides/ci.md", "python")))
    project.test().assert_outcomes(passed=3)
    assert (project.path / "shots/unplugged.png").read_bytes().startswith(b"\x89PNG")


def test_a_project_names_its_files_and_is_told_of_each_mistake(project):
    project.makepyprojecttoml(blocks("guides/ci.md", "toml")[0])
    (project.path / "table.toml").write_text(WIRING.format("usual"))
    notepad = WIRING.format("other").replace("\n", "\r\n").encode()
    (project.path / "other table.toml").write_bytes(codecs.BOM_UTF8 + notepad)
    (project.path / "bad.toml").write_text(WIRING.format("x").replace("gpio", "gpoi"))
    project.makepyfile(
        """
        import pytest
        table_of = pytest.mark.table

        def test_usual(table):
            table.knock("usual")
            assert table.broker.startswith("mqtt://127.0.0.1:")

        @table_of("other table.toml")
        def test_other(table): table.knock("other")

        @table_of("missing.toml")
        def test_missing(table): ...

        @table_of(file="bad.toml")
        def test_bad(table): ...

        @table_of(noice="harsh")
        def test_typo(table): ...

        @table_of(noise="loud")
        def test_value(table): ...

        @table_of("table.toml", toml="")
        def test_both(table): ...

        class TestFurniture:
            @pytest.fixture
            def table(self): return "oak"

            def test_own_fixture_wins(self, table): assert table == "oak"
        """
    )
    result = project.test("--dueltable-wired")
    result.assert_outcomes(passed=3, errors=5)
    result.stdout.fnmatch_lines(
        [
            "*missing.toml: *",
            '*bad.toml: sensor "x": unknown key "gpoi". Did you mean "gpio"?',
            '*has no setting "noice". Did you mean "noise"?',
            '*"noise" should be *, not "loud".',
            "*takes a file or toml=, but not both.",
        ]
    )
