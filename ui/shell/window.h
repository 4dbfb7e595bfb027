/* A window, which shows the welcome page until it is given its one project. */
#pragma once

#include <adwaita.h>

#define MS_TYPE_WINDOW (ms_window_get_type())
G_DECLARE_FINAL_TYPE(MsWindow, ms_window, MS, WINDOW, AdwApplicationWindow)

MsWindow *ms_window_new(GtkApplication *application);

/* Opens a project here if there is nothing to lose, else in a new window; or raises the window that
 * has it. Any other file is offered for import. */
void ms_window_open(MsWindow *self, const char *path);

/* Offers any unsaved work that a crash left of the project at `path`, which does not open; or with
 * NULL, of untitled and moved projects. */
void ms_window_offer_orphans(MsWindow *self, const char *path);
