"""Dates, organisations, streets and titles in each bundled language."""

import pytest

from webgenre.analysis.text import SpanFinder


def found(line, language, *kinds):
    spans = SpanFinder(line, language=language, url=None).find(line)
    return [span.value or line[span.start : span.end] for span in spans if span.kind in kinds]


@pytest.mark.parametrize(
    ("language", "line", "wanted"),
    [
        ("fr", "Le 1er févr. 2021 à 14h30, puis Janvier 2022", ["2021-02-01", "14:30:00", "2022-01"]),
        ("fr", "du 3 au 5 mars 2020, de 9h à 17h", ["2020-03-03", "09:00:00", "17:00:00"]),
        ("es", "Del 3 al 5 de mayo de 2021, y dic. 2022", ["2021-05-03", "2022-12"]),
        ("es", "1. Julio Roe", []),
        ("pt", "1º de março de 2019 e set. 2020", ["2019-03-01", "2020-09"]),
        ("it", "Dal 3 al 5 ottobre 2018, 7 mag 2019", ["2018-10-03", "2019-05-07"]),
        ("nl", "3 t/m 5 mei 2021 om 14.30 uur", ["2021-05-03", "14:30:00"]),
        ("en", "The data set 2020 came out 2021, after a 24 h test", []),
    ],
)
def test_dates_and_times(language, line, wanted):
    assert found(line, language, "date", "day", "time") == wanted


@pytest.mark.parametrize(
    ("before", "wanted"),
    [
        ("Je suis à l’", ["École normale supérieure de Villeneuve"]),
        ("Doctorante au ", ["Laboratoire d'Informatique de Villeneuve", "Université Marie Roe"]),
        ("Je travaille à l'", ["université de Villeneuve"]),
        ("", ["Centre national de la recherche théorique", "Institut de mathématiques de Villeneuve"]),
        ("Soy profesora en el ", ["Departamento de Ciencias de la Tierra", "Universidad Nacional de Villanueva"]),
        ("Sou docente do ", ["Instituto de Física e Química", "Universidade Federal do Rio Novo"]),
        ("Lavoro presso il ", ["Dipartimento di Ingegneria dell'Informazione", "Università degli Studi di Borgonovo"]),
        ("Ik werk aan de ", ["Faculteit der Letteren", "Vrije Universiteit Nieuwstad"]),
        ("Notre université est fermée", []),
    ],
)
def test_organisations(before, wanted):
    assert found(before + ", ".join(wanted), None, "organisation") == wanted


@pytest.mark.parametrize(
    ("language", "parts"),
    [
        ("fr", ["12 rue de l'Orme Vert", "69007", "Villeneuve"]),
        ("en", ["46, allée d’Exemple", "69364", "Villeneuve"]),
        ("es", ["Calle de los Olmos, 12", "28040", "Villanueva"]),
        ("es", ["Avda. del Olmo s/n", "18071", "San Ejemplo"]),
        ("pt", ["Rua dos Ulmeiros, 1010", "05508-090", "São Exemplo"]),
        ("pt", ["Av. Ada Roe, nº 1", "1049-001", "Vila Nova"]),
        ("it", ["Via degli Olmi 12", "35121", "Borgonovo"]),
        ("nl", ["Iepenlaan 12", "2012 AB", "Nieuwstad"]),
    ],
)
def test_postal_addresses(language, parts):
    assert found("{}, {} {}".format(*parts), language, "street", "postalCode", "city") == parts


@pytest.mark.parametrize("line", ["We meet via Zoom 2 times", "In 2020 via Zoom", "They took place In Town"])
def test_an_english_word_opens_no_street(line):
    assert not found(line, "en", "street")


@pytest.mark.parametrize(
    "parts",
    [
        ["Pr.", "Hélène Roe"],
        ["Dra.", "Lucía del Poe"],
        ["Profª Drª", "Inês dos Zoes"],
        ["Prof.ssa", "Chiara Roe"],
        ["prof. dr. ir.", "Femke van der Poe"],
    ],
)
def test_titles_stand_apart_from_names(parts):
    assert found(" ".join(parts), None, "honorific", "name") == parts
