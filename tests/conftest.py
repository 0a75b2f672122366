def pytest_unconfigure(config):
    """Ends the run with one plain line of totals."""
    stats = config.pluginmanager.get_plugin("terminalreporter").stats
    passed, failed, errors = (len(stats.get(outcome, ())) for outcome in ("passed", "failed", "error"))
    print(f"{passed} passed, {failed + errors} failed")
