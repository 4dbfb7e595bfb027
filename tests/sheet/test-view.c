#include "sheet/cursor-moves.h"
#include "sheet/family.h"
#include "sheet/rows.h"
#include "support/sheets.h"

typedef struct {
  MsDocument *document;
  MsTable *table;
  MsView *view;
} Fixture;

static void set_up(Fixture *f, gconstpointer data) {
  f->document = ms_test_document("breeds",
                                 "name|parent|hp|exp|gold:int|notes\n"
                                 "slime 10||30|1||\n"
                                 "Orc||200|2|5|Épée\n"
                                 "slime 2|slime 10||||\n"
                                 "고블린|Orc|9|3||\n"
                                 "ghost|||4||",
                                 NULL);
  f->table = ms_document_table(f->document, MS_TABLE_BREEDS);
  f->view = ms_view_new(f->table);
}

static void tear_down(Fixture *f, gconstpointer data) {
  g_assert_finalize_object(f->view);
  g_assert_finalize_object(f->document);
}

static MsRow row(Fixture *f, const char *name) {
  return ms_test_row(f->document, "breeds", name);
}

static const MsField *field(Fixture *f, const char *name) {
  return ms_view_find_field(f->view, ms_table_find_column(f->table, name));
}

/* The names as shown, with a star after the selected ones. */
static char *dup_lines(Fixture *f) {
  GString *text = g_string_new(NULL);
  for (guint line = 0; line < ms_view_n_lines(f->view); line++) {
    MsRow shown = ms_view_row(f->view, line);
    const char *name = ms_row_name(f->table, shown);
    g_string_append_printf(text, "%s%s%s", line ? "|" : "", name ? name : "",
                           ms_view_row_is_selected(f->view, shown) ? "*" : "");
  }
  return g_string_free(text, FALSE);
}

static char *dup_titles(MsView *view, guint count) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < count; i++)
    g_string_append_printf(text, "%s%s", i ? "|" : "",
                           ms_view_field_title(view, ms_view_field(view, i)));
  return g_string_free(text, FALSE);
}

static void assert_spot(MsSpot spot, guint line, guint field_index) {
  g_assert_cmpuint(spot.line, ==, line);
  g_assert_cmpuint(spot.field, ==, field_index);
}

static void test_tree(Fixture *f, gconstpointer data) {
  ms_assert_dup(dup_lines(f), "slime 10*|slime 2|Orc|고블린|ghost");
  ms_view_move_to(f->view, (MsSpot){3, 0});
  ms_view_fold_all(f->view, true);
  ms_assert_dup(dup_lines(f), "slime 10|Orc*|ghost");
  ms_test_type(f->document, "breeds", "Orc", "parent", "slime 10");
  ms_assert_dup(dup_lines(f), "slime 10|Orc*|slime 2|ghost");
  ms_view_set_tree(f->view, false);
  ms_assert_dup(dup_lines(f), "slime 10|Orc*|slime 2|고블린|ghost");
}

static void test_misspelt_parent_keeps_its_line(Fixture *f, gconstpointer data) {
  ms_test_type(f->document, "breeds", "ghost", "parent", "slime 2");
  ms_test_type(f->document, "breeds", "slime 2", "parent", "slme");
  ms_assert_dup(dup_lines(f), "slime 10*|slime 2|ghost|Orc|고블린");
  ms_test_type(f->document, "breeds", "Orc", "hp", "1");
  ms_view_set_folded(f->view, row(f, "slime 2"), true);
  ms_assert_dup(dup_lines(f), "slime 10*|slime 2|Orc|고블린");
  g_assert_cmpuint(ms_view_line(f->view, row(f, "Orc")), ==, 2);
  ms_test_type(f->document, "breeds", "slime 2", "parent", "Orc");
  ms_assert_dup(dup_lines(f), "slime 10*|Orc|slime 2|고블린");
}

static void test_sort(Fixture *f, gconstpointer data) {
  ms_view_sort(f->view, field(f, "name"), false);
  ms_assert_dup(dup_lines(f), "ghost|Orc|slime 2|slime 10*|고블린");
  ms_view_sort(f->view, field(f, "hp"), true);
  ms_assert_dup(dup_lines(f), "Orc|slime 2|slime 10*|고블린|ghost");
  g_assert_false(ms_view_is_stale(f->view));

  ms_test_type(f->document, "breeds", "Orc", "hp", "1");
  ms_assert_dup(dup_lines(f), "Orc|slime 2|slime 10*|고블린|ghost");
  g_assert_true(ms_view_is_stale(f->view));
  g_assert_true(ms_view_reapply(f->view, NULL));
  ms_assert_dup(dup_lines(f), "slime 2|slime 10*|고블린|Orc|ghost");
}

