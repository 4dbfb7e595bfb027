/* One table as a designer sees it: which rows and columns are shown and in what order, the cursor
 * and the selection. A view needs no display and never changes the document.
 *
 * A "line" is a shown row and a "field" is a shown column, each counted from 0. One more line, the
 * blank one, follows the last row; the cursor may rest there to start a new row, unless the table
 * always has one.
 *
 * A view follows its document by itself as of the last finished edit, so read the selection before
 * beginning an edit, and move the cursor after committing it. */
#pragma once

#include "model/cell.h"
#include "model/edit.h"
#include "sheet/extra-columns.h"

/* Signals, both without arguments:
 *   "changed"  the lines, the fields or their looks changed, or what the extra columns hold
 *   "moved"    the cursor or the selection changed */
#define MS_TYPE_VIEW (ms_view_get_type())
G_DECLARE_FINAL_TYPE(MsView, ms_view, MS, VIEW, GObject)

/* Keeps the table's document alive. Columns that hold data come first, and those that the
 * game's timing has no use for are hidden. Effects have an extra column that puts each in words. */
MsView *ms_view_new(MsTable *table);
MsTable *ms_view_table(MsView *self);

#define MS_NOT_SHOWN G_MAXUINT

/* Lines */

guint ms_view_n_lines(MsView *self);         /* without the blank one */
const MsRow *ms_view_rows(MsView *self);     /* of each line; valid until the next change */
MsRow ms_view_row(MsView *self, guint line); /* MS_NO_ROW past the last row */
guint ms_view_line(MsView *self, MsRow row); /* MS_NO_ROW is on the blank line */

/* Confines the view to the rows of one owner, or to none for MS_NO_ROW: those that it lists in its
 * cell of `list`, in the cell's order. Without a list they are the rows that name it, and that
 * column is left out. A new owner ends any sort and filter. */
void ms_view_confine(MsView *self, MsColumn *list, MsRow owner);
MsRow ms_view_owner(MsView *self);  /* MS_NO_ROW also when the view is not confined */
MsPlace ms_view_list(MsView *self); /* that cell; its table and column are NULL without one */

/* The table that the owner is a row of; NULL when the view is not confined. */
MsTable *ms_view_owner_table(MsView *self);

/* Whether the designer wants a family tree, and whether the lines are one now: a sort or a filter
 * makes the list flat for as long as it lasts. */
void ms_view_set_tree(MsView *self, bool tree);
bool ms_view_wants_tree(MsView *self);
bool ms_view_is_tree(MsView *self);

void ms_view_set_folded(MsView *self, MsRow row, bool folded);
void ms_view_fold_all(MsView *self, bool folded);
bool ms_view_is_folded(MsView *self, MsRow row);

/* Fields */

/* A column of the document or an extra one, shown or hidden. Extra ones always come last. It lives
 * as long as its view. Change it through the functions below. */
typedef struct {
  MsColumn *column; /* NULL for an extra column */
  guint extra;      /* which one, if so */
  int width;        /* in pixels; 0 until the designer chooses one */
  bool hidden, heat;
} MsField;

guint ms_view_n_fields(MsView *self);
const MsField *ms_view_field(MsView *self, guint index); /* NULL past the last */
guint ms_view_field_index(MsView *self, const MsField *field);
const MsField *ms_view_find_field(MsView *self, const MsColumn *column);

/* The hidden ones too, in order. */
const MsField *const *ms_view_all_fields(MsView *self, guint *n_fields);
GPtrArray *ms_view_dup_all_fields(MsView *self);

const char *ms_view_field_title(MsView *self, const MsField *field);
bool ms_view_field_is_numeric(MsView *self, const MsField *field);
MsValue ms_view_value(MsView *self, const MsField *field, MsRow row);

/* Whether the game's timing has no use for the field, which then starts hidden. */
bool ms_view_timing_hides(MsView *self, const MsField *field);

/* The first field tells the rows apart, so it can be neither hidden nor moved. */
void ms_view_set_hidden(MsView *self, const MsField *field, bool hidden);
void ms_view_move_field(MsView *self, const MsField *field, guint index);
void ms_view_set_width(MsView *self, const MsField *field, int width);
void ms_view_set_heat(MsView *self, const MsField *field, bool heat);

/* How a number ranks among a field's, from -1 for the least to 1 for the greatest. Going by rank
 * keeps one boss with a million hp from making every other row look alike. */
double ms_view_heat(MsView *self, const MsField *field, double number);

/* Back to the fields of a new view, with their order and widths. */
void ms_view_reset_fields(MsView *self);

/* What the designer chose about fields and the tree, in a group named after the table. */
void ms_view_save_layout(MsView *self, GKeyFile *file);
void ms_view_load_layout(MsView *self, GKeyFile *file);

/* Sort and filter. Both are applied when asked for: later edits neither move a row nor hide it
 * from under the cursor, and new rows are shown. ms_view_reapply() brings them up to date. */

