"""A class list gives each pupil's whole name and nothing else, or is refused. The names are invented."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import hitori, saved
from workbooks import workbook

from hitori import jobs
from hitori.formats import ColumnsInDoubt, listening
from hitori.formats.readers.names import read_names
from hitori.solver import InputError

PUPILS = [("Nora", "Field"), ("Omar", "van Reed"), ("Zoë Ann", "O'Neill"), ("Pia", "Stone-Hart")]
PRIVATE = {
    "Date of birth": ["04/02/2016", "19/07/2016", "01/01/2016", "30/11/2015"],
    "Town": ["Leeds", "York", "Hull", "Ripon"],
    "Parent name": ["Ida Field", "Sam Reed", "Joy Marsh", "Al Stone"],
    "Username": ["nfield", "oreed", "zneill", "pstone"],
    "Password": ["Tiger", "Maple", "Comet", "Otter"],
    "Address": ["1 Elm Road", "2 Oak Way", "3 Ash Lane", "4 Fir Close"],
    "Email": ["nf@example.org", "or@example.org", "zo@example.org", "ps@example.org"],
    "Notes": ["Needs large print", "", "", ""],
    "Student ID": ["101", "102", "103", "104"],
}


def names(text, *columns, file="c.csv"):
    """With ' / ' for a line break. The second result is what was said of the file."""
    said = []
    with listening(lambda words, is_warning: is_warning and said.append(words)):
        return list(read_names(saved(file, text.replace(" / ", "\n")), columns)), " ".join(said)


def written(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "headings",
    [
        "First name|Last name",
        "Legal Forename|Legal Surname",
        "Student's first name*|Student's family name*",
        "givenName|familyName",
        "FIRST_NAME|LAST_NAME",
        "First|Last",
        "Name|Surname",
        "Vorname|Name",
        "Vorname des Schülers|Familienname",
        "Prénom de l'élève|Nom",
        "Prénom 1|Nom de famille",
        "Nome|Cognome",
        "Nombre|Apellido(s)",
        "Nombres|Apellido paterno",
        "Nome|Sobrenome",
        "Roepnaam|Achternaam",
        "Förnamn|Efternamn",
        "Fornavn|Etternavn",
        "Etunimi|Sukunimi",
        "Imię|Nazwisko",
        "Jméno|Příjmení",
        "Adı|Soyadı",
        "Keresztnév|Vezetéknév",
        "Имя|Фамилия",
    ],
)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_two_columns_of_names_among_private_ones(headings, delimiter):
    rows = [["No.", *headings.split("|"), *PRIVATE]]
    rows += [[n + 1, *pupil, *(cells[n] for cells in PRIVATE.values())] for n, pupil in enumerate(PUPILS)]
    assert names(written(rows, delimiter)) == (list(map(" ".join, PUPILS)), "")


@pytest.mark.parametrize(
    "heading",
    [
        "Name",
        "Student",
        "Pupil name",
        "Full name:",
        "Name, Vorname",
        "Nom et prénom",
        "Élève",
        "Cognome e nome",
        "Alumno/a",
        "Apellidos y nombre",
        "Nome do aluno",
        "Leerling",
        "Imię i nazwisko",
        "Adı Soyadı",
        "Schüler/in",
        "Surname, First name",
        "ФИО",
    ],
)
def test_one_column_of_whole_names(heading):
    rows = [
        [*PRIVATE, heading],
        *([*(cells[n] for cells in PRIVATE.values()), " ".join(p)] for n, p in enumerate(PUPILS)),
    ]
    assert names(written(rows)) == (list(map(" ".join, PUPILS)), "")


BOTH = ["Nora Field", "Omar Reed"]


@pytest.mark.parametrize(
    ("text", "expected", "skipped"),
    [
        ("Nora Field / Omar Reed", BOTH, []),
        ("```csv / Surname,Forename / Field,Nora / ```", ["Field Nora"], [1]),
        ("Name,ID,Login / Nora Field,1,nf / Omar Reed,2,or / Jo Form,,", [*BOTH, "Jo Form"], []),
        ("nora / omar", ["nora", "omar"], []),
        ("1. Nora Field / 2) Omar Reed", BOTH, []),
        ("- Nora Field / • Omar Reed", BOTH, []),
        ("Anna 1 / Anna 2 / Ben R. / Robert (Bob) Hay", ["Anna 1", "Anna 2", "Ben R.", "Robert (Bob) Hay"], []),
        ("Pupil 1 / Pupil 2", ["Pupil 1", "Pupil 2"], []),
        ("Group 1 / Group 2", ["Group 1", "Group 2"], []),
        ("Ada / Max / Tom Lehrer / Kimi Date / Jo Page", ["Ada", "Max", "Tom Lehrer", "Kimi Date", "Jo Page"], []),
        ("Field, Nora / Reed, Omar / Pia Stone", ["Field, Nora", "Reed, Omar", "Pia Stone"], []),
        ("Name / Field, Nora / Reed, Omar", ["Field, Nora", "Reed, Omar"], []),
        ("Class 4B /  / Nora Field / Omar Reed / Total: 2", BOTH, [1, 5]),
        ("Teacher: Mrs Holt / Names / Nora Field / Omar Reed", BOTH, [1]),
        ("Girls / Nora Field / Boys / Omar Reed / ----", BOTH, [1, 3]),
        ("sep=; / Name;Class / Nora Field;4b / Omar Reed;4b", BOTH, []),
        ("1,Nora,Field,4b / 2,Omar,Reed,4b", BOTH, []),
        ("Nora Field;04/02/2016;1 Elm Road / Omar Reed;19/07/2016;2 Oak Way", BOTH, []),
        ("Nora Field     04/02/2016 / Omar Reed      19/07/2016", BOTH, []),
        ("Nora,Field,Student / Omar,Reed,Student", BOTH, []),
        ("| Name | Town | / |---|---| / | Nora Field | Leeds | / | Omar Reed | York |", BOTH, []),
        ("Hill School,, / Name:,Mrs Holt, /  / No,Name,Town / 1,Nora Field,Leeds / 2,Omar Reed,", BOTH, [1, 2]),
        ("Name,Mark / Nora Field,7 / Name,Mark / Omar Reed,9 / Class average,8", BOTH, [3, 5]),
        ("No,Name,Mark / 1,Nora Field,7 / 2,Omar Reed,9 / Total,,16", BOTH, [4]),
        ("Name,Role / Ida Holt,Teacher / Nora Field,Student / Omar Reed,Student", BOTH, [2]),
        ("Name,Parent's job / Nora Field,Teacher / Omar Reed,Baker", BOTH, []),
        ("Name,ID,Login,Quiz / Mögliche Punkte,,,10 / Nora Field,1,nf,8 / Omar Reed,2,or,9", BOTH, [2]),
        ('Student,ID / Nora Field,1 / Omar Reed,2 / "Student, Test",3', BOTH, [4]),
        ("Name,ID,Email / Nora Field,1,nf@example.org / Omar Reed,, / Pia Hay,3,p@example.org", [*BOTH, "Pia Hay"], []),
        ("First name,Last name,Email,Quiz / Nora,Field,nf@example.org,8 / Omar,Reed,,", BOTH, []),
        ("Full name,First name / Nora Field,Nora / Omar Reed,Omar", BOTH, []),
        ("Name,First name,Middle name,Last name / nf,Nora,Jo,Field / or,Omar,,Reed", BOTH, []),
        ("Nombre;Primer apellido;Segundo apellido / Ana;Gil;Paz / Luis;Rey;", ["Ana Gil Paz", "Luis Rey"], []),
        ("Voornaam;Tussenvoegsel;Achternaam / Els;de;Wit / Jan;;Bos", ["Els de Wit", "Jan Bos"], []),
        ("Student,Name / 101,Nora Field / 102,Omar Reed", BOTH, []),
        ("番号,氏名 / 1,山田花子 / 2,林", ["山田花子", "林"], []),
    ],
)
def test_lists_of_many_shapes_and_the_lines_that_are_skipped(text, expected, skipped):
    taken, said = names(text)
    assert taken == expected and [line for line in range(1, 9) if f"line {line}:" in said] == skipped


@pytest.mark.parametrize(
    ("text", "columns", "expected"),
    [
        ("Nora Field,Leeds / Omar Reed,York", [1], BOTH),
        ("Nora Field, absent / Omar Reed", [1], BOTH),
        ("Nora,Field,Leeds / Omar,Reed,York", [1, 2], BOTH),
        ("Field,Nora,Tiger / Reed,Omar,Maple", [2, 1], BOTH),
        ("nfield,Nora / oreed,Omar", [2], ["Nora", "Omar"]),
        ("Nora,Red / Omar,Red / Pia,Blue / Ben,Blue", [1], ["Nora", "Omar", "Pia", "Ben"]),
        ("Nora,Field,Student / Omar,Reed,Guest", [1, 2], BOTH),
        ("Nr;Vardas;Gimimo data / 1;Nora Field;2016-02-04 / 2;Omar Reed;2016-07-19", [2], BOTH),
        ("Vardas;Pavardė;Miestas / Nora;Field;Leeds / Omar;Reed;York", ["vardas", "Pavardė"], BOTH),
        ("Name,Pavardė / Nora,Field / Omar,Reed", [1, 2], BOTH),
        ("Name,Vorname,Name,Vorname / Field,Nora,Field,Ida / Reed,Omar,Hay,Sam", [2, 1], BOTH),
        ("Student,Name / Nora Field,Ida Field / Omar Reed,Sam Hay", ["Student"], BOTH),
        ("Nora (4b) / Nora (4c)", [1], ["Nora (4b)", "Nora (4c)"]),
        ("S001 / S002", [1], ["S001", "S002"]),
    ],
)
def test_columns_in_doubt_are_shown_and_can_be_chosen(text, columns, expected):
    with pytest.raises(ColumnsInDoubt, match=r"(?s)`name_columns`.*\n  1: '") as refusal:
        names(text)
    assert refusal.value.key == ("name_columns",) and text.startswith(refusal.value.columns[1][0])
    assert names(text, *columns)[0] == expected


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Nora Field 04/02/2016 / Omar Reed 19/07/2016", 1),
        ("Nora Field / Omar Reed <or@example.org>", 2),
        ("Nora Field - needs large print / Omar Reed", 1),
        ("Nora / Omar / Nimi / Pia", 3),
        ("Spring outing / Nora,Field / Omar,Reed", 1),
        ("Forename,Surname / Nora,<b>Field</b> / Omar,Reed", 2),
        ("Name,Class / Pia Hay,4b / Field, Nora,4b / Omar Reed,4b", 3),
        ("Name,ID,Login,Quiz / Maks balas,,,10 / Nora Field,1,nf,8 / Omar Reed,2,or,9", 2),
        ("Name,Mark / Nora Field,7 / Omar Reed,9 /  / Name,Phone / Ida Field,555", 5),
        ('Nora / "Omar / Pia', 2),
    ],
)
def test_a_row_in_doubt_is_refused_with_its_line(text, line):
    with pytest.raises(InputError, match=f"c.csv, line {line}:"):
        names(text)


@pytest.mark.parametrize("columns", [[3], ["Surname"]])
def test_a_column_that_is_not_there_is_refused(columns):
    with pytest.raises(ColumnsInDoubt, match="2: 'Town', 'Leeds'"):
        names("Name,Town / Nora Field,Leeds", *columns)


@pytest.mark.parametrize("text", ["", "Name", " / ;;"])
def test_an_empty_list_is_refused(text):
    with pytest.raises(InputError, match="from 1 to 2,000 names"):
        names(text)


def test_a_workbook_and_a_file_that_is_not_unicode():
    assert list(read_names(saved("c.ods", workbook(A=[[], [None, "Name", "Mark"], [None, "Field, Nora", 7]])))) == [
        "Field, Nora"
    ]
    with pytest.warns(UserWarning, match="Windows-1252; if 'Pawe³' is wrong, save the file as UTF-8"):
        read_names(saved("c.csv", "Name\nPaweł Dąbek".encode("cp1250")))


MAKE = ("generate", "--size", 5, "--style", "plain", "--seed", 1, "--jobs", 1)
DOUBTFUL = "Field,Nora,Leeds\nReed,Omar,York\n"


def test_the_commands_show_the_columns_in_doubt_and_the_names_that_they_take():
    refused = hitori(*MAKE, "--pupils", saved("c.csv", DOUBTFUL), "--out", "s.pdf")
    assert refused.status == 2 and "--name-columns" in refused.err and "3: 'Leeds', 'York'" in refused.err
    for command in ((*MAKE, "--out", "s.pdf"), ("export", "s.json", "--out", "t.pdf")):
        result = hitori(*command, "--pupils", "c.csv", "--name-columns", "2,1")
        assert result.status == 0 and result.err.count("c.csv has 2 pupils: Nora Field; Omar Reed") == 1
    assert "--name-columns is ignored" in hitori("export", "s.json", "--out", "u.pdf", "--name-columns", 1).err


@pytest.mark.parametrize(
    ("keys", "flags"),
    [
        ('pupils = "c.csv"\nname_columns = [2, 1]', ()),
        ('pupils = "c.csv"\nname-columns = 3', ("--name-columns", "2,1")),
        ('name_columns = "2, 1"', ("--pupils", "c.csv")),
        ('pupils = "other.txt"', ("--pupils", "c.csv", "--name-columns", "2,1")),
    ],
)
def test_the_list_and_its_columns_may_each_come_from_the_recipe_or_a_flag(keys, flags):
    saved("c.csv", DOUBTFUL), saved("other.txt", "Pia"), saved("r.toml", f'size = 5\nstyle = "plain"\n[print]\n{keys}')
    result = hitori("generate", "--recipe", "r.toml", "--out", "s.pdf", "--jobs", 1, *flags)
    assert result.status == 0 and "Nora Field; Omar Reed" in result.err and "Leeds" not in result.err


def test_a_form_gets_the_columns_as_data():
    saved("c.csv", DOUBTFUL)
    (fault,) = jobs.Project(saved("r.toml", '[print]\npupils = "c.csv"')).standing().faults
    assert fault.key == ("print", "name_columns") and fault.columns[2] == ("Nora", "Omar")


@given(
    others=st.lists(st.sampled_from(list(PRIVATE)), unique=True, max_size=4),
    headings=st.sampled_from([("Forename", "Surname"), ("Name", "Pavardė"), ("Vardas", "Pavardė"), None]),
    place=st.integers(0, 4),
    delimiter=st.sampled_from(",;\t"),
    title=st.booleans(),
)
def test_any_table_gives_the_whole_names_and_no_more_or_is_refused(others, headings, place, delimiter, title):
    columns = [[other, *PRIVATE[other]] for other in others]
    columns[place:place] = [
        [heading, *part] for heading, part in zip(headings or "  ", zip(*PUPILS, strict=True), strict=True)
    ]
    rows = [["Class 4B"]] * title + list(zip(*columns, strict=True))[0 if headings else 1 :]
    try:
        taken, said = names(written(rows, delimiter))
    except ColumnsInDoubt:
        assert headings != ("Forename", "Surname")
    else:
        is_unknowable = headings == ("Vardas", "Pavardė") and not others  # it reads like any other name
        assert taken[is_unknowable:] == list(map(" ".join, PUPILS)) and ("line 1:" in said) == title
