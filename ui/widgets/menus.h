/* What the menus and popovers of every part share. */
#pragma once

#include <gtk/gtk.h>

/* Appends an item whose text has no mnemonic, such as a name of the designer's. */
void ms_menu_append_plain(GMenu *menu, const char *text, const char *action, GVariant *target);

/* Whenever the popover closes, the focus goes back to the widget that had it before. */
void ms_popover_return_focus(GtkPopover *popover);

/* GTK opens a menu below or above its place, and cuts it short if neither has room. This moves such
 * a menu up, beside its place. Call it before each gtk_popover_present(). */
void ms_menu_keep_in_window(GtkPopover *menu);
