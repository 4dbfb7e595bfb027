#include "sheet/range.h"

#include "sheet/entering.h"

static MsRange *range_new(MsTable *table, GArray *rows, GPtrArray *columns) {
  MsRange *range = g_new(MsRange, 1);
  *range = (MsRange){table, rows, columns};
  return range;
}

MsRange *ms_range_new(MsTable *table) {
  return range_new(table, g_array_new(FALSE, FALSE, sizeof(MsRow)), g_ptr_array_new());
}

MsRange *ms_range_new_selected(MsView *view) {
  MsRange *range = range_new(ms_view_table(view), ms_view_dup_selected_rows(view),
                             ms_view_dup_selected_columns(view));
  range->blocks = ms_view_dup_selected_blocks(view);
  return range;
}

MsRange *ms_range_dup_column(const MsRange *range, MsColumn *column) {
  MsRange *part = ms_range_new(range->table);
  g_ptr_array_add(part->columns, column);
  for (guint i = 0; i < range->rows->len; i++)
    if (ms_range_has(range, column, ms_range_row(range, i)))
      g_array_append_vals(part->rows, ms_range_rows(range) + i, 1);
  return part;
}

MsRange *ms_range_new_referred(const MsColumn *column, MsRow row) {
  MsTable *target = ms_column_target(column);
  MsValue value = ms_cell_value(column, row);
  guint count = value.kind == MS_VALUE_LIST ? value.list->length : value.kind == MS_VALUE_TEXT;
  if (!target || count == 0)
    return NULL;
  MsRange *range = ms_range_new(target);
  g_ptr_array_add(range->columns, ms_table_role_column(target, MS_ROLE_NAME));
  for (guint i = 0; i < count; i++) {
    MsRow named =
        value.kind == MS_VALUE_LIST ? ms_table_find_row(target, value.list->items[i]) : value.index;
    g_array_append_val(range->rows, named);
  }
  return range;
}

void ms_range_free(MsRange *range) {
  g_array_unref(range->rows);
  g_ptr_array_unref(range->columns);
  g_clear_pointer(&range->blocks, g_ptr_array_unref);
  g_free(range);
}

void ms_range_select(const MsRange *range, MsView *view) {
  if (range->blocks)
    return;
  ms_view_select_cells(view, ms_range_rows(range), range->rows->len,
                       (MsColumn *const *)range->columns->pdata, range->columns->len);
}

void ms_edit_type_all(MsEdit *edit, const MsRange *range, const char *text) {
  g_autofree const char **texts = g_new(const char *, range->rows->len + 1);
  for (guint i = 0; i < range->rows->len; i++)
    texts[i] = text;
  for (guint c = 0; c < range->columns->len; c++) {
    g_autoptr(MsRange) part = ms_range_dup_column(range, range->columns->pdata[c]);
    ms_edit_enter_column(edit, range->columns->pdata[c], ms_range_rows(part), texts,
                         part->rows->len);
  }
}
