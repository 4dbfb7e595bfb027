#include "support/sheets.h"

#include "model/rename.h"

static void commit(MsEdit *edit) {
  g_autoptr(GError) error = NULL;
  ms_edit_commit(edit, &error);
  g_assert_no_error(error);
}

static MsColumn *column_for_header(MsEdit *edit, MsTable *table, const char *header) {
  g_auto(GStrv) parts = g_strsplit(header, ":", 4);
  guint n_parts = g_strv_length(parts);
  if (n_parts == 1)
    return ms_table_find_column(table, header);
  MsColumnSpec spec = {
      .name = parts[0], .default_text = parts[2], .of = n_parts > 3 ? parts[3] : NULL};
  g_assert_true(ms_type_from_name(parts[1], &spec.type));
  return ms_edit_add_column(edit, table, &spec);
}

static void fill_table(MsEdit *edit, MsTable *table, const char *sheet) {
  g_auto(GStrv) lines = g_strsplit(sheet, "\n", -1);
  g_auto(GStrv) headers = g_strsplit(lines[0], "|", -1);
  g_autoptr(GPtrArray) columns = g_ptr_array_new();
  for (char **header = headers; *header; header++) {
    MsColumn *column = column_for_header(edit, table, *header);
    g_assert_nonnull(column);
    g_ptr_array_add(columns, column);
  }
  for (char **line = lines + 1; *line; line++) {
    g_auto(GStrv) cells = g_strsplit(*line, "|", -1);
    g_assert_cmpuint(g_strv_length(cells), <=, columns->len);
    MsRow row = ms_edit_insert_rows(edit, table, ms_table_n_rows(table), 1);
    for (guint i = 0; cells[i]; i++)
      ms_edit_set(edit, columns->pdata[i], row, cells[i]);
  }
}

MsDocument *ms_test_document(const char *table, ...) {
  MsDocument *document = ms_document_new_bare();
  MsEdit *edit = ms_edit_begin_load(document);
  bool given[MS_TABLE_USER + 1] = {false};
  va_list sheets;
  va_start(sheets, table);
  for (const char *name = table; name; name = va_arg(sheets, const char *)) {
    MsTable *found = ms_document_find_table(document, name);
    if (!found)
      found = ms_edit_add_table(edit, name);
    given[ms_table_kind(found)] = true;
    fill_table(edit, found, va_arg(sheets, const char *));
  }
  va_end(sheets);
  for (guint kind = 0; kind < MS_TABLE_USER; kind++)
    if (!given[kind])
      ms_edit_add_starting_rows(edit, ms_document_table(document, kind));
  commit(edit);
  return document;
}

static MsTable *find_table(MsDocument *document, const char *name) {
  MsTable *table = ms_document_find_table(document, name);
  g_assert_nonnull(table);
  return table;
}

MsColumn *ms_test_column(MsDocument *document, const char *table, const char *column) {
  MsColumn *found = ms_table_find_column(find_table(document, table), column);
  g_assert_nonnull(found);
  return found;
}

MsRow ms_test_row(MsDocument *document, const char *table, const char *row) {
  const MsTable *found = find_table(document, table);
  MsRow id = row[0] == '#' ? ms_table_row(found, g_ascii_strtoull(row + 1, NULL, 10) - 1)
                           : ms_table_find_row(found, row);
  g_assert_cmpuint(id, !=, MS_NO_ROW);
  return id;
}

void ms_test_type(MsDocument *document, const char *table, const char *row, const char *column,
                  const char *text) {
  MsEdit *edit = ms_edit_begin(document, "Type");
  ms_edit_type(edit, ms_test_column(document, table, column), ms_test_row(document, table, row),
               text);
  commit(edit);
}

static char *dup_column(const MsColumn *column, bool resolved) {
  const MsTable *table = ms_column_table(column);
  GString *line = g_string_new(NULL);
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    MsRow row = ms_table_row(table, i);
    if (i > 0)
      g_string_append_c(line, '|');
    if (!resolved)
      g_string_append(line, ms_cell_text(column, row) ? ms_cell_text(column, row) : "");
    else if (ms_cell_value(column, row).kind == MS_VALUE_ERROR)
      g_string_append_c(line, '!');
    else
      ms_value_append(ms_cell_value(column, row), line);
  }
  return g_string_free(line, FALSE);
}

char *ms_test_dup_texts(MsDocument *document, const char *table, const char *column) {
  return dup_column(ms_test_column(document, table, column), false);
}

char *ms_test_dup_values(MsDocument *document, const char *table, const char *column) {
  return dup_column(ms_test_column(document, table, column), true);
}

char *ms_test_dup_problems(MsDocument *document) {
  MsProblems problems = ms_document_problems(document);
  GString *line = g_string_new(NULL);
  for (guint i = 0; i < problems.length; i++) {
    const MsProblem *problem = &problems.items[i];
    const MsTable *table = ms_column_table(problem->column);
    g_string_append_printf(line, "%s%s %s:%u:%s", i > 0 ? ", " : "",
                           ms_problem_code_name(problem->code), ms_table_name(table),
                           problem->row == MS_NO_ROW ? 0 : ms_row_position(table, problem->row) + 1,
                           ms_column_name(problem->column));
  }
  return g_string_free(line, FALSE);
}
