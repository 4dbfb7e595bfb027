#include "sheet/untyped-columns.h"

#include "sheet/column-change.h"
#include "sheet/entering.h"

/* So many cells have told a column's type, and reading them at every edit would begin to cost. */
enum { ENOUGH_CELLS = 1000 };

struct MsUntypedColumns {
  GPtrArray *columns;
};

MsUntypedColumns *ms_untyped_columns_new(void) {
  MsUntypedColumns *self = g_new(MsUntypedColumns, 1);
  self->columns = g_ptr_array_new();
  return self;
}

void ms_untyped_columns_free(MsUntypedColumns *self) {
  g_ptr_array_unref(self->columns);
  g_free(self);
}

MsColumn *ms_untyped_columns_add(MsUntypedColumns *self, MsEdit *edit, MsTable *table,
                                 const char *name) {
  MsColumn *column = ms_edit_define_column(edit, table, NULL, &(MsColumnSpec){name, MS_TYPE_TEXT});
  if (column)
    g_ptr_array_add(self->columns, column);
  return column;
}

void ms_untyped_columns_forget(MsUntypedColumns *self, const MsColumn *column) {
  g_ptr_array_remove(self->columns, (MsColumn *)column);
}

void ms_untyped_columns_settle(MsUntypedColumns *self, MsEdit *edit) {
  for (guint i = self->columns->len; i-- > 0 && !ms_edit_error(edit);) {
    MsColumn *column = self->columns->pdata[i];
    if (!ms_table_exists(ms_column_table(column)) || !ms_column_exists(column) ||
        ms_column_n_filled(column) == 0)
      continue;
    ms_edit_settle_column_type(edit, column);
    if (ms_column_n_filled(column) >= ENOUGH_CELLS)
      g_ptr_array_remove_index(self->columns, i);
  }
}
