"""Prints what a screen reader would say: the name of whatever has the focus, as it changes."""

import pyatspi


def heard(event):
    if event.source.getState().contains(pyatspi.STATE_FOCUSED):
        print(event.source.name, flush=True)


pyatspi.Registry.registerEventListener(heard, "object:property-change:accessible-name",
                                       "object:state-changed:focused")
print("listening", flush=True)
pyatspi.Registry.start()
