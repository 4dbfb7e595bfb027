/* The panels under the sheet, and the tabs that choose among them. A table that has a panel of its
 * own, such as the slots of encounters, brings it forward. */
#pragma once

#include "ui/widgets/panel.h"

/* Properties:
 *   "open" (gboolean)   FALSE leaves only the tabs
 *   "share" (gdouble)   how much of the height it would like for what it now shows; read-only */
#define MS_TYPE_DOCK (ms_dock_get_type())
G_DECLARE_FINAL_TYPE(MsDock, ms_dock, MS, DOCK, MsPanel)

GtkWidget *ms_dock_new(MsWorkspace *workspace);

/* Panels are called "problems", "uses", "owned", "timeline", "sources" and "plot". */
GtkWidget *ms_dock_panel(MsDock *self, const char *name);

/* Opens the dock on a panel and returns it; NULL if the table shown has no such panel. */
GtkWidget *ms_dock_show(MsDock *self, const char *name);

/* Whether a panel shows, which an open dock's empty one does not. The second changes that. */
bool ms_dock_is_unfolded(const MsDock *self);
void ms_dock_toggle(MsDock *self);
