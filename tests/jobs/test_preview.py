"""A preview lays out only the walkthroughs that it draws, and they are the real pages."""

from pathlib import Path

import pypdfium2
import pytest
from support import saved

from hitori import jobs
from hitori.jobs.editing import walkthroughs

RECIPE = 'seed = 1\nsize = 6\nlevel = "hard"\ncount = 3\n[print]\nwalkthrough = true\npaper = "6x9"\n'


def pictures(pdf):
    return [page.render(scale=0.5).to_pil().tobytes() for page in pypdfium2.PdfDocument(pdf)]


def made(options):
    project = jobs.Project(saved("own.toml", RECIPE + options))
    project.make()
    return project


@pytest.mark.parametrize("options", ['book = true\nback_matter = "The end."', 'pupils = ["A"]\nlarge_print = true'])
def test_the_pages_are_the_real_ones_after_each_edit(options):
    project = made(options)
    for number, edit in enumerate([{}, {"theme": "bold"}, {"language": "it"}]):
        table = project.table()
        project.save(table | {"print": table["print"] | edit})
        printout = project.printouts()[0][-1]
        real = project.write(Path(f"{number}.pdf"))[0].paths[-1]
        assert pictures(printout.draw(range(1, len(printout.pages) + 1))) == pictures(real)


def test_each_call_goes_on_and_a_new_title_measures_nothing(monkeypatch):
    project, laid, write = made("book = true"), [], walkthroughs.write_walkthrough
    monkeypatch.setattr(walkthroughs, "write_walkthrough", lambda *both: laid.append(both[1].number) or write(*both))
    (first,), _ = project.printouts(0)
    assert not first.is_whole and first.pages[0].is_ready and not first.pages[-2].is_ready and laid == [1]
    assert project.printouts()[0][0].is_whole and laid == [1, 2, 3]
    project.save(project.table() | {"title": "Another"})
    (again,), _ = project.printouts(0)
    assert again.is_whole and all(page.is_ready for page in again.pages) and laid == [1, 2, 3]
    again.draw([1, len(again.pages) - 1])
    assert laid == [1, 2, 3, 3]
