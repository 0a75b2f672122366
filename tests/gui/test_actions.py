"""Scripts rely on the named actions, so none that has been released may go or change its parameter."""
from desktop import WINDOW_PATH
from programs import DATA


def test_released_actions_are_kept(launch):
    window = launch()
    described = window.desktop.session.call(window.name, WINDOW_PATH, "org.gtk.Actions.DescribeAll")
    present = {f"{name} {parameter}".strip() for name, (_, parameter, _) in described.items()}
    assert present == set((DATA / "actions.txt").read_text().splitlines())
