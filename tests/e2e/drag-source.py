#!/usr/bin/python3
"""A small window from which the given files can be dragged, as from a file manager."""

import pathlib
import sys

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

uris = "".join(pathlib.Path(path).as_uri() + "\r\n" for path in sys.argv[1:])
files = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode()))
label = Gtk.Label(label="Drag me")
label.add_controller(Gtk.DragSource(content=files, actions=Gdk.DragAction.COPY))
Gtk.Window(title="Files", child=label, default_width=200, default_height=200).present()
GLib.MainLoop().run()