static void test_rows_come_and_go_while_sorted(Fixture *f, gconstpointer data) {
  ms_view_sort(f->view, field(f, "name"), false);
  MsEdit *edit = ms_edit_begin(f->document, "Change");
  ms_range_free(ms_edit_insert_lines(edit, f->view, true));
  ms_edit_delete_rows(edit, f->table, (MsRow[]){row(f, "ghost")}, 1);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_dup(dup_lines(f), "Orc|slime 2|slime 10*||고블린");
  ms_document_undo(f->document);
  ms_assert_dup(dup_lines(f), "ghost|Orc|slime 2|slime 10*|고블린");
}

static void test_rows_are_inserted_in_place_while_filtered(Fixture *f, gconstpointer data) {
  g_assert_true(ms_view_set_filter(f->view, "hp > 20", NULL));
  ms_view_move_to(f->view, (MsSpot){1, 0});
  MsEdit *edit = ms_edit_begin(f->document, "Insert");
  ms_range_free(ms_edit_insert_lines(edit, f->view, true));
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_dup(dup_lines(f), "slime 10|slime 2*||Orc");
  g_assert_cmpuint(ms_document_undo(f->document).row, ==, row(f, "slime 2"));
}

static void test_a_child_follows_its_parent_while_sorted(Fixture *f, gconstpointer data) {
  ms_view_sort(f->view, field(f, "name"), false);
  ms_view_move_to(f->view, (MsSpot){1, 0});
  MsEdit *edit = ms_edit_begin(f->document, "New Child");
  ms_edit_add_child(edit, f->table, row(f, "Orc"));
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_dup(dup_lines(f), "ghost|Orc*|Orc 2|slime 2|slime 10|고블린");
}

static void test_filter(Fixture *f, gconstpointer data) {
  static const char *const CASES[][2] = {
      {"SLIME", "slime 10*|slime 2"},
      {"hp > 20 and exp < 2", "slime 10*|slime 2"},
      {"orc 9", "고블린*"},
      {"블", "고블린*"},
      {"éPÉE", "Orc*"},
      {"nothing like it", ""},
  };
  g_autoptr(GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_assert_true(ms_view_set_filter(f->view, CASES[i][0], NULL));
    ms_assert_dup(dup_lines(f), CASES[i][1]);
  }
  g_assert_false(ms_view_set_filter(f->view, "hpp > 1", &error));
  g_assert_nonnull(strstr(error->message, "hpp"));
  g_assert_cmpstr(ms_view_filter(f->view), ==, "nothing like it");
  ms_view_select_cells(f->view, (MsRow[]){row(f, "ghost")}, 1, NULL, 0);
  ms_assert_dup(dup_lines(f), "ghost*");
}

static void test_cursor_outlasts_a_filter_without_matches(Fixture *f, gconstpointer data) {
  ms_view_move_to(f->view, (MsSpot){2, 0});
  ms_view_set_filter(f->view, "nothing", NULL);
  ms_view_set_filter(f->view, "nothing at all", NULL);
  ms_view_set_filter(f->view, NULL, NULL);
  ms_assert_dup(dup_lines(f), "slime 10|slime 2|Orc*|고블린|ghost");
  ms_view_set_filter(f->view, "nothing", NULL);
  ms_view_set_filter(f->view, "slime", NULL);
  ms_assert_dup(dup_lines(f), "slime 10*|slime 2");
}

