/* Filtering by ticks, columns that find their own type, and numbers in narrow cells. */
#include "sheet/cell-look.h"
#include "sheet/clipboard-cells.h"
#include "sheet/entering.h"
#include "sheet/rows.h"
#include "sheet/untyped-columns.h"
#include "support/sheets.h"

static char *dup_lines(MsView *view) {
  GString *names = g_string_new(NULL);
  for (guint line = 0; line < ms_view_n_lines(view); line++)
    g_string_append_printf(names, "%s%s", line ? " " : "",
                           ms_row_name(ms_view_table(view), ms_view_row(view, line)));
  return g_string_free(names, FALSE);
}

static const MsField *field_named(MsView *view, const char *name) {
  return ms_view_find_field(view, ms_table_find_column(ms_view_table(view), name));
}

static char *dup_values(MsView *view, const char *column) {
  g_autoptr(GArray) values = ms_view_dup_tick_values(view, field_named(view, column));
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < values->len; i++) {
    MsTickValue value = g_array_index(values, MsTickValue, i);
    g_string_append_printf(text, "%s%s:%u ", value.ticked ? "" : "-", value.text, value.n_rows);
  }
  return g_string_free(text, FALSE);
}

static void set_tick(MsView *view, const char *column, const char *text, bool ticked) {
  g_autoptr(GArray) values = ms_view_dup_tick_values(view, field_named(view, column));
  for (guint i = 0; i < values->len; i++)
    if (g_str_equal(g_array_index(values, MsTickValue, i).text, text))
      g_array_index(values, MsTickValue, i).ticked = ticked;
  ms_view_set_ticks(view, field_named(view, column), values);
}

static void test_ticks(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|parent|hp|tags:list\nwolf||100|fur; fang\npup|wolf||\nrat||9|fur\nbat||20|",
      NULL);
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_BREEDS));
  ms_assert_dup(dup_values(view, "hp"), "9:1 20:1 100:2 ");
  ms_assert_dup(dup_values(view, "tags"), "fang:2 fur:3 :1 ");

  set_tick(view, "tags", "fur", false);
  ms_assert_dup(dup_lines(view), "wolf pup bat");
  ms_assert_dup(dup_values(view, "tags"), "fang:2 -fur:3 :1 ");
  ms_assert_dup(dup_values(view, "hp"), "20:1 100:2 ");
  set_tick(view, "hp", "20", false);
  g_assert_true(ms_view_set_filter(view, "pup", NULL));
  ms_assert_dup(dup_lines(view), "pup");
  g_assert_true(ms_view_set_filter(view, "", NULL));

  ms_test_type(document, "breeds", "pup", "hp", "20");
  ms_assert_dup(dup_lines(view), "wolf pup");
  g_assert_true(ms_view_is_stale(view));
  g_assert_true(ms_view_reapply(view, NULL));
  ms_assert_dup(dup_lines(view), "wolf");

  set_tick(view, "hp", "20", true);
  g_assert_false(ms_view_has_ticks(view, field_named(view, "hp")));
  ms_view_clear_ticks(view);
  ms_assert_dup(dup_lines(view), "wolf pup rat bat");
  g_assert_true(ms_view_is_tree(view));
}

static MsType type_after(MsUntypedColumns *untyped, MsColumn *column, guint position,
                         const char *text) {
  MsEdit *edit = ms_edit_begin(ms_table_document(ms_column_table(column)), "Type");
  ms_edit_set(edit, column, ms_table_row(ms_column_table(column), position), text);
  ms_untyped_columns_settle(untyped, edit);
  g_assert_true(ms_edit_commit(edit, NULL));
  return ms_column_spec(column)->type;
}

static void test_untyped_columns(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\nwolf|5\nrat|3", NULL);
  g_autoptr(MsUntypedColumns) untyped = ms_untyped_columns_new();
  MsTable *breeds = ms_document_table(document, MS_TABLE_BREEDS);
  MsEdit *edit = ms_edit_begin(document, "Add");
  MsColumn *gold = ms_untyped_columns_add(untyped, edit, breeds, "gold");
  MsColumn *code = ms_untyped_columns_add(untyped, edit, breeds, "code");
  MsColumn *worth = ms_untyped_columns_add(untyped, edit, breeds, "worth");
  g_assert_true(ms_edit_commit(edit, NULL));

  g_assert_cmpint(type_after(untyped, gold, 0, "12"), ==, MS_TYPE_INT);
  ms_document_undo(document);
  g_assert_cmpint(ms_column_spec(gold)->type, ==, MS_TYPE_TEXT);
  g_assert_cmpint(type_after(untyped, gold, 0, "12"), ==, MS_TYPE_INT);
  g_assert_cmpint(type_after(untyped, gold, 1, "1x"), ==, MS_TYPE_INT);
  ms_assert_problems(document, "bad-value breeds:2:gold");
  g_assert_cmpint(type_after(untyped, gold, 1, "2.5"), ==, MS_TYPE_NUMBER);
  g_assert_cmpint(type_after(untyped, worth, 0, "=hp*2"), ==, MS_TYPE_NUMBER);
  ms_assert_values(document, "breeds", "worth", "10|");
  g_assert_cmpint(type_after(untyped, code, 0, "007"), ==, MS_TYPE_TEXT);
  ms_untyped_columns_forget(untyped, code);
  g_assert_cmpint(type_after(untyped, code, 0, "7"), ==, MS_TYPE_TEXT);
}

