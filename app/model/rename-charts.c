/* A chart is a table of the user's whose rows or columns are looked up by the names of another
 * table's rows, as in lookup("chart", element, defender.element). It follows when those change. */
#include "base/name.h"
#include "model/name-uses-private.h"
#include "model/rename.h"

/* Whether the name is in use and stays so, in which case its holder already stands for that row. */
static bool is_taken(bool exists, const char *name, GHashTable *renamed) {
  return exists && !g_hash_table_contains(renamed, name);
}

static void rename_chart_rows(MsEdit *edit, MsTable *chart, GHashTable *renamed) {
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(MsRow));
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < ms_table_n_rows(chart); i++) {
    MsRow row = ms_table_row(chart, i);
    const char *old = ms_row_owned_name(chart, row);
    char *name = old ? g_hash_table_lookup(renamed, old) : NULL;
    if (name && !is_taken(ms_table_find_row(chart, name) != MS_NO_ROW, name, renamed)) {
      g_array_append_val(rows, row);
      g_ptr_array_add(names, name);
    }
  }
  ms_edit_type_names_alone(edit, chart, (const MsRow *)rows->data,
                           (const char *const *)names->pdata, rows->len);
}

/* Columns that trade names each step aside first. */
static void rename_chart_columns(MsEdit *edit, MsTable *chart, GHashTable *renamed) {
  g_autoptr(GPtrArray) columns = g_ptr_array_new();
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < chart->columns->len; i++) {
    MsColumn *column = chart->columns->pdata[i];
    char *name = column->is_users ? g_hash_table_lookup(renamed, column->spec->name) : NULL;
    if (name && !is_taken(ms_table_find_column(chart, name) != NULL, name, renamed)) {
      g_ptr_array_add(columns, column);
      g_ptr_array_add(names, name);
    }
  }
  for (guint i = 0; i < columns->len; i++) {
    MsColumn *holder = ms_table_find_column(chart, names->pdata[i]);
    if (holder && holder != columns->pdata[i]) {
      g_autofree char *aside = g_uuid_string_random();
      ms_edit_rename_column(edit, holder, aside);
    }
    ms_edit_rename_column(edit, columns->pdata[i], names->pdata[i]);
  }
}

void ms_edit_rename_in_charts(MsEdit *edit, const GArray *charts, GHashTable *renamed) {
  for (guint i = 0; i < charts->len && !ms_edit_error(edit); i++) {
    MsChartSide side = g_array_index(charts, MsChartSide, i);
    (side.is_columns ? rename_chart_columns : rename_chart_rows)(edit, side.chart, renamed);
  }
}
