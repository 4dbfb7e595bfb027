#include "watch/followed-row.h"

static bool is_shown(MsView *view, MsRow row) {
  return row != MS_NO_ROW && ms_row_exists(ms_view_table(view), row) &&
         ms_view_line(view, row) != MS_NOT_SHOWN;
}

static guint hash_row(const MsTable *table, MsRow row) {
  guint hash = 0;
  for (guint i = 0; row != MS_NO_ROW && i < ms_table_n_columns(table); i++) {
    const char *text = ms_cell_text(ms_table_column(table, i), row);
    hash = hash * 31 + g_str_hash(text ? text : "");
  }
  return hash;
}

static guint64 state_of(MsView *view) {
  return ms_document_state(ms_table_document(ms_view_table(view)));
}

static MsRow attended_row(const MsFollowedRow *last, MsView *view) {
  MsRow row = ms_view_cursor_row(view);
  if (row == MS_NO_ROW && ms_view_n_lines(view) > 0)
    return ms_view_row(view, ms_view_n_lines(view) - 1);
  if (!last->column || ms_column_table(last->column) != ms_view_table(view) ||
      !ms_column_exists(last->column) || ms_view_n_selected_rows(view) > 1)
    return row;
  bool edited = state_of(view) > last->newest_state && is_shown(view, last->row) &&
                g_strcmp0(ms_cell_text(last->column, last->row), last->text) != 0;
  if (edited) {
    guint from = ms_view_line(view, last->row);
    guint to = ms_view_cursor(view).line;
    return to == from + 1 || from == to + 1 ? last->row : row;
  }
  bool still = row == last->row && ms_view_cursor_column(view) == last->column &&
               hash_row(ms_view_table(view), row) == last->row_hash;
  return still && is_shown(view, last->attended) ? last->attended : row;
}

MsRow ms_followed_row_update(MsFollowedRow *attention, MsView *view) {
  MsFollowedRow now = {ms_view_cursor_column(view),
                       ms_view_cursor_row(view),
                       NULL,
                       hash_row(ms_view_table(view), ms_view_cursor_row(view)),
                       attended_row(attention, view),
                       MAX(attention->newest_state, state_of(view))};
  if (now.column && now.row != MS_NO_ROW)
    now.text = ms_cell_text(now.column, now.row);
  *attention = now;
  return now.attended;
}
