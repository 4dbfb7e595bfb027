/* Puts a clip into the sheet. */
#include "model/rename.h"
#include "sheet/clipboard-cells-private.h"
#include "sheet/entering.h"
#include "sheet/rows.h"
#include "sheet/slot-weight.h"

#include <glib/gi18n.h>

static void refuse_gaps(MsEdit *edit) {
  ms_edit_refuse(edit, MS_ERROR_INVALID,
                 _("The copied cells do not fit the selected ones. Select one cell to paste from"));
}

/* NULL stands for an extra column, which takes nothing. */
static GPtrArray *dup_target_columns(MsEdit *edit, MsView *view, guint width) {
  g_autoptr(GPtrArray) selected = ms_view_dup_selected_fields(view);
  GPtrArray *columns = g_ptr_array_new();
  if (selected->len % width == 0) {
    for (guint i = 0; i < selected->len; i++)
      g_ptr_array_add(columns, ((const MsField *)selected->pdata[i])->column);
    return columns;
  }
  guint first = ms_view_field_index(view, selected->pdata[0]);
  if (ms_view_field_index(view, selected->pdata[selected->len - 1]) - first >= selected->len)
    refuse_gaps(edit);
  for (guint i = first; i < MIN(first + width, ms_view_n_fields(view)); i++)
    g_ptr_array_add(columns, ms_view_field(view, i)->column);
  if (columns->len < width)
    ms_edit_refuse(edit, MS_ERROR_INVALID,
                   _("The clipboard is %u columns wide, but there is room for only %u from here"),
                   width, columns->len);
  return columns;
}

static GPtrArray *dup_headed_columns(MsEdit *edit, MsTable *table, const MsClipHeader *header,
                                     bool adds) {
  GPtrArray *columns = g_ptr_array_copy(header->columns, NULL, NULL);
  for (guint c = 0; adds && c < columns->len && !ms_edit_error(edit); c++)
    if (header->new_names->pdata[c])
      columns->pdata[c] = ms_edit_add_column(
          edit, table, &(MsColumnSpec){.name = header->new_names->pdata[c], .type = MS_TYPE_TEXT});
  return columns;
}

/* Adds rows to the table when the sheet ends first. */
static void add_target_rows(MsEdit *edit, MsView *view, guint height, bool repeats, GArray *rows) {
  g_autoptr(GArray) selected = ms_view_dup_selected_rows(view);
  if (selected->len == 0 || selected->len == height || (repeats && selected->len % height == 0)) {
    g_array_append_vals(rows, selected->data, selected->len);
  } else {
    guint first = ms_view_line(view, g_array_index(selected, MsRow, 0));
    guint last = ms_view_line(view, g_array_index(selected, MsRow, selected->len - 1));
    if (last - first >= selected->len)
      refuse_gaps(edit);
    g_array_append_vals(rows, ms_view_rows(view) + first,
                        MIN(height, ms_view_n_lines(view) - first));
  }
  guint missing = height - MIN(height, rows->len);
  MsRow row = ms_edit_append_lines(edit, view, missing);
  for (MsRow end = row + missing; row != MS_NO_ROW && row < end; row++)
    g_array_append_val(rows, row);
}

/* Under the row that lists them, rows that are pasted whole are copies, and take names of their
 * own. */
static void paste_free_names(MsEdit *edit, const MsRange *range, const char *const *names) {
  for (guint i = 0; i < range->rows->len && !ms_edit_error(edit); i++) {
    MsRow row = ms_range_row(range, i);
    if (!names[i] || ms_table_find_row(range->table, names[i]) == row)
      continue;
    g_autofree char *name = ms_table_dup_free_name(range->table, names[i]);
    ms_edit_rename_row(edit, range->table, row, name);
  }
}

static void paste_column(MsEdit *edit, MsView *view, const MsRange *range, MsColumn *column,
                         const MsClip *clip, guint first_row, guint index, MsRow first_new) {
  MsRole role = ms_column_spec(column)->role;
  /* Another program's blank leaves a new row the parent or the owner that it was given. */
  bool keeps_given = clip->may_have_header && (role == MS_ROLE_PARENT || role == MS_ROLE_OWNER);
  g_autofree const char **texts = g_new(const char *, range->rows->len + 1);
  for (guint i = 0; i < range->rows->len; i++) {
    texts[i] =
        ms_clip_cell(clip, first_row + i % (clip->ends->len - first_row), index % clip->width);
    if (!texts[i] && keeps_given && ms_range_row(range, i) >= first_new)
      texts[i] = ms_cell_text(column, ms_range_row(range, i));
  }
  bool whole_rows = role == MS_ROLE_NAME && range->columns->len > 1;
  if (whole_rows && ms_view_list(view).column)
    paste_free_names(edit, range, texts);
  else if (whole_rows)
    ms_edit_type_names_of_rows(edit, range->table, ms_range_rows(range), texts, range->rows->len);
  else
    ms_edit_enter_column(edit, column, ms_range_rows(range), texts, range->rows->len);
}

static MsRange *paste_into_ragged(MsEdit *edit, MsView *view, const MsClip *clip) {
  MsRange *range = ms_range_new_selected(view);
  if (clip->cells->len == 1)
    ms_edit_type_all(edit, range, ms_clip_cell(clip, 0, 0));
  else
    refuse_gaps(edit);
  return range;
}

MsRange *ms_edit_paste(MsEdit *edit, MsView *view, const MsClip *clip, MsPasteMode mode) {
  if (ms_view_selection_is_ragged(view))
    return paste_into_ragged(edit, view, clip);
  MsRange *range = ms_range_new(ms_view_table(view));
  if (clip->ends->len == 0)
    return range;
  g_autoptr(MsClipHeader) header = ms_clip_dup_header(clip, view);
  bool headed = header && (header->certain || mode != MS_PASTE_CELLS);
  g_autoptr(GPtrArray) columns = headed ? NULL : dup_target_columns(edit, view, clip->width);
  MsRow first_new = ms_table_row_limit(range->table);
  add_target_rows(edit, view, clip->ends->len - headed, !headed, range->rows);
  if (headed)
    columns = dup_headed_columns(edit, range->table, header, mode == MS_PASTE_ALL_COLUMNS);
  if (ms_edit_error(edit))
    return range;
  for (guint c = 0; c < columns->len; c++)
    if (columns->pdata[c])
      g_ptr_array_add(range->columns, columns->pdata[c]);
  if (range->columns->len == 0)
    ms_edit_refuse(edit, MS_ERROR_INVALID,
                   _("Results come from fights, and cannot be pasted over"));

  /* Names go first: renaming rewrites references, and must not rewrite the pasted ones. */
  MsColumn *names = ms_table_role_column(range->table, MS_ROLE_NAME);
  guint name_index = 0;
  if (names && g_ptr_array_find(columns, names, &name_index))
    paste_column(edit, view, range, names, clip, headed, name_index, first_new);
  for (guint c = 0; c < columns->len; c++) {
    MsColumn *column = columns->pdata[c];
    if (column && column != names)
      paste_column(edit, view, range, column, clip, headed, c, first_new);
    if (column && headed && header->new_names->pdata[c])
      ms_edit_settle_column_type(edit, column);
  }
  MsRow last = range->rows->len > 0 ? ms_range_row(range, range->rows->len - 1) : 0;
  if (ms_view_owner(view) != MS_NO_ROW && range->rows->len > 0 && last >= first_new)
    ms_edit_weigh_new_slot(edit, range->table, last);
  return range;
}
