#include "exchange/csv-writer.h"
#include "exchange/export.h"

#include <glib/gi18n.h>

typedef void (*AppendFunc)(GString *out, const char *text, char separator);

static void append_value(GString *out, MsValue value, AppendFunc append, GString *scratch) {
  if (value.kind == MS_VALUE_TEXT) {
    append(out, value.text, ',');
  } else if (value.kind == MS_VALUE_LIST || value.kind == MS_VALUE_ROLL ||
             value.kind == MS_VALUE_BAND) {
    ms_value_append(value, g_string_truncate(scratch, 0));
    append(out, scratch->str, ',');
  } else {
    ms_value_append(value, out);
  }
}

static void write_table(const MsTable *table, AppendFunc append, MsStage *stage) {
  g_autofree char *name = g_strconcat(ms_table_name(table), ".csv", NULL);
  g_autoptr(GPtrArray) columns = ms_export_dup_columns(table);
  g_autoptr(GArray) rows = ms_export_dup_rows(table);
  g_autoptr(GString) scratch = g_string_new(NULL);
  GString *out = ms_stage_begin(stage, name);
  for (guint c = 0; c < columns->len; c++) {
    append(out, ms_column_name(columns->pdata[c]), ',');
    g_string_append_c(out, c + 1 < columns->len ? ',' : '\n');
  }
  for (guint r = 0; r < rows->len; r++) {
    MsRow row = g_array_index(rows, MsRow, r);
    for (guint c = 0; c < columns->len; c++) {
      append_value(out, ms_cell_value(columns->pdata[c], row), append, scratch);
      g_string_append_c(out, c + 1 < columns->len ? ',' : '\n');
    }
    ms_stage_flush(stage);
  }
}

static bool write_csv(MsDocument *document, const MsExportOptions *options, MsStage *stage,
                      GError **error) {
  for (guint t = 0; t < ms_document_n_tables(document); t++)
    write_table(ms_document_table(document, t),
                options->exact ? ms_csv_append : ms_csv_append_guarded, stage);
  return true;
}

const MsExportFormat ms_export_csv = {
    .name = "csv",
    .title = N_("CSV"),
    .detail = N_("Resolved values, one file for each table"),
    .write = write_csv,
};
