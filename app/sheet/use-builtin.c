#include "sheet/use-builtin.h"

#include "model/cell.h"
#include "model/new-builtins.h"
#include "model/problem.h"

#include <glib/gi18n.h>

enum { LISTED_PROBLEMS = 3 };

/* A column's cells by position. Texts outlive their column. */
typedef struct {
  MsColumnSpec spec;
  GPtrArray *texts;
} Cells;

static void clear_cells(gpointer cells) {
  g_ptr_array_unref(((Cells *)cells)->texts);
}

/* The column's default goes with it, so the rows that had it get it typed. `builtin` may be
 * NULL. */
static Cells read_cells(const MsColumn *column, const MsColumn *builtin) {
  const MsTable *table = ms_column_table(column);
  Cells cells = {*ms_column_spec(column), g_ptr_array_new()};
  const char *usual = cells.spec.default_text;
  if (!builtin || g_strcmp0(usual, ms_column_spec(builtin)->default_text) == 0)
    usual = NULL;
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    MsRow row = ms_table_row(table, i);
    const char *text = ms_cell_text(column, row);
    g_ptr_array_add(cells.texts,
                    (char *)(text || ms_row_parent(table, row) != MS_NO_ROW ? text : usual));
  }
  return cells;
}

static void write_cells(MsEdit *edit, MsColumn *column, const Cells *cells) {
  const MsTable *table = ms_column_table(column);
  for (guint i = 0; i < MIN(cells->texts->len, ms_table_n_rows(table)); i++)
    ms_edit_set(edit, column, ms_table_row(table, i), cells->texts->pdata[i]);
}

static void move_column(MsEdit *edit, MsColumn *own, MsColumn *builtin) {
  Cells cells = read_cells(own, builtin);
  ms_edit_delete_column(edit, own);
  write_cells(edit, builtin, &cells);
  ms_edit_set_column_used(edit, builtin, true);
  clear_cells(&cells);
}

static void move_table(MsEdit *edit, MsTable *own, MsTable *builtin) {
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(Cells));
  g_array_set_clear_func(columns, clear_cells);
  for (guint c = 0; c < ms_table_n_columns(own); c++) {
    const MsColumn *column = ms_table_column(own, c);
    Cells cells = read_cells(column, ms_table_builtin_column(builtin, ms_column_name(column)));
    if (cells.spec.role == MS_ROLE_PARENT)
      cells.spec.type = MS_TYPE_TEXT;
    if (ms_column_is_users(column) || ms_column_n_filled(column) > 0)
      g_array_append_val(columns, cells);
    else
      clear_cells(&cells);
  }
  guint n_rows = ms_table_n_rows(own);
  MsColumn *colors = ms_table_role_column(builtin, MS_ROLE_COLORS);
  Cells colored = read_cells(ms_table_role_column(own, MS_ROLE_COLORS), colors);
  ms_edit_delete_table(edit, own);
  if (!ms_table_has_one_row(builtin)) {
    ms_edit_insert_rows(edit, builtin, 0, n_rows);
    write_cells(edit, colors, &colored);
  }
  clear_cells(&colored);
  for (guint c = 0; c < columns->len; c++) {
    const Cells *cells = &g_array_index(columns, Cells, c);
    MsColumn *column = ms_table_builtin_column(builtin, cells->spec.name);
    if (column || (column = ms_edit_add_column(edit, builtin, &cells->spec)))
      write_cells(edit, column, cells);
  }
}

MsPlace ms_edit_use_as_builtin(MsEdit *edit, MsPlace place) {
  MsPlace builtin = ms_place_hidden_builtin(place);
  g_return_val_if_fail(builtin.table, builtin);
  if (place.column)
    move_column(edit, place.column, builtin.column);
  else if (place.row != MS_NO_ROW)
    ms_edit_set_rule_users(edit, ms_row_name(place.table, place.row), false);
  else
    move_table(edit, place.table, builtin.table);
  ms_edit_set_place(edit, place);
  return builtin;
}

/* Tells a problem from others across the move. */
static char *dup_signature(const MsProblem *problem) {
  const MsTable *table = ms_column_table(problem->column);
  return g_strdup_printf("%s;%s;%u", ms_table_name(table), ms_column_name(problem->column),
                         problem->row == MS_NO_ROW ? MS_NO_ROW
                                                   : ms_row_position(table, problem->row));
}

static void append_new_errors(GString *text, MsDocument *before, MsDocument *after) {
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  MsProblems problems = ms_document_problems(before);
  for (guint i = 0; i < problems.n_errors; i++)
    g_hash_table_add(known, dup_signature(&problems.items[i]));
  g_autoptr(GString) list = g_string_new(NULL);
  guint count = 0;
  problems = ms_document_problems(after);
  for (guint i = 0; i < problems.n_errors; i++) {
    g_autofree char *signature = dup_signature(&problems.items[i]);
    if (g_hash_table_contains(known, signature) || ++count > LISTED_PROBLEMS)
      continue;
    g_autofree char *place = ms_problem_dup_place(&problems.items[i]);
    g_autofree char *message = ms_problem_dup_message(&problems.items[i]);
    g_string_append_printf(list, "\n\n%s: %s", place, message);
  }
  if (count == 0)
    g_string_append(text, _("No cell becomes a problem."));
  else
    g_string_append_printf(
        text,
        ngettext("%u cell will not fit. It is kept as typed, and marked as a problem.",
                 "%u cells will not fit. They are kept as typed, and marked as problems.", count),
        count);
  g_string_append(text, list->str);
}

char *ms_use_as_builtin_dup_forecast(MsPlace place) {
  MsDocument *document = ms_table_document(place.table);
  g_autoptr(MsDocument) copy = ms_document_copy(document);
  MsPlace twin = {ms_document_find_twin(copy, place.table), NULL, place.row};
  if (place.column)
    twin.column = ms_table_column(twin.table, ms_column_index(place.column));
  MsEdit *edit = ms_edit_begin(copy, "");
  MsPlace builtin = ms_edit_use_as_builtin(edit, twin);
  g_autoptr(GError) error = NULL;
  if (!ms_edit_commit(edit, &error))
    return g_strdup(error->message);

  const char *help = builtin.column ? ms_column_spec(builtin.column)->help
                                    : ms_schema_table(ms_table_kind(builtin.table))->help;
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("It will then mean this: %s"), _(help));
  g_string_append(text, "\n\n");
  guint n_lost = ms_table_n_rows(place.table) -
                 MIN(ms_table_n_rows(place.table), ms_table_n_rows(builtin.table));
  if (n_lost > 0) {
    g_string_append_printf(text,
                           ngettext("Only the first row is kept: %u other is deleted.",
                                    "Only the first row is kept: %u others are deleted.", n_lost),
                           n_lost);
    g_string_append_c(text, ' ');
  }
  append_new_errors(text, document, copy);
  return g_string_free(text, FALSE);
}
