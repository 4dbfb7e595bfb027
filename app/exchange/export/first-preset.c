#include "exchange/export/first-preset.h"

#include "base/name.h"
#include "exchange/export/export.h"
#include "model/presets.h"

char *ms_table_dup_used_columns(const MsTable *table) {
  g_autoptr(GPtrArray) columns = ms_export_dup_columns(table);
  GString *cell = g_string_new(NULL);
  for (guint i = 0; i < columns->len; i++) {
    const MsColumn *column = columns->pdata[i];
    if (ms_column_spec(column)->role != MS_ROLE_VALUE || ms_column_is_users(column) ||
        ms_column_n_filled(column) > 0)
      ms_preset_append_column(cell, NULL, column);
  }
  return g_string_free(cell, FALSE);
}

static bool is_as_new(const MsTable *table, const MsTable *new_table) {
  if (!new_table || ms_table_n_rows(table) != ms_table_n_rows(new_table) ||
      ms_table_n_columns(table) != ms_table_n_columns(new_table))
    return false;
  for (guint c = 0; c < ms_table_n_columns(table); c++)
    for (guint r = 0; r < ms_table_n_rows(table); r++)
      if (g_strcmp0(ms_cell_text(ms_table_column(table, c), ms_table_row(table, r)),
                    ms_cell_text(ms_table_column(new_table, c), ms_table_row(new_table, r))) != 0)
        return false;
  return true;
}

static void add_file(MsEdit *edit, const char *preset, const MsTable *table) {
  g_autofree char *columns = ms_table_dup_used_columns(table);
  g_autofree char *name = g_strdelimit(g_strdup(ms_table_name(table)), ";", '_');
  ms_edit_add_preset_file(edit, preset, name, table, columns);
}

void ms_edit_add_used_preset(MsEdit *edit, const char *preset) {
  MsDocument *document = ms_edit_document(edit);
  g_autoptr(MsDocument) new_project = ms_document_new();
  g_autoptr(GPtrArray) tables = ms_export_dup_tables(document);
  const MsTable *breeds = ms_document_table(document, MS_TABLE_BREEDS);
  bool has_any = false;
  for (guint i = 0; i < tables->len; i++) {
    const MsTable *table = tables->pdata[i];
    /* The hero of a new project fights its breeds, edited or not. */
    bool fights = ms_table_kind(table) == MS_TABLE_PLAYERS && ms_table_n_rows(breeds) > 0;
    if (ms_table_n_stored_rows(table) > 0 &&
        (fights || !is_as_new(table, ms_document_find_twin(new_project, table)))) {
      add_file(edit, preset, table);
      has_any = true;
    }
  }
  if (!has_any)
    add_file(edit, preset, breeds);
}

MsDocument *ms_document_dup_for_preset(MsDocument *document, const char *preset) {
  if (!preset || !ms_name_equal(preset, MS_PRESET_USED) ||
      !ms_preset_name_is_free(document, preset))
    return g_object_ref(document);
  MsDocument *copy = ms_document_copy(document);
  MsEdit *edit = ms_edit_begin(copy, "");
  ms_edit_add_used_preset(edit, preset);
  ms_edit_commit(edit, NULL);
  return copy;
}
