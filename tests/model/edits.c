/* Edits, undo, copies, built-in rows and limits. */
#include "support/sheets.h"

static MsDocument *three_breeds(void) {
  return ms_test_document("breeds", "name|parent|hp\na||1\nb|a\nc||3", NULL);
}

static void test_undo_and_redo(void) {
  g_autoptr(MsDocument) document = three_breeds();
  MsTable *table = ms_document_table(document, MS_TABLE_BREEDS);
  guint64 saved = ms_document_state(document);
  MsEdit *edit = ms_edit_begin(document, "Shuffle");
  ms_edit_delete_rows(edit, table, (MsRow[]){ms_test_row(document, "breeds", "a")}, 1);
  ms_edit_move_rows(edit, table, (MsRow[]){ms_test_row(document, "breeds", "c")}, 1, 0);
  ms_edit_set(edit, ms_table_column(table, 0), ms_edit_insert_rows(edit, table, 1, 1), "d");
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_values(document, "breeds", "name", "c|d|b");
  ms_assert_values(document, "breeds", "hp", "3||!");
  g_assert_cmpstr(ms_document_undo_label(document), ==, "Shuffle");
  g_assert_cmpuint(ms_document_state(document), !=, saved);

  ms_document_undo(document);
  ms_assert_values(document, "breeds", "hp", "1|1|3");
  g_assert_cmpuint(ms_document_state(document), ==, saved);
  g_assert_null(ms_document_undo_label(document));
  ms_document_redo(document);
  ms_assert_values(document, "breeds", "name", "c|d|b");
}

static void test_no_change_is_no_step(void) {
  g_autoptr(MsDocument) document = three_breeds();
  ms_test_type(document, "breeds", "a", "hp", "1");
  ms_test_type(document, "breeds", "b", "hp", "");
  g_assert_null(ms_document_undo_label(document));
}

static void test_a_gesture_is_one_step(void) {
  g_autoptr(MsDocument) document = three_breeds();
  static const char *const DRAGGED[] = {"2", "5", "9"};
  for (guint i = 0; i < G_N_ELEMENTS(DRAGGED); i++) {
    MsEdit *edit = ms_edit_begin(document, "Drag");
    ms_edit_set_gesture(edit, 7);
    ms_edit_set(edit, ms_test_column(document, "breeds", "hp"), 0, DRAGGED[i]);
    g_assert_true(ms_edit_commit(edit, NULL));
  }
  ms_document_undo(document);
  ms_assert_values(document, "breeds", "hp", "1|1|3");
  ms_document_redo(document);
  ms_assert_values(document, "breeds", "hp", "9|9|3");
}

static void assert_refused(MsEdit *edit, const char *cause) {
  MsDocument *document = ms_edit_document(edit);
  g_autoptr(GError) error = NULL;
  g_assert_false(ms_edit_commit(edit, &error));
  g_assert_nonnull(strstr(error->message, cause));
  ms_assert_values(document, "breeds", "hp", "1|1|3");
  g_assert_null(ms_document_undo_label(document));
}

static MsEdit *begin_with_a_change(MsDocument *document) {
  MsEdit *edit = ms_edit_begin(document, "Doomed");
  ms_edit_set(edit, ms_test_column(document, "breeds", "hp"), 0, "99");
  return edit;
}

static void test_a_refused_edit_changes_nothing(void) {
  g_autoptr(MsDocument) document = three_breeds();
  MsTable *table = ms_document_table(document, MS_TABLE_BREEDS);
  MsColumn *notes = ms_test_column(document, "breeds", "notes");

  MsEdit *edit = begin_with_a_change(document);
  g_autofree char *essay = g_strnfill(MS_MAX_CELL_CHARACTERS + 1, 'x');
  ms_edit_set(edit, notes, 0, essay);
  assert_refused(edit, "32,767");

  edit = begin_with_a_change(document);
  ms_edit_set(edit, notes, 0, "\xbd\xbd");
  assert_refused(edit, "UTF-8");

  edit = begin_with_a_change(document);
  ms_edit_insert_rows(edit, table, 0, MS_MAX_ROWS - 2);
  assert_refused(edit, "1,000,000");

  edit = begin_with_a_change(document);
  for (int i = 0; i < MS_MAX_COLUMNS; i++) {
    g_autofree char *name = g_strdup_printf("c%d", i);
    ms_edit_add_column(edit, table, &(MsColumnSpec){name});
  }
  assert_refused(edit, "1,024");

  edit = begin_with_a_change(document);
  ms_edit_add_column(edit, table, &(MsColumnSpec){" HP "});
  assert_refused(edit, "already has a column");

  edit = begin_with_a_change(document);
  ms_edit_delete_column(edit, notes);
  assert_refused(edit, "built in");
}

