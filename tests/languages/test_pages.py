"""An invented homepage in each of the five languages that the other tests do not write in."""

import pytest

PAGE = """<title>Mara Fink</title><h1>{} Mara Fink</h1><h2>{}!</h2><p>{}</p>
<h2>{}</h2><ul><li>Lepidoptera<li>Phenology</ul><h2>{}</h2><p>{}<br>{}<br>{}<br>{}</p><p>{}</p>"""
TEXTS = {
    "fr": """Pr.|Bienvenue sur ma page
        |Je suis maîtresse de conférences à l'Université de Villeneuve, où je travaille depuis 2019.
        |Thèmes de recherche|Coordonnées|12 rue des Ormes|69007 Villeneuve|Tél. : 04 72 00 00 00
        |Courriel : prenom.nom [arobase] uni.example|Dernière mise à jour : 3 mars 2021""",
    "es": """Dra.|Bienvenidos a mi página
        |Soy profesora titular en la Universidad de Villanueva, donde trabajo desde 2019.
        |Líneas de investigación|Contacto|Calle de los Olmos, 12|28040 Villanueva|Teléfono: 91 394 00 00
        |Correo: mara.fink arroba uni punto example|Última actualización: 3 de marzo de 2021""",
    "pt": """Profa.|Bem-vindos à minha página
        |Sou professora adjunta na Universidade de Vila Nova, onde trabalho desde 2019.
        |Linhas de pesquisa|Contato|Rua dos Ulmeiros, 12|05508-090 Vila Nova|Telefone: +55 11 3091-0000
        |E-mail: nome.sobrenome@uni.example|Última atualização: 3 de março de 2021""",
    "it": """Prof.ssa|Benvenuti nella mia pagina
        |Sono professoressa associata presso l'Università di Borgonovo, dove lavoro dal 2019.
        |Interessi di ricerca|Contatti|Via degli Olmi 12|35121 Borgonovo|Telefono: 049 827 0000
        |E-mail: mara.fink (chiocciola) uni.example|Ultimo aggiornamento: 3 marzo 2021""",
    "nl": """Dr.|Welkom op mijn pagina
        |Ik ben universitair docent aan de Universiteit Nieuwstad, waar ik sinds 2019 werk.
        |Onderzoeksinteresses|Contactgegevens|Iepenlaan 12|3584 CC Nieuwstad|Telefoon: 030 253 0000
        |E-mail: voornaam.achternaam@uni.example|Laatst bijgewerkt: 3 maart 2021""",
}


@pytest.mark.parametrize(
    ("code", "position", "organisation", "phone"),
    [
        ("fr", "maîtresse de conférences", "Université de Villeneuve", "+33472000000"),
        ("es", "profesora titular", "Universidad de Villanueva", "+34913940000"),
        ("pt", "professora adjunta", "Universidade de Vila Nova", "+551130910000"),
        ("it", "professoressa associata", "Università di Borgonovo", "+390498270000"),
        ("nl", "universitair docent", "Universiteit Nieuwstad", "+31302530000"),
    ],
)
def test_a_homepage_gives_its_owner_and_contact_details(convert, code, position, organisation, phone):
    parts = [part.strip() for part in TEXTS[code].split("|")]
    page = convert(PAGE.format(*parts))
    assert (page.root.tag, page.find("/*/@xml:lang"), page.messages) == ("academicHomepage", [code], ())
    assert page.texts("identification//name") == ["Mara Fink"]
    assert page.texts("position") == [position]
    assert organisation in page.texts("affiliation")[0]
    assert (page.values("email"), page.values("phone")) == (["mara.fink@uni.example"], [phone])
    assert page.texts("street") == [parts[5]]
    assert all(map(page.find, ("greeting", "researchInterests", "lastUpdated"))), page


def test_a_page_in_a_language_without_a_folder_says_so(convert):
    page = convert("<html lang=pl><p>" + "Liczymy ćmy w sadzie każdej nocy od maja do września. " * 5)
    assert (page.status, page.find("/*/@xml:lang")) == ("valid", ["pl"])
    assert ["'pl', has no word lists" in message for message in page.messages] == [True]
