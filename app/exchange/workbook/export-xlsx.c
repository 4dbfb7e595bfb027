/* A workbook of resolved values, for a colleague to read or change. */
#include "base/name.h"
#include "exchange/export/export.h"
#include "exchange/export/preset.h"
#include "exchange/export/text-length.h"
#include "exchange/workbook/baseline.h"
#include "model/new-builtins.h"
#include "store/project.h"

#include <glib/gi18n.h>

enum {
  MAX_SHEET_NAME = 31,
  MEASURED_ROWS = 200,
  MAX_WIDTH = 40,
  BUTTON_WIDTH = 2,
  PADDING = 2,
  ID_WIDTH = 10
};

/* As much of `wanted` as Excel allows, numbered if `taken` has that name. `taken` gets the result.
 */
static char *take_sheet_name(GHashTable *taken, const char *wanted) {
  for (guint n = 1;; n++) {
    g_autofree char *suffix = n > 1 ? g_strdup_printf(" %u", n) : g_strdup("");
    g_autoptr(GString) name = g_string_new(wanted);
    g_strdelimit(name->str, "[]:*?/\\'", '_');
    while (ms_text_exceeds(name->str, MAX_SHEET_NAME - strlen(suffix)))
      g_string_truncate(name, (gsize)(g_utf8_prev_char(name->str + name->len) - name->str));
    if (!g_hash_table_contains(taken, g_string_append(name, suffix)->str)) {
      char *chosen = g_strdup(name->str);
      g_hash_table_add(taken, chosen);
      return chosen;
    }
  }
}

static MsCellStyle column_style(const MsColumn *column) {
  MsType type = ms_column_spec(column)->type;
  return ms_type_is_numeric(type) || type == MS_TYPE_BOOL ? MS_STYLE_PLAIN : MS_STYLE_TEXT;
}

static MsCellStyle cell_style(const MsColumn *column, MsRow row) {
  MsSource source = ms_cell_source(column, row);
  return (source.holder != row ? MS_STYLE_GREY : 0) | (source.formula ? MS_STYLE_ITALIC : 0);
}

static MsColumnLook column_look(const MsColumn *column) {
  const MsTable *table = ms_column_table(column);
  int width = ms_text_width(ms_column_name(column)) + BUTTON_WIDTH;
  for (guint r = 0; r < MIN(ms_table_n_rows(table), MEASURED_ROWS); r++) {
    g_autofree char *text = ms_value_dup_text(ms_cell_value(column, ms_table_row(table, r)));
    width = MAX(width, ms_text_width(text));
  }
  return (MsColumnLook){MIN(width, MAX_WIDTH) + PADDING, column_style(column)};
}

static GPtrArray *dup_used_columns(const MsTable *table) {
  GPtrArray *columns = g_ptr_array_new();
  for (guint c = 0; c < ms_table_n_columns(table); c++)
    if (!ms_column_is_unused(ms_table_column(table, c)))
      g_ptr_array_add(columns, ms_table_column(table, c));
  return columns;
}

/* A preset's workbook holds nothing of the project but what it shows. */
static bool comes_back(MsDocument *document) {
  return !ms_projected_tables(document);
}

static bool has_numbers(const MsTable *table) {
  return comes_back(ms_table_document(table)) && ms_baseline_has_room(table);
}

static void add_sheet(MsWorkbookWriter *writer, const MsTable *table, const char *name) {
  g_autoptr(GPtrArray) columns = dup_used_columns(table);
  g_autofree MsColumnLook *looks = g_new(MsColumnLook, columns->len + 1);
  for (guint c = 0; c < columns->len; c++)
    looks[c] = column_look(columns->pdata[c]);
  /* Within the filter's range, the numbers are sorted along with their rows. */
  looks[columns->len] = (MsColumnLook){ID_WIDTH, MS_STYLE_GREY, .is_hidden = true};
  ms_workbook_add_sheet(writer, name, looks, columns->len + has_numbers(table),
                        ms_table_n_rows(table) + 1);
}

static bool fill_sheet(MsWorkbookWriter *writer, const MsTable *table, GError **error) {
  g_autoptr(GPtrArray) columns = dup_used_columns(table);
  guint n_columns = columns->len, n_rows = ms_table_n_rows(table);
  bool is_numbered = has_numbers(table);
  ms_workbook_begin_sheet(writer);
  ms_workbook_begin_row(writer);
  for (guint c = 0; c < n_columns; c++)
    ms_workbook_add_cell(writer, MS_TEXT(ms_column_name(columns->pdata[c])), MS_STYLE_HEADER);
  if (is_numbered)
    ms_workbook_add_cell(writer, MS_TEXT(MS_BASELINE_ID_HEADER), MS_STYLE_HEADER);
  g_autoptr(GString) digits = g_string_new(NULL);
  for (guint r = 0; r < n_rows; r++) {
    MsRow row = ms_table_row(table, r);
    ms_workbook_begin_row(writer);
    for (guint c = 0; c < n_columns; c++) {
      const MsColumn *column = columns->pdata[c];
      if (!ms_workbook_add_cell(writer, ms_baseline_value(column, row, digits),
                                column_style(column) | cell_style(column, row)))
        return ms_export_refuse(error, column, row,
                                _("A spreadsheet’s cell holds at most 32,767 characters."));
    }
    if (is_numbered)
      ms_workbook_add_cell(writer, MS_INT(r + 1), MS_STYLE_GREY);
  }
  return true;
}

static bool write_xlsx(MsDocument *document, const MsExportOptions *options, MsStage *stage,
                       GError **error) {
  g_autoptr(GHashTable) taken = g_hash_table_new_full(ms_name_hash, ms_name_equal, g_free, NULL);
  g_hash_table_add(taken, g_strdup(MS_BASELINE_SHEET));
  g_hash_table_add(taken, g_strdup("History")); /* Excel keeps this name for itself */
  const char *path =
      ms_stage_reserve(stage, options->workbook ? options->workbook : "monstersheet.xlsx");
  if (!path)
    return true; /* the stage's commit reports why */
  g_autofree char *baseline = comes_back(document) ? ms_baseline_dup_text(document, error) : NULL;
  if (!baseline && comes_back(document))
    return false;
  g_autoptr(MsWorkbookWriter) writer = ms_workbook_writer_new(path);
  g_autoptr(GPtrArray) tables = ms_export_dup_tables(document);
  g_autofree const char **names = g_new(const char *, tables->len);
  for (guint t = 0; t < tables->len; t++) {
    names[t] = take_sheet_name(taken, ms_table_name(tables->pdata[t]));
    add_sheet(writer, tables->pdata[t], names[t]);
  }
  if (baseline)
    ms_baseline_add_sheet(writer, tables, baseline);
  for (guint t = 0; t < tables->len; t++)
    if (!fill_sheet(writer, tables->pdata[t], error))
      return false;
  if (baseline)
    ms_baseline_write(writer, tables, names, baseline);
  return ms_workbook_finish(writer, error);
}

const MsExportFormat ms_export_xlsx = {
    .name = "xlsx",
    .title = N_("Excel Workbook"),
    .detail = N_("A sheet for each table; a colleague’s changes can be imported back"),
    .comes_back = true,
    .write = write_xlsx,
};
