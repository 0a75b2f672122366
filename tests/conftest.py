pytest_plugins = ["installing"]


def pytest_addoption(parser):
    for name, default in ("seed", 1), ("steps", 3000), ("first-step", 0):
        parser.addoption(f"--{name}", type=int, default=default, help="for gui/random_use.py")


def pytest_unconfigure(config):
    """Ends the run with one plain line of totals."""
    stats = config.pluginmanager.get_plugin("terminalreporter").stats
    passed, failed, errors = (len(stats.get(outcome, ())) for outcome in ("passed", "failed", "error"))
    print(f"{passed} passed, {failed + errors} failed")