static void test_table_names_are_file_names(void) {
  g_autoptr(MsDocument) document = ms_document_new();
  static const char *const BAD[] = {"", "Columns", "BREEDS", "a/b", "..", "nul.x", "a:b", "a\nb"};
  for (guint i = 0; i < G_N_ELEMENTS(BAD); i++)
    g_assert_false(ms_document_check_table_name(document, BAD[i], NULL));
  g_assert_true(ms_document_check_table_name(document, "성장 곡선", NULL));
}

static void test_retyping_keeps_the_text(void) {
  g_autoptr(MsDocument) document = ms_test_document("t", "name|x:text\na|007\nb|many", NULL);
  MsEdit *edit = ms_edit_begin(document, "Retype");
  ms_edit_change_column(edit, ms_test_column(document, "t", "x"),
                        &(MsColumnSpec){"x", MS_TYPE_INT});
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_values(document, "t", "x", "7|!");
  ms_assert_texts(document, "t", "x", "007|many");
}

static void test_a_copy_is_independent(void) {
  MsDocument *document = three_breeds();
  g_autoptr(MsDocument) copy = ms_document_copy(document);
  ms_test_type(document, "breeds", "a", "hp", "8");
  ms_test_type(copy, "breeds", "c", "hp", "4");
  ms_assert_values(document, "breeds", "hp", "8|8|3");

  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(MsRow));
  ms_column_diff(ms_test_column(document, "breeds", "hp"), ms_test_column(copy, "breeds", "hp"),
                 rows);
  g_assert_cmpmem(rows->data, rows->len * sizeof(MsRow), ((MsRow[]){0, 2}), 2 * sizeof(MsRow));
  g_assert_finalize_object(document);
  ms_assert_values(copy, "breeds", "hp", "1|1|4");
}

static guint n_stored(MsDocument *document, MsTableKind kind) {
  return ms_table_n_stored_rows(ms_document_table(document, kind));
}

static void test_builtin_rows(void) {
  g_autoptr(MsDocument) document = ms_test_document("elements", "name\nfire\nDARK", NULL);
  ms_assert_problems(document, "");
  ms_assert_values(document, "elements", "name", "fire|DARK|default|holy");
  ms_assert_values(document, "players", "hp", "500");
  g_assert_cmpuint(n_stored(document, MS_TABLE_ELEMENTS), ==, 2);
  g_assert_cmpuint(n_stored(document, MS_TABLE_BEHAVIOURS), ==, 0);
  g_assert_cmpuint(n_stored(document, MS_TABLE_TRANSITIONS), ==, 0);

  MsEdit *edit = ms_edit_begin(document, "Delete");
  ms_edit_delete_rows(edit, ms_document_table(document, MS_TABLE_ELEMENTS), (MsRow[]){1}, 1);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_values(document, "elements", "name", "fire|default|holy|dark");

  /* A changed transition makes its behaviour the designer's own, or loading would add the old. */
  ms_test_type(document, "transitions", "#1", "push", "yes");
  g_assert_cmpuint(n_stored(document, MS_TABLE_BEHAVIOURS), ==, 1);
  g_assert_cmpuint(n_stored(document, MS_TABLE_TRANSITIONS), >, 0);
}

static void test_steps_keep_their_targets(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "patterns", "name\np\nq", "steps",
      "pattern|anchor|index\np|world\nq|world\np|target\np|step|2\np|previous|3", NULL);
  MsTable *steps = ms_document_table(document, MS_TABLE_STEPS);
  MsEdit *edit = ms_edit_begin(document, "Insert");
  ms_edit_set(edit, ms_table_column(steps, 0), ms_edit_insert_rows(edit, steps, 1, 1), "p");
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(document, "steps", "index", "||||3|4");

  edit = ms_edit_begin(document, "Delete");
  ms_edit_delete_rows(edit, steps, (MsRow[]){2}, 1);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(document, "steps", "index", "||||3");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/edits/undo-redo", test_undo_and_redo);
  g_test_add_func("/edits/no-change", test_no_change_is_no_step);
  g_test_add_func("/edits/gesture", test_a_gesture_is_one_step);
  g_test_add_func("/edits/refused", test_a_refused_edit_changes_nothing);
  g_test_add_func("/edits/table-names", test_table_names_are_file_names);
  g_test_add_func("/edits/retype", test_retyping_keeps_the_text);
  g_test_add_func("/edits/copy", test_a_copy_is_independent);
  g_test_add_func("/edits/builtin-rows", test_builtin_rows);
  g_test_add_func("/edits/steps", test_steps_keep_their_targets);
  return g_test_run();
}
