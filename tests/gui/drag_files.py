"""Stands in for a file manager: a small window from which the files named as arguments can be dragged."""
import sys

import gi

gi.require_version("Gtk", "4.0")
gi.require_version("Gdk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

uris = "".join(f"{Gio.File.new_for_path(path).get_uri()}\r\n" for path in sys.argv[1:])
source = Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode())))
loop = GLib.MainLoop()
label = Gtk.Label(label="Files")
window = Gtk.Window(title="Files", child=label, default_width=120, default_height=120)
source.connect("drag-end", lambda *_: loop.quit())
label.add_controller(source)
window.present()
loop.run()
