/* Remedies for GTK's tooltips and popovers, in every window. */
#pragma once

#include <gtk/gtk.h>

/* Call once, after GTK has started. */
void ms_popups_install(void);

/* For a tooltip that changes; NULL or "" for none. GTK 4.8's own call hides the tooltip of any
 * other widget. */
void ms_widget_set_tooltip(GtkWidget *widget, const char *text);

/* The text that either call has set; may be NULL. */
const char *ms_widget_tooltip(GtkWidget *widget);