/* NULL ends the sort. Ties keep their present order, and empty cells come last. */
void ms_view_sort(MsView *self, const MsField *field, bool descending);
const MsField *ms_view_sort_field(MsView *self, bool *descending);

/* Keeps the rows for which a formula holds ("level > 20 and hp < 500", or anything after "="), or
 * else those that contain every word of the text. NULL or "" ends the filter. A faulty formula
 * changes nothing. */
bool ms_view_set_filter(MsView *self, const char *text, GError **error);
const char *ms_view_filter(MsView *self); /* "" when there is none */

/* A second filter, by the values that are ticked in any of the fields. A list counts as each of its
 * items, and an empty cell as "". */
typedef struct {
  char *text;
  guint n_rows;
  bool ticked;
} MsTickValue;

/* In the order of a sort, from the rows that the ticks of other fields leave. */
GArray *ms_view_dup_tick_values(MsView *self, const MsField *field);
void ms_view_set_ticks(MsView *self, const MsField *field, const GArray *values);
void ms_view_clear_ticks(MsView *self);
bool ms_view_has_ticks(MsView *self, const MsField *field); /* NULL for any field */

/* By either. */
bool ms_view_is_filtered(MsView *self);

/* Whether values have changed since the sort or the filter was applied. */
bool ms_view_is_stale(MsView *self);
bool ms_view_reapply(MsView *self, GError **error);

/* Unfolds, unhides and lets through the filter whatever it takes to show a row and a column.
 * Either may be MS_NO_ROW or NULL. */
void ms_view_uncover(MsView *self, MsRow row, const MsColumn *column);

/* Cursor and selection. They hold ids, so they stay on their cells when rows move. The selection is
 * a range of rows and fields, and any earlier ones that Ctrl kept. It always contains the cursor.
 * A row or a field counts as selected if one of its cells is. */

typedef struct {
  guint line, field;
} MsSpot;

MsSpot ms_view_cursor(MsView *self);
MsRow ms_view_cursor_row(MsView *self); /* MS_NO_ROW on the blank line */
const MsField *ms_view_cursor_field(MsView *self);
MsColumn *ms_view_cursor_column(MsView *self); /* NULL on an extra column */

/* The end of the selection that Shift moves. */
MsSpot ms_view_corner(MsView *self);

/* Each clamps its spots to the sheet. */
void ms_view_move_to(MsView *self, MsSpot spot);      /* selects that cell alone */
void ms_view_extend_to(MsView *self, MsSpot corner);  /* as Shift does */
void ms_view_stretch_to(MsView *self, MsSpot corner); /* whole rows and columns stay whole */
void ms_view_add(MsView *self, MsSpot spot);          /* as Ctrl does */
void ms_view_remove(MsView *self, MsSpot spot); /* a selected cell, unless it is the only one */
void ms_view_select(MsView *self, MsSpot cursor, MsSpot corner); /* a rectangle */
void ms_view_move_within(MsView *self, MsSpot spot);             /* keeps the selection */
void ms_view_select_whole_rows(MsView *self);    /* widens the last range to every field */
void ms_view_select_whole_columns(MsView *self); /* lengthens it to every row */

/* Uncovers and selects these cells, with the cursor on the first. Without rows or without columns,
 * that side of the selection stays as it is. */
void ms_view_select_cells(MsView *self, const MsRow *rows, guint n_rows, MsColumn *const *columns,
                          guint n_columns);

bool ms_view_cell_is_selected(MsView *self, const MsField *field, MsRow row);
bool ms_view_spot_is_selected(MsView *self, MsSpot spot);
bool ms_view_row_is_selected(MsView *self, MsRow row);
bool ms_view_field_is_selected(MsView *self, const MsField *field);
guint ms_view_n_selected_rows(MsView *self);
guint ms_view_n_selected_fields(MsView *self);

/* Whether some cell of the selected rows and fields is not selected. Only then does the second
 * return the blocks that are (see blocks.h), and otherwise NULL. */
bool ms_view_selection_is_ragged(MsView *self);
GPtrArray *ms_view_dup_selected_blocks(MsView *self);

/* As shown. There are no rows when only the blank line is selected. */
GArray *ms_view_dup_selected_rows(MsView *self);       /* MsRow */
GPtrArray *ms_view_dup_selected_fields(MsView *self);  /* const MsField */
GPtrArray *ms_view_dup_selected_columns(MsView *self); /* MsColumn: without the extra ones */

/* The cursor and the selection, to come back to. */
typedef struct MsMark MsMark;

MsMark *ms_view_mark(MsView *self);
void ms_view_return_to(MsView *self, const MsMark *mark);
void ms_mark_free(MsMark *mark);

/* Extra columns */

/* Borrows `extras` until it is replaced or NULL is set. */
void ms_view_set_extras(MsView *self, MsExtras *extras);
MsExtras *ms_view_extras(MsView *self);

/* The provider calls this when its figures change, as often as it likes. */
void ms_view_extras_changed(MsView *self);

/* Whoever draws the view says which lines are on screen, and the provider is told when those rows
 * change. */
void ms_view_set_lines_on_screen(MsView *self, guint first, guint count);
