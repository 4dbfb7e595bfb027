/* Keeps the keys with the sheet, or wherever they were, after a visit to a popover. */
#pragma once

#include <gtk/gtk.h>

/* Whenever the popover closes, the focus goes back to the widget that had it before. */
void ms_popover_return_focus(GtkPopover *popover);
