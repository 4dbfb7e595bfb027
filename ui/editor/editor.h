/* Everything under a window's header bar while a project is open: the list of tables, the sheet,
 * the panels under it, the form and the simulation pane. Giving it the focus gives it to the
 * sheet. */
#pragma once

#include "ui/workspace/workspace.h"

#include <gtk/gtk.h>

/* Properties, all of which may be bound to settings or wrapped in a GPropertyAction:
 *   "show-simulation" (gboolean, TRUE)   "simulation-width" (gint, 0)
 *   "show-form" (gboolean, FALSE)        "form-width" (gint, 0)
 *   "show-tables" (gboolean, TRUE)
 *   "show-panels" (gboolean, TRUE)       "panels-height" (gint, 0)
 * A size of 0 follows the size of the window. */
#define MS_TYPE_EDITOR (ms_editor_get_type())
G_DECLARE_FINAL_TYPE(MsEditor, ms_editor, MS, EDITOR, GtkWidget)

GtkWidget *ms_editor_new(MsWorkspace *workspace);

/* For the window to insert as "editor", so that its menus reach them too. The editor binds the
 * shortcuts itself.
 *   go-to            Ctrl+K          next-table, previous-table        Ctrl+Page Down, Page Up
 *   show-tables      F9              next-problem, previous-problem    F8, Shift+F8
 *   show-panels      Ctrl+J          next-pane, previous-pane          F6, Shift+F6
 *   show-simulation                  table (i)                         Alt+1 to Alt+9
 *   fix              Ctrl+.          new-table, rename-table, delete-table, use-as-builtin
 *   fit              Ctrl+Shift+B    show-form                         F5
 *   panel (s)        "problems" Ctrl+Shift+M, "uses" Ctrl+U, "owned" Ctrl+L, "plot" Ctrl+Shift+L,
 *                    "timeline" */
GActionGroup *ms_editor_actions(MsEditor *self);
