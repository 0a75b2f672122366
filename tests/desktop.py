"""A private desktop, and the real window on it, driven as a user would: by pointer and keys."""
import os
import re
import subprocess
import time
from pathlib import Path

import gi
from PIL import ImageGrab

gi.require_version("Gio", "2.0")
from gi.repository import Gio, GLib  # noqa: E402

XVFB = ("Xvfb", "-screen", "0", "1366x768x24", "-r")  # no key repeats, which a busy machine would set off
WINDOW_PATH = "/org/pegbar/Pegbar/window/1"
ROOT_PATH = "/org/a11y/atspi/accessible/root"

FOCUSED = 1 << 12
LABELLED_BY = 2

# For a window whose settings outlive it, in its home folder.
REMEMBERS = {"GSETTINGS_BACKEND": "keyfile"}

# The timeline's geometry, from app/timeline.
NAMES_WIDTH, RULER_HEIGHT, ROW_HEIGHT, PARAM_ROW_HEIGHT, FRAME_WIDTH = 220, 38, 28, 22, 22


def wait_for(condition, what, seconds=90):
    """Gives condition's first true result. The limit only ends a test that has failed; nothing is timed."""
    deadline = time.monotonic() + seconds
    while True:
        result = condition()
        if result:
            return result
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)


class Bus:
    def __init__(self, address):
        flags = Gio.DBusConnectionFlags
        self.connection = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)

    def call(self, name, path, method, signature=None, *arguments):
        interface, member = method.rsplit(".", 1)
        parameters = GLib.Variant(signature, arguments) if signature else None
        reply = self.connection.call_sync(name, path, interface, member, parameters, None, 0, 30000).unpack()
        return reply[0] if reply else None

    def names_of(self, pid):
        daemon = ("org.freedesktop.DBus", "/")
        for name in self.call(*daemon, "org.freedesktop.DBus.ListNames"):
            try:
                if self.call(*daemon, "org.freedesktop.DBus.GetConnectionUnixProcessID", "(s)", name) == pid:
                    yield name
            except GLib.Error:  # it left meanwhile
                pass


class Desktop:
    """An X server, a window manager and a session bus that starts nothing but the accessibility bus."""

    def __init__(self, folder, server=XVFB):
        self.folder, self.processes = Path(folder), []
        (self.folder / "run").mkdir(mode=0o700)
        self.env = {name: value for name, value in os.environ.items()
                    if not name.startswith(("XDG_", "GTK_", "GDK_", "LC_", "LANG", "WAYLAND", "DBUS", "AT_SPI",
                                            "PULSE"))}
        self.env.update(HOME=str(folder), XDG_RUNTIME_DIR=str(self.folder / "run"), LANG="C.UTF-8", GDK_BACKEND="x11",
                        GSK_RENDERER="cairo", GSETTINGS_BACKEND="memory", GIO_USE_VFS="local", ADW_DISABLE_PORTAL="1")
        self.env["DBUS_SYSTEM_BUS_ADDRESS"] = f"unix:path={self.folder}/no-system-bus"
        self.env["PULSE_SERVER"] = f"unix:{self.folder}/no-sound-server"
        display = self.start_server([*server, "-displayfd", "1", "-nolisten", "tcp", "-noreset"])
        self.env["DISPLAY"] = f":{display}"
        address = self.start_server(["dbus-daemon", "--session", "--nofork", "--print-address"])
        self.env["DBUS_SESSION_BUS_ADDRESS"] = address
        self.session = Bus(address)
        self.accessibility = Bus(self.session.call("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress"))
        self.start_server(["openbox", "--startup", "echo ready"])

    def start_server(self, command):
        """Gives the first line it prints, which says that it is ready."""
        process = subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.processes.append(process)
        return process.stdout.readline().strip()

    def close(self):
        for process in reversed(self.processes):
            process.terminate()
            process.wait()
            process.stdout.close()

    def xdotool(self, *arguments):
        done = subprocess.run(["xdotool", *map(str, arguments)], env=self.env, capture_output=True, text=True)
        return done.stdout.strip()

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.env["DISPLAY"])