static void test_selection(Fixture *f, gconstpointer data) {
  ms_view_extend_to(f->view, (MsSpot){1, 2});
  ms_view_add(f->view, (MsSpot){4, 2});
  ms_assert_dup(dup_lines(f), "slime 10*|slime 2*|Orc|고블린|ghost*");
  g_assert_cmpuint(ms_view_n_selected_fields(f->view), ==, 3);
  assert_spot(ms_view_next_selected(f->view, MS_DOWN), 0, 0);

  MsMark *mark = ms_view_mark(f->view);
  ms_view_move_to(f->view, (MsSpot){99, 0});
  g_assert_cmpuint(ms_view_cursor_row(f->view), ==, MS_NO_ROW);
  ms_view_sort(f->view, field(f, "name"), false);
  ms_view_return_to(f->view, mark);
  ms_mark_free(mark);
  ms_assert_dup(dup_lines(f), "ghost*|Orc|slime 2*|slime 10*|고블린");
  assert_spot(ms_view_cursor(f->view), 0, 2);

  MsSelectionTotals summary = ms_view_summarize(f->view);
  g_assert_cmpuint(summary.n_numbers, ==, 2);
  g_assert_cmpfloat(summary.sum, ==, 60);
}

static void test_a_cell_is_taken_out(Fixture *f, gconstpointer data) {
  ms_view_select(f->view, (MsSpot){0, 0}, (MsSpot){1, 1});
  ms_view_remove(f->view, (MsSpot){0, 0});
  for (guint i = 0; i < 4; i++)
    g_assert_cmpint(ms_view_spot_is_selected(f->view, (MsSpot){i / 2, i % 2}), ==, i > 0);
  assert_spot(ms_view_cursor(f->view), 1, 0);
  g_assert_true(ms_view_selection_is_ragged(f->view));
  ms_view_remove(f->view, (MsSpot){0, 1});
  g_assert_cmpuint(ms_view_n_selected_rows(f->view), ==, 1);
  g_assert_false(ms_view_selection_is_ragged(f->view));
  ms_view_remove(f->view, (MsSpot){1, 0});
  ms_view_remove(f->view, (MsSpot){1, 1});
  g_assert_cmpuint(ms_view_n_selected_fields(f->view), ==, 1);
  assert_spot(ms_view_cursor(f->view), 1, 1);
}

static void test_cursor_stays_when_its_row_goes(Fixture *f, gconstpointer data) {
  ms_view_move_to(f->view, (MsSpot){1, 2});
  MsEdit *edit = ms_edit_begin(f->document, "Delete");
  ms_edit_delete_rows(edit, f->table, (MsRow[]){row(f, "slime 2")}, 1);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_dup(dup_lines(f), "slime 10|Orc*|고블린|ghost");
  assert_spot(ms_view_cursor(f->view), 1, 2);
}

static void test_travel(Fixture *f, gconstpointer data) {
  assert_spot(ms_view_leap(f->view, (MsSpot){0, 0}, MS_DOWN), 4, 0);
  assert_spot(ms_view_leap(f->view, (MsSpot){0, 2}, MS_DOWN), 2, 2);
  assert_spot(ms_view_leap(f->view, (MsSpot){2, 2}, MS_DOWN), 3, 2);
  assert_spot(ms_view_leap(f->view, (MsSpot){2, 2}, MS_RIGHT), 2, 5);
  assert_spot(ms_view_step(f->view, (MsSpot){3, 1}, MS_DOWN, 40), 5, 1);
  ms_view_move_to(f->view, (MsSpot){0, 999});
  assert_spot(ms_view_tab(f->view, false), 1, 0);
}

static void test_layout(Fixture *f, gconstpointer data) {
  g_autoptr(GKeyFile) file = g_key_file_new();

  ms_assert_dup(dup_titles(f->view, 7), "name|parent|hp|exp|gold|notes|level");
  ms_view_set_hidden(f->view, field(f, "name"), true);
  ms_view_set_hidden(f->view, field(f, "parent"), true);
  ms_view_move_field(f->view, field(f, "gold"), 0);
  ms_view_set_width(f->view, field(f, "hp"), 77);
  ms_view_save_layout(f->view, file);

  g_autoptr(MsView) other = ms_view_new(f->table);
  ms_view_load_layout(other, file);
  ms_assert_dup(dup_titles(other, 4), "name|gold|hp|exp");
  g_assert_cmpint(ms_view_field(other, 2)->width, ==, 77);
  ms_view_reset_fields(other);
  ms_assert_dup(dup_titles(other, 4), "name|parent|hp|exp");
}

static MsFigure read_score(MsExtras *extras, guint extra, MsRow scored) {
  return (MsFigure){scored == 0 ? MS_FIGURE_PENDING : MS_FIGURE_READY, scored * 10.0};
}

