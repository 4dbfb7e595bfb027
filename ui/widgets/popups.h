/* Remedies for GTK's tooltips and popovers, in every window. */
#pragma once

#include <gtk/gtk.h>

/* Call once, after GTK has started. */
void ms_popups_install(void);

/* For a tooltip that is set again and again. GTK 4.8's own call hides the tooltip of any other
 * widget, even if the text is the same. */
void ms_widget_set_tooltip(GtkWidget *widget, const char *text);