class Window:
    """A running Pegbar."""

    def __init__(self, desktop, program, home, *arguments, settled="Pegbar", **env):
        self.desktop, self.log, self.killed = desktop, Path(home) / "pegbar.log", False
        with self.log.open("a") as log:
            self.process = subprocess.Popen([program, *map(str, arguments)], stderr=log, cwd=home,
                                            env={**desktop.env, "HOME": str(home), **env})
        # In this order, since GLib logs a critical for a call that comes while it is still connecting to the session.
        self.accessible = wait_for(self.find_accessible, "AT-SPI")
        self.name = wait_for(self.find_name, "the window's actions")
        wait_for(self.is_registered, "the accessibility registry")  # GTK cannot list its windows before that
        self.wait_for_title(settled)

    def is_registered(self):
        programs = self.desktop.accessibility.call("org.a11y.atspi.Registry", ROOT_PATH,
                                                   "org.a11y.atspi.Accessible.GetChildren")
        return any(name == self.accessible for name, _ in programs)

    def find_accessible(self):
        assert self.process.poll() is None, self.log.read_text()
        return next(self.desktop.accessibility.names_of(self.process.pid), None)

    def find_name(self):
        assert self.process.poll() is None, self.log.read_text()
        for name in self.desktop.session.names_of(self.process.pid):
            try:
                if "play" in self.desktop.session.call(name, WINDOW_PATH, "org.gtk.Actions.List"):
                    return name
            except GLib.Error:
                pass

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.killed = True

    def close(self):
        """Ends the program if the test has not, and gives the complaints that it logged."""
        crashed = self.process.poll() not in (None, 0) and not self.killed
        self.process.terminate()
        self.process.wait()
        lines = self.log.read_text().splitlines()
        return lines + ["crashed"] if crashed else [line for line in lines if "CRITICAL" in line or "ERROR" in line]

    def state(self, action):
        return self.desktop.session.call(self.name, WINDOW_PATH, "org.gtk.Actions.Describe", "(s)", action)[2][0]

    def is_enabled(self, action):
        return self.desktop.session.call(self.name, WINDOW_PATH, "org.gtk.Actions.Describe", "(s)", action)[0]

    def activate(self, action, parameter=None):
        """As a script would; parameter is a GVariant's text."""
        parameters = [GLib.Variant.parse(None, parameter)] if parameter else []
        self.desktop.session.call(self.name, WINDOW_PATH, "org.gtk.Actions.Activate", "(sava{sv})",
                                  action, parameters, {})

    def wait_for_state(self, action, value):
        wait_for(lambda: self.state(action) == value, f"{action} to be {value}")

    def title(self):
        """Of whichever window has the keyboard."""
        return self.desktop.xdotool("getactivewindow", "getwindowname")

    def wait_for_title(self, text):
        wait_for(lambda: text in self.title(), f"a window titled {text}")

    def ask(self, path, method, *arguments):
        return self.desktop.accessibility.call(self.accessible, path, f"org.{method}", *arguments)

    def widgets(self, path=ROOT_PATH, top=None):
        """Gives (name, path, the path of its window) for everything on screen."""
        try:
            for _, child in self.ask(path, "a11y.atspi.Accessible.GetChildren"):
                name = self.ask(child, "freedesktop.DBus.Properties.Get", "(ss)", "org.a11y.atspi.Accessible", "Name")
                yield name, child, top or child
                yield from self.widgets(child, top or child)
        except GLib.Error:  # it went away meanwhile
            return

    def states(self, path):
        """Its first 32 states, as bits; none if it has gone."""
        try:
            return self.ask(path, "a11y.atspi.Accessible.GetState")[0]
        except GLib.Error:
            return 0

    def description(self, path):
        return self.ask(path, "freedesktop.DBus.Properties.Get", "(ss)", "org.a11y.atspi.Accessible", "Description")

    def shows(self, text):
        return any(text in name for name, _, _ in self.widgets())

    def locate(self, name, index):
        found = [(path, top) for each, path, top in self.widgets() if each == name]
        try:
            path, top = found[index]
            x, y, width, height = self.ask(path, "a11y.atspi.Component.GetExtents", "(u)", 1)
            content = self.ask(top, "a11y.atspi.Accessible.GetChildren")[0][1]
            left, upper, content_width, _ = self.ask(content, "a11y.atspi.Component.GetExtents", "(u)", 1)
            title = self.ask(top, "freedesktop.DBus.Properties.Get", "(ss)", "org.a11y.atspi.Accessible", "Name")
        except (IndexError, GLib.Error):
            return None
        # AT-SPI knows only places within a window's content, which has an even border around it.
        window = subprocess.run(["xwininfo", "-name", title], env=self.desktop.env, capture_output=True, text=True)
        place = [int(number) for number in re.findall(r"(?:Absolute upper-left .|Width): *(-?\d+)", window.stdout)]
        if not place or width <= 0:
            return None
        border = (place[2] - content_width) // 2
        return place[0] + border + x - left, place[1] + border + y - upper, width, height

    def find(self, name, index=0):
        """The place on screen of the widget with that accessible name, once it has stopped moving."""
        def settled():
            place = self.locate(name, index)
            return place if place == self.locate(name, index) else None
        return wait_for(settled, f"a widget named {name}")

    def keys(self, *keys):
        self.desktop.xdotool("key", "--delay", 40, *keys)

    def type(self, text):
        self.desktop.xdotool("type", "--delay", 8, "--", text.rstrip("\n"))
        if text.endswith("\n"):
            self.keys("Return")

    def click_at(self, x, y, button=1, holding=None):
        self.drag([(x, y)], button, holding)

    def click(self, name, index=0, button=1):
        x, y, width, height = self.find(name, index)
        self.click_at(x + width // 2, y + height // 2, button)

    def choose(self, *items):
        """Goes down the open menu by keyboard to each item in turn, since AT-SPI cannot say where a menu is."""
        for item in items:
            paths = wait_for(lambda: self.menu_items(item), f"the menu item {item}")
            wait_for(lambda: self.rests_on(paths) or self.keys("Down"), f"the menu to reach {item}")
            self.keys("Return")
        wait_for(lambda: not self.rests_on(paths), "the menu to close")

    def menu_items(self, item):
        try:
            return [path for name, path, _ in self.widgets()
                    if name in (item, "") and "menu item" in self.ask(path, "a11y.atspi.Accessible.GetRoleName")
                    and (name or self.label_of(path)) == item]
        except GLib.Error:  # it went away meanwhile
            return []

    def label_of(self, path):
        """GTK 4.22 gives a menu item no name, only this."""
        labels = dict(self.ask(path, "a11y.atspi.Accessible.GetRelationSet")).get(LABELLED_BY)
        return labels and self.ask(labels[0][1], "a11y.atspi.Text.GetText", "(ii)", 0, -1)

    def rests_on(self, paths):
        """Whether one has the focus. It asks several times, so that any key on its way has arrived by the last."""
        return any([self.states(path) for _ in range(4)][-1] & FOCUSED for path in paths)

    def drag(self, points, button=1, holding=None, pause=0.004):
        script = ["mousemove", *map(round, points[0]), "sleep", 0.03]
        script += ["keydown", holding, "sleep", 0.03] if holding else []
        script += ["mousedown", button]
        for point in points[1:]:
            script += ["mousemove", *map(round, point)] + (["sleep", pause] if pause else [])
        script += ["sleep", 0.03, "mouseup", button, "sleep", 0.03] + (["keyup", holding] if holding else [])
        self.desktop.xdotool(*script)

    def set_field(self, name, value):
        self.click(name)
        self.type(f"{value}\n")

    def focused_field(self):
        return next((path for _, path, _ in self.widgets() if self.states(path) & FOCUSED
                     and "org.a11y.atspi.EditableText" in self.ask(path, "a11y.atspi.Accessible.GetInterfaces")), None)

    def choose_file(self, dialog, path):
        self.wait_for_title(dialog)
        self.keys("ctrl+l", "ctrl+a")
        # All at once, since GTK 4.22's completion garbles a path that is typed this fast.
        self.ask(wait_for(self.focused_field, "the location field"), "a11y.atspi.EditableText.SetTextContents", "(s)",
                 str(path))
        wait_for(lambda: self.keys("Return") or time.sleep(0.5) or self.title() != dialog, "the file chooser to close")

    def export(self, path):
        self.keys("ctrl+e")
        self.wait_for_title("Export")
        self.keys("ctrl+a")
        self.type(f"{path}\n")
        self.wait_for_title("Pegbar")

    def actual_size(self, width, height):
        """Shows a document of that size at 100%, and gives a function from its pixels to the screen's."""
        x, y, view_width, view_height = self.find("Canvas")
        self.desktop.xdotool("mousemove", 600, 5, "sleep", 0.05)
        self.keys("ctrl+0", "ctrl+1")
        left, top = x + (view_width - width + 1) // 2, y + (view_height - height + 1) // 2
        return lambda px, py: (left + px, top + py)

    def timeline(self):
        """Gives a function from a row (-1 is the ruler) and a frame to the middle of that cell on the screen."""
        x, y, _, _ = self.find("Exposure sheet")
        return lambda row, frame: (x + NAMES_WIDTH + (frame + 0.5) * FRAME_WIDTH,
                                   y + RULER_HEIGHT + (row + 0.5) * ROW_HEIGHT)
