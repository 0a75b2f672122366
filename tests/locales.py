"""Locales that the machine need not have installed."""
import subprocess


def make_locale(folder, name, language):
    """Gives the variables that choose it."""
    subprocess.run(["localedef", "-i", name, "-f", "UTF-8", folder / f"{name}.UTF-8"], check=True)
    return {"LOCPATH": str(folder), "LC_ALL": f"{name}.UTF-8", "LANGUAGE": language}
