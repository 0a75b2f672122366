import os

from desktop import wait_for
from locales import make_locale
from programs import cli, sheet


def test_the_window_speaks_french_and_fits(launch, tmp_path):
    french = make_locale(tmp_path, "fr_FR", "fr")
    window = launch(**french)
    wait_for(lambda: window.shows("Fichiers récents"), "the welcome view in French")
    window.keys("Return")
    window.wait_for_title("Sans titre")
    x, y, width, height = window.find("Toile")
    window.drag([(x + width // 2, y + height // 2), (x + width // 2 + 50, y + height // 2)])
    for name in ("Détacher la chronologie", "Détacher les calques", "Feuille d’exposition"):
        left, top, width, height = window.find(name)
        assert left + width <= 1366 and top + height <= 768, name
    window.keys("ctrl+k")
    window.wait_for_title("Rechercher")
    window.type("dupliquer le dessin\n")
    window.wait_for_state("frame", 1)
    window.wait_for_title("Sans titre")
    window.keys("ctrl+s")
    window.choose_file("Enregistrer sous", tmp_path / "été.pegbar")
    window.wait_for_title("été.pegbar")
    assert sheet(tmp_path / "été.pegbar") == {0: "1", 1: "2"}
    assert "calque" in cli("render", tmp_path / "été.pegbar", "-o", tmp_path / "a.gif", "--layer", "?", status=None,
                           env={**os.environ, **french}).stderr
