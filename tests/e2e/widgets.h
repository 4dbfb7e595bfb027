/* Reading what real widgets show. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Whether a label on screen, in or under `widget`, holds `text`. */
bool ms_test_shows(GtkWidget *widget, const char *text);

/* Runs the main loop until it does, and `widget` is not marked as stale. */
void ms_test_wait_to_see(GtkWidget *widget, const char *text);

/* The window that was made last. */
GtkWidget *ms_test_newest_window(void);
