/* What the parts of one window share: the document, where the designer is in it, and a way to tell
 * them something. The parts talk through this and never to each other. A workspace keeps one
 * document for life. */
#pragma once

#include "model/problem.h"
#include "sheet/range.h"
#include "snapshot/build.h"

#include <gio/gio.h>

/* Signals:
 *   "moved" ()            the table, cursor or selection changed
 *   "reveal" (gboolean)   the sheet should show the cursor, and take the focus if TRUE
 *   "opponent-changed" () see ms_workspace_opponent()
 *   "message" (text)      plain text for a toast
 *   "finish-typing" ()    whoever holds typed text should commit it now
 *   "start-typing" ()     the sheet should open the cursor's cell for typing, its text selected */
#define MS_TYPE_WORKSPACE (ms_workspace_get_type())
G_DECLARE_FINAL_TYPE(MsWorkspace, ms_workspace, MS, WORKSPACE, GObject)

/* Starts on the first name in breeds. */
MsWorkspace *ms_workspace_new(MsDocument *document);

/* For a second sheet in the same window, with its own view of one table. Messages, undo and going
 * to rows that it does not show are passed on to `parent`. */
MsWorkspace *ms_workspace_new_nested(MsWorkspace *parent, MsTable *table);

MsDocument *ms_workspace_document(MsWorkspace *self);

/* Says which project this is, after opening and after Save As, so that the layout of its columns is
 * remembered in the user's state folder. */
void ms_workspace_set_project(MsWorkspace *self, GFile *project);
const char *ms_workspace_project_path(MsWorkspace *self); /* NULL while untitled */

/* The view of the table shown, and of any table. Each lives as long as the workspace. */
MsView *ms_workspace_view(MsWorkspace *self);
MsView *ms_workspace_table_view(MsWorkspace *self, MsTable *table);

/* How far a view is scrolled, in pixels. The sheet keeps it up to date, and Back restores it. */
typedef struct {
  double x, y;
} MsScroll;

MsScroll *ms_workspace_scroll(MsWorkspace *self, MsView *view);

/* The table shown and the cursor's cell. The row is MS_NO_ROW when the cursor is on no row, and the
 * column is NULL when it is on a column that the document does not hold. */
MsPlace ms_workspace_cursor(MsWorkspace *self);

/* The same in the sheet that last had the keyboard, which may be a nested one. Each sheet calls the
 * second as it gets the keyboard. */
MsPlace ms_workspace_active_cursor(MsWorkspace *self);
void ms_workspace_make_active(MsWorkspace *self);

/* The MsRow of each selected row of that table, as shown. */
GArray *ms_workspace_dup_selected_rows(MsWorkspace *self);

/* The player and level that the designer has chosen for every fight in the window, as a match-up
 * without rows. A player that is deleted or made abstract gives way to each row's own. */
const MsMatchup *ms_workspace_opponent(MsWorkspace *self);
void ms_workspace_choose_player(MsWorkspace *self, MsRow player); /* or MS_NO_ROW */
void ms_workspace_set_match_level(MsWorkspace *self, bool match_level);

/* Shows a table where the designer left it. */
void ms_workspace_show_table(MsWorkspace *self, MsTable *table);

/* Moves the cursor to a place, uncovering it if it is filtered, folded or hidden. A NULL column or
 * MS_NO_ROW keeps that coordinate. Back returns to exactly where the designer was. */
void ms_workspace_go_to(MsWorkspace *self, MsPlace place);
bool ms_workspace_can_go_back(MsWorkspace *self);
void ms_workspace_go_back(MsWorkspace *self);

/* Scrolls to the cursor and focuses it; the second also opens its cell for typing. */
void ms_workspace_reveal(MsWorkspace *self);
void ms_workspace_start_typing(MsWorkspace *self);

/* Brings a cell into view if a nested sheet has it among the rows of the cursor's row, and says
 * whether one does. The focus and this sheet's cursor stay. */
bool ms_workspace_show_in_nested(MsWorkspace *self, MsColumn *column, MsRow row);

/* Commits and frees the edit. If it is refused, tells the designer why and returns false. */
bool ms_workspace_commit(MsWorkspace *self, MsEdit *edit);

/* The same, and then selects `range` of the table shown and reveals it. */
bool ms_workspace_commit_and_select(MsWorkspace *self, MsEdit *edit, const MsRange *range);

/* Makes one undo step of a fix. False if the problem has no such fix. */
bool ms_workspace_apply_fix(MsWorkspace *self, MsProblem problem, guint fix);

/* Adds a column that later commits give the type of its values, until the second is called for it.
 * NULL if that is refused, and the designer has been told why. */
MsColumn *ms_workspace_add_untyped_column(MsWorkspace *self, MsTable *table, const char *name);
void ms_workspace_keep_column_type(MsWorkspace *self, const MsColumn *column);

/* Commits any text still being typed. Call it before saving, exporting or closing. */
void ms_workspace_finish_typing(MsWorkspace *self);

/* Undo or redo one step, and show the place that it changed. */
void ms_workspace_undo(MsWorkspace *self);
void ms_workspace_redo(MsWorkspace *self);

void ms_workspace_tell(MsWorkspace *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