static void test_brief_numbers(void) {
  static const struct {
    double number;
    int n_digits;
    const char *text;
  } CASES[] = {{1234567, 3, "1.23M"}, {1234567, 1, "1M"},   {999600, 3, "1M"},
               {-45678, 2, "-46k"},   {12.3456, 3, "12.3"}, {0.04567, 2, "0.046"},
               {3.1e15, 1, "3e15"},   {2.5e-7, 2, "2.5e-7"}};
  for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(GString) text = g_string_new(NULL);
    ms_number_append_brief(CASES[i].number, CASES[i].n_digits, text);
    g_assert_cmpstr(text->str, ==, CASES[i].text);
  }
}

/* Types on the blank line of these breeds, and returns everyone's hp. */
static char *dup_hp_after_typing(const char *breeds, const char *column, const char *text) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", breeds, NULL);
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_BREEDS));
  MsEdit *edit = ms_edit_begin(document, "Typing");
  ms_edit_type_new_line(edit, view, ms_test_column(document, "breeds", column), text);
  g_assert_true(ms_edit_commit(edit, NULL));
  return ms_test_dup_values(document, "breeds", "hp");
}

static void test_new_row_joins_the_family(void) {
#define FAMILY "name|parent|abstract|hp\nbase||true|=2*5\nrat|base||20\npup|rat||"
  ms_assert_dup(dup_hp_after_typing(FAMILY, "name", "wolf"), "10|20|20|10");
  ms_assert_dup(dup_hp_after_typing(FAMILY, "parent", "rat"), "10|20|20|20");
  ms_assert_dup(dup_hp_after_typing(FAMILY "\nloner|||5", "name", "wolf"), "10|20|20|5|");
  ms_assert_dup(dup_hp_after_typing("name|hp\nrat|20", "name", "wolf"), "20|");
}

static void paste_on_last_line(MsDocument *document, const char *text, MsPasteMode mode) {
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_BREEDS));
  g_autoptr(MsClip) clip = ms_clip_new_from_text(text, NULL);
  ms_view_move_to(view, (MsSpot){ms_view_n_lines(view), 0});
  MsEdit *edit = ms_edit_begin(document, "Paste");
  ms_range_free(ms_edit_paste(edit, view, clip, mode));
  g_assert_true(ms_edit_commit(edit, NULL));
}

static void test_pasted_row_joins_the_family(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", FAMILY, NULL);
  paste_on_last_line(document, "imp\t\nkit\trat\n", MS_PASTE_CELLS);
  ms_assert_texts(document, "breeds", "parent", "|base|rat|base|rat");
}

static void test_new_columns_read_numbers(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp", NULL);
  paste_on_last_line(document,
                     "name\t골드\tcrit\tmass\tcode\n"
                     "a\t5\t45%\t2.5\t1,000\n"
                     "b\t1,000\t2.5%\t1,200\t007\n",
                     MS_PASTE_ALL_COLUMNS);
  g_assert_cmpint(ms_column_spec(ms_test_column(document, "breeds", "골드"))->type, ==,
                  MS_TYPE_INT);
  ms_assert_values(document, "breeds", "골드", "5|1000");
  ms_assert_values(document, "breeds", "crit", "45|2.5");
  ms_assert_values(document, "breeds", "mass", "2.5|1200");
  ms_assert_values(document, "breeds", "code", "1,000|007");
}

static void test_usual_headers(void) {
  static const char *const HEADERS[] = {"Monster\tLv\tMax HP\tATK\tGold",
                                        "이름\t레벨\t체력\t공격력\tGold"};
  for (guint i = 0; i < G_N_ELEMENTS(HEADERS); i++) {
    g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp", NULL);
    g_autofree char *text = g_strconcat(HEADERS[i], "\nimp\t2\t1,500\t7\t9\n", NULL);
    paste_on_last_line(document, text, MS_PASTE_ALL_COLUMNS);
    ms_assert_values(document, "breeds", "name", "imp");
    ms_assert_values(document, "breeds", "level", "2");
    ms_assert_values(document, "breeds", "hp", "1500");
    ms_assert_values(document, "breeds", "damage", "7");
    ms_assert_values(document, "breeds", "Gold", "9");
  }
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp", NULL);
  paste_on_last_line(document, "name\tHealth\thp\nimp\t1\t2\n", MS_PASTE_ALL_COLUMNS);
  ms_assert_values(document, "breeds", "hp", "2");
  ms_assert_values(document, "breeds", "Health", "1");
  paste_on_last_line(document, "monster\nrat\n", MS_PASTE_ALL_COLUMNS);
  ms_assert_values(document, "breeds", "name", "imp|monster|rat");
}

