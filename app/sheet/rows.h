/* Inserting, duplicating and moving rows where a view shows them. In a view of listed rows, the
 * list follows. A new encounter spawns all of its slots if every other one does. */
#pragma once

#include "model/cell-colors.h"
#include "sheet/range.h"

/* Adds rows that the view will show after its last line, blank but for their owner and any parent
 * that the whole table shares. Returns the first id, from which the others count up, or MS_NO_ROW
 * when refused. */
MsRow ms_edit_append_lines(MsEdit *edit, MsView *view, guint count);

/* What typing on the blank line does, and the row that it makes. In a view of listed rows, the name
 * of a row that exists lists that one. */
MsRow ms_edit_type_new_line(MsEdit *edit, MsView *view, MsColumn *column, const char *text);

/* Adds as many rows as are selected, above the first or below the last, and returns them. They get
 * that row's owner and, in a tree, its parent, so that they appear where they were asked for. */
MsRange *ms_edit_insert_lines(MsEdit *edit, MsView *view, bool below);

/* What cutting does: blanks the selection and, if it is whole rows, deletes those that are left
 * with nothing. What names them stays as it is, for a paste to bring them back. */
void ms_edit_cut_selection(MsEdit *edit, MsView *view);

/* Copies the rows under new names, with the rows that they own, and returns the copies. */
MsRange *ms_edit_duplicate_rows(MsEdit *edit, const MsRange *range);

/* The same for the selected rows, of which there must be one. */
MsRange *ms_edit_duplicate_lines(MsEdit *edit, MsView *view);

/* Adds `count` rows after the range's, which continue those in every column as
 * ms_edit_fill_onward() does, and returns them. */
MsRange *ms_edit_continue_rows(MsEdit *edit, const MsRange *range, guint count);

/* Moves the selected rows past the row shown above or below them: in a tree, past their sibling.
 * Refused while the view is sorted. */
void ms_edit_shift_selected_rows(MsEdit *edit, MsView *view, bool down);

/* Colours the selected cells. A row that is selected whole is coloured as a row. */
void ms_edit_color_selection(MsEdit *edit, MsView *view, MsCellColor color);
