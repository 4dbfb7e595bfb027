/* The searchable list of every keyboard shortcut. */
#pragma once

#include <gtk/gtk.h>

void ms_shortcuts_present(GtkWindow *parent);