static MsDocument *new_world(void) {
  return ms_test_document("breeds", "name|hp|crit:number|factor:number\nwolf|5|20|0.25", "skills",
                          "name\nclub\nstunning blow\nhit\nrun\nhit, run", "encounters",
                          "name|pick\npack|all\nfield|one", "slots",
                          "encounter|breed|weight\npack|wolf|\nfield|wolf|100", NULL);
}

static void test_usual_forms(void) {
  static const struct {
    const char *table, *column, *entered, *kept;
  } CASES[] = {
      {"breeds", "skills", "club, stunning blow", "club; stunning blow"},
      {"breeds", "skills", "hit, run", "hit, run"},
      {"breeds", "skills", "hit, run; club,hit", "hit, run; club; hit"},
      {"breeds", "skills", "club, kick", "club, kick"},
      {"breeds", "target_win", "60-80", "60..80"},
      {"breeds", "target_win", "60 - 80%", "60..80%"},
      {"breeds", "target_win", "80-60", "80-60"},
      {"breeds", "target_seconds", "1.5–4", "1.5..4"},
      {"breeds", "level", "4-6", "4-6"},
      {"breeds", "hp", "50%", "50%"},
      {"breeds", "hp", "1,500", "1500"},
      {"breeds", "speed", "1,500", "1,500"},
      {"breeds", "evasion", "150%", "150"},
      {"breeds", "crit", "45%", "45"},
      {"breeds", "factor", "45%", "45%"},
      {"breeds", "notes", "4-6", "4-6"},
      {"slots", "level", "4-6", "4..6"},
      {"slots", "count", "2d6-1", "2d6-1"},
      {"slots", "weight", "70%", "70"},
      {"skills", "scale", "150%", "1.5"},
      {"skills", "scale", "=150%", "=150%"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(MsDocument) document = new_world();
    MsColumn *column = ms_test_column(document, CASES[i].table, CASES[i].column);
    MsRow row = ms_test_row(document, CASES[i].table, "#1");
    MsEdit *edit = ms_edit_begin(document, "Typing");
    ms_edit_enter(edit, column, row, CASES[i].entered);
    g_assert_true(ms_edit_commit(edit, NULL));
    g_assert_cmpstr(ms_cell_text(column, row), ==, CASES[i].kept);
  }
}

static void test_weight_follows_pick(void) {
  g_autoptr(MsDocument) document = new_world();
  const MsColumn *weights = ms_test_column(document, "slots", "weight");
  g_assert_false(ms_cell_is_used(weights, ms_test_row(document, "slots", "#1")));
  g_assert_true(ms_cell_is_used(weights, ms_test_row(document, "slots", "#2")));
  ms_test_type(document, "encounters", "pack", "pick", "one");
  g_assert_true(ms_cell_is_used(weights, ms_test_row(document, "slots", "#1")));
}

static void test_cell_address_gets_a_hint(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\nwolf|=B2*2", NULL);
  ms_assert_dup(ms_problem_dup_message(ms_document_problems(document).items),
                "There is no column “B2”. A formula names its row’s columns, as in =level*2 "
                "(at character 2).");
}

static void test_problem_counts_within_the_owner(void) {
  g_autoptr(MsDocument) document = new_world();
  MsProblem problem = {ms_test_column(document, "slots", "breed"),
                       ms_test_row(document, "slots", "#2")};
  ms_assert_dup(ms_problem_dup_place(&problem), "slots, row 2 (row 1 of field), breed");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/habits/ticks", test_ticks);
  g_test_add_func("/habits/untyped-columns", test_untyped_columns);
  g_test_add_func("/habits/brief-numbers", test_brief_numbers);
  g_test_add_func("/habits/new-row-joins-the-family", test_new_row_joins_the_family);
  g_test_add_func("/habits/pasted-row-joins-the-family", test_pasted_row_joins_the_family);
  g_test_add_func("/habits/new-columns-read-numbers", test_new_columns_read_numbers);
  g_test_add_func("/habits/usual-headers", test_usual_headers);
  g_test_add_func("/habits/usual-forms", test_usual_forms);
  g_test_add_func("/habits/weight-follows-pick", test_weight_follows_pick);
  g_test_add_func("/habits/cell-address-gets-a-hint", test_cell_address_gets_a_hint);
  g_test_add_func("/habits/problem-counts-within-the-owner", test_problem_counts_within_the_owner);
  return g_test_run();
}