static void test_extras(Fixture *f, gconstpointer data) {
  MsExtras extras = {&(MsExtraSpec){"score", "Score"}, 1, read_score};

  ms_view_set_extras(f->view, &extras);
  const MsField *score = ms_view_field(f->view, ms_view_n_fields(f->view) - 1);
  ms_view_sort(f->view, score, true);
  ms_assert_dup(dup_lines(f), "ghost|고블린|slime 2|Orc|slime 10*");
  g_assert_true(ms_view_set_filter(f->view, "score >= 20 and exp < 4", NULL));
  ms_assert_dup(dup_lines(f), "고블린*|slime 2");
  g_assert_cmpfloat(ms_view_heat(f->view, score, 20), ==, -1);
  g_assert_cmpfloat(ms_view_heat(f->view, score, 30), ==, 1);
  MsExtras more = {(MsExtraSpec[]){{"rank", "Rank"}, {"score", "Score"}}, 2, read_score};
  ms_view_set_extras(f->view, &more);
  g_assert_true(ms_view_field(f->view, ms_view_n_fields(f->view) - 1) == score);
  ms_view_set_extras(f->view, NULL);
  g_assert_null(ms_view_sort_field(f->view, NULL));
}

static void test_owner(void) {
  g_autoptr(MsDocument) document = ms_test_document("encounters", "name\ncave\nmarsh", "slots",
                                                    "encounter|weight\ncave|1\nmarsh|2", NULL);
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_SLOTS));

  ms_view_confine(view, NULL, ms_test_row(document, "encounters", "cave"));
  ms_assert_dup(dup_titles(view, 1), "breed");
  MsEdit *edit = ms_edit_begin(document, "Add");
  ms_edit_append_lines(edit, view, 1);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(document, "slots", "encounter", "cave|cave|marsh");
  g_assert_cmpuint(ms_view_n_lines(view), ==, 2);
}

/* Text that embeds a number must sort as the number does, with ties in their first order. */
static void test_many_rows_sort_in_order(void) {
  enum { COUNT = 3000 };
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  g_autoptr(GString) sheet = g_string_new("name|whole:int|part:number|words:text");
  static const char *const COLUMNS[] = {"whole", "part", "words"};
  int numbers[COUNT];

  for (guint i = 0; i < COUNT; i++) {
    numbers[i] = g_rand_int_range(random, 0, 1200);
    g_string_append_printf(sheet, "\nm%u|%d|%de-1|a rather long name %d", i, numbers[i] - 600,
                           numbers[i] - 600, numbers[i]);
  }
  g_autoptr(MsDocument) document = ms_test_document("breeds", sheet->str, NULL);
  for (guint round = 0; round < 2 * G_N_ELEMENTS(COLUMNS); round++) {
    g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_BREEDS));
    const MsColumn *column = ms_test_column(document, "breeds", COLUMNS[round / 2]);
    bool descending = round % 2;
    ms_view_sort(view, ms_view_find_field(view, column), descending);
    const MsRow *rows = ms_view_rows(view);
    g_assert_cmpuint(ms_view_n_lines(view), ==, COUNT);
    for (guint i = 1; i < COUNT; i++) {
      int rise = (numbers[rows[i]] - numbers[rows[i - 1]]) * (descending ? -1 : 1);
      g_assert_true(rise > 0 || (rise == 0 && rows[i] > rows[i - 1]));
    }
  }
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer)) {
  g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add("/view/tree", test_tree);
  add("/view/misspelt-parent-keeps-its-line", test_misspelt_parent_keeps_its_line);
  add("/view/sort", test_sort);
  add("/view/filter-without-matches", test_cursor_outlasts_a_filter_without_matches);
  add("/view/rows-come-and-go-while-sorted", test_rows_come_and_go_while_sorted);
  add("/view/child-while-sorted", test_a_child_follows_its_parent_while_sorted);
  add("/view/filter", test_filter);
  add("/view/insert-while-filtered", test_rows_are_inserted_in_place_while_filtered);
  add("/view/selection", test_selection);
  add("/view/a-cell-is-taken-out", test_a_cell_is_taken_out);
  add("/view/cursor-stays-when-its-row-goes", test_cursor_stays_when_its_row_goes);
  add("/view/travel", test_travel);
  add("/view/layout", test_layout);
  add("/view/extras", test_extras);
  g_test_add_func("/view/owner", test_owner);
  g_test_add_func("/view/many-rows-sort-in-order", test_many_rows_sort_in_order);
  return g_test_run();
}
