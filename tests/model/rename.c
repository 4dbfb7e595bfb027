/* References and formulas follow a new name, in one undo step. */
#include "model/rename.h"
#include "support/sheets.h"

static void test_row(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("passives", "name|kind\nslow|custom\nslower|custom", "breeds",
                       "name|parent|hp|passives|notes|favourite:ref:slow:passives\n"
                       "slow||1|slower;  SLOW|slow\n"
                       "b|slow|=if(favourite == \"slow\", 2, 3)|=inherited - \"Slow\"",
                       NULL);
  g_autoptr(GArray) uses = ms_row_dup_uses(ms_document_table(document, MS_TABLE_PASSIVES), 0);
  g_assert_cmpuint(uses->len, ==, 4);

  ms_test_type(document, "passives", "slow", "name", " 느린 \"발\" ");
  ms_assert_problems(document, "");
  ms_assert_texts(document, "breeds", "passives",
                  "slower;  느린 \"발\"|=inherited - \"느린 \"\"발\"\"\"");
  ms_assert_values(document, "breeds", "favourite", "느린 \"발\"|느린 \"발\"");
  ms_assert_values(document, "breeds", "hp", "1|2");
  ms_assert_texts(document, "breeds", "parent", "|slow");
  ms_assert_texts(document, "breeds", "notes", "slow|");

  ms_document_undo(document);
  ms_assert_texts(document, "breeds", "passives", "slower;  SLOW|=inherited - \"Slow\"");
  ms_assert_problems(document, "");
}

static MsDocument *with_chart(void) {
  return ms_test_document(
      "elements", "name\nember\nfrost", "chart",
      "name|ember:number|frost:number\nember|1|2\nfrost|3|4", "prices",
      "name|ember:number\nember|9", "breeds",
      "name|element|hp|exp\nimp|ember|=lookup(\"chart\", element, \"frost\")|=lookup(\"prices\", \"ember\", \"ember\")",
      "rules", "name|formula\ndamage|=amount*lookup(\"chart\", element, defender.element)", NULL);
}

static void test_chart_follows_its_elements(void) {
  g_autoptr(MsDocument) document = with_chart();
  ms_test_type(document, "elements", "ember", "name", "flame");
  ms_assert_texts(document, "chart", "name", "flame|frost");
  ms_assert_texts(document, "chart", "flame", "1|3");
  ms_assert_texts(document, "prices", "name", "ember");
  ms_assert_values(document, "breeds", "hp", "2");
  ms_test_type(document, "elements", "frost", "name", "ice");
  ms_assert_texts(document, "breeds", "hp", "=lookup(\"chart\", element, \"ice\")");
  ms_assert_problems(document, "");

  ms_document_undo(document);
  ms_document_undo(document);
  ms_assert_texts(document, "chart", "name", "ember|frost");
  ms_assert_texts(document, "chart", "ember", "1|3");
}

static void test_chart_follows_a_swap(void) {
  g_autoptr(MsDocument) document = with_chart();
  MsRow rows[] = {ms_test_row(document, "elements", "ember"),
                  ms_test_row(document, "elements", "frost")};
  MsEdit *edit = ms_edit_begin(document, "Swap");
  ms_edit_type_column(edit, ms_test_column(document, "elements", "name"), rows,
                      (const char *[]){"frost", "ember"}, 2);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(document, "chart", "name", "frost|ember");
  ms_assert_texts(document, "chart", "frost", "1|3");
  ms_assert_values(document, "breeds", "hp", "2");
  ms_assert_problems(document, "");
}

static void test_chart_that_was_renamed_first(void) {
  g_autoptr(MsDocument) document = with_chart();
  ms_test_type(document, "chart", "ember", "name", "flame");
  ms_test_type(document, "elements", "ember", "name", "flame");
  ms_assert_texts(document, "chart", "name", "flame|frost");
  ms_assert_texts(document, "chart", "flame", "1|3");
}

static void test_name_that_looks_like_a_formula(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|parent|hp\na||5\nb|a", "passives",
                       "name|kind|breed\np|spawn_on_death|a", NULL);
  ms_test_type(document, "breeds", "a", "name", "=1+1");
  ms_assert_problems(document, "");
  ms_assert_values(document, "passives", "breed", "=1+1");
}

static MsDocument *new_wolves(void) {
  return ms_test_document("breeds", "name|parent|hp\none||5\ntwo||6\npup 1|one\npup 2|two", NULL);
}

/* Types the "|"-separated names into rows from the one at `first` on, as one edit. */
static bool type_names(MsDocument *document, guint first, const char *names) {
  MsTable *table = ms_document_table(document, MS_TABLE_BREEDS);
  g_auto(GStrv) texts = g_strsplit(names, "|", -1);
  MsEdit *edit = ms_edit_begin(document, "Names");
  ms_edit_type_column(edit, ms_table_role_column(table, MS_ROLE_NAME), ms_table_rows(table) + first,
                      (const char *const *)texts, g_strv_length(texts));
  return ms_edit_commit(edit, NULL);
}

static void test_a_taken_name_is_refused_where_references_are_at_stake(void) {
  g_autoptr(MsDocument) document = new_wolves();
  g_assert_false(type_names(document, 0, " TWO"));
  g_assert_false(type_names(document, 1, "one"));
  g_assert_false(type_names(document, 0, "pup 2"));
  g_assert_false(type_names(document, 0, "new|new"));
  g_assert_false(type_names(document, 0, "one|one|one"));
  ms_assert_texts(document, "breeds", "name", "one|two|pup 1|pup 2");

  /* Nothing refers to this row, and "two" stays with the earlier one. */
  g_assert_true(type_names(document, 3, "two"));
  ms_assert_problems(document, "duplicate-name breeds:4:name");
  g_assert_true(type_names(document, 3, "cub"));
  ms_assert_texts(document, "breeds", "parent", "||one|two");
}

static void test_references_stay_with_rows_that_swap_or_shift_names(void) {
  g_autoptr(MsDocument) document = new_wolves();
  g_assert_true(type_names(document, 0, "two|one"));
  ms_assert_values(document, "breeds", "hp", "5|6|5|6");
  g_assert_true(type_names(document, 0, "one|zero"));
  ms_assert_texts(document, "breeds", "parent", "||one|zero");
  ms_assert_values(document, "breeds", "hp", "5|6|5|6");
}

static void test_references_outlast_a_mistaken_name(void) {
  static const char *const MISTAKES[][2] = {{""}, {"a;b"}, {"", "a;b"}, {"a;b", ""}};
  for (guint i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
    g_autoptr(MsDocument) document = new_wolves();
    for (guint m = 0; m < 2 && MISTAKES[i][m]; m++)
      ms_test_type(document, "breeds", "#1", "name", MISTAKES[i][m]);
    g_assert_false(type_names(document, 0, "two"));
    g_assert_false(type_names(document, 1, "one"));
    ms_test_type(document, "breeds", "#1", "name", "alpha");
    ms_assert_texts(document, "breeds", "parent", "||alpha|two");
    ms_document_undo(document);
    ms_test_type(document, "breeds", "#1", "name", "beta");
    ms_assert_texts(document, "breeds", "parent", "||beta|two");
    ms_assert_problems(document, "");
  }
}

static void test_the_fix_for_a_cleared_name_brings_it_back(void) {
  g_autoptr(MsDocument) document = new_wolves();
  ms_test_type(document, "breeds", "#1", "name", "");
  const MsProblem *missing = ms_document_problems(document).items;
  g_auto(GStrv) fixes = ms_problem_dup_fixes(missing);
  g_assert_cmpstr(fixes[0], ==, "Call It “one” Again");
  MsEdit *edit = ms_edit_begin(document, "Fix");
  ms_edit_fix(edit, missing, 0);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_values(document, "breeds", "hp", "5|6|5|6");
}

static void test_namesakes_from_a_file(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|parent|hp\nwolf||5\nwolf||6\npup|wolf", NULL);
  g_assert_false(type_names(document, 0, " "));
  g_assert_true(type_names(document, 0, "wolf|wolf"));
  for (guint renamed = 0; renamed < 2; renamed++) {
    g_assert_true(type_names(document, renamed, "dog"));
    ms_assert_values(document, "breeds", "hp", "5|6|5");
    ms_document_undo(document);
  }
}

static void test_a_used_builtin_name_cannot_be_cleared(void) {
  g_autoptr(MsDocument) document = new_wolves();
  MsTable *behaviours = ms_document_table(document, MS_TABLE_BEHAVIOURS);
  for (int clears = false; clears <= true; clears++) {
    MsEdit *edit = ms_edit_begin(document, "Name");
    ms_edit_type(edit, ms_table_role_column(behaviours, MS_ROLE_NAME),
                 ms_table_row(behaviours, clears), clears ? "" : "mine");
    g_assert_cmpint(ms_edit_commit(edit, NULL), ==, !clears);
  }
}

/* Whatever names are typed, a reference means its own row or none. */
static void test_random_names_steal_no_reference(void) {
  static const char *const NAMES[] = {"one", "two", "three", "ONE", "four", " ", "a;b"};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint round = 0; round < 300; round++) {
    g_autoptr(MsDocument) document = ms_test_document(
        "breeds", "name|parent\none\ntwo\nthree\npup 1|one\npup 2|two\npup 3|three", NULL);
    const MsTable *table = ms_document_table(document, MS_TABLE_BREEDS);
    for (guint step = 0; step < 8; step++) {
      gint first = g_rand_int_range(random, 0, 3);
      g_autoptr(GString) names = g_string_new(NULL);
      for (gint n = g_rand_int_range(random, 1, 4 - first); n > 0; n--)
        g_string_append_printf(names, "%s%s",
                               NAMES[g_rand_int_range(random, 0, G_N_ELEMENTS(NAMES))],
                               n > 1 ? "|" : "");
      type_names(document, first, names->str);
      for (MsRow row = 0; row < 3; row++)
        g_assert_cmpuint(ms_row_parent(table, row + 3), ==,
                         ms_row_name(table, row) ? row : MS_NO_ROW);
    }
  }
}

static void test_element_in_a_rule(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "elements", "name\nfire", "rules",
      "name|formula\ndamage|=if(element == \"fire\" and defender.name != \"fire\", 2, 1)", NULL);
  ms_test_type(document, "elements", "fire", "name", "flame");
  g_assert_cmpstr(ms_cell_text(ms_test_column(document, "rules", "formula"), 0), ==,
                  "=if(element == \"flame\" and defender.name != \"fire\", 2, 1)");
}

static void test_column_and_table(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "curve", "name|life:int\nlow|50", "breeds",
      "name|iv:int:2|tier:ref:low:curve|hp\na|||=lookup(\"curve\", \"low\", \"life\") + IV",
      "slots", "iv:roll", "rules", "name|formula\ndamage|=amount + attacker.iv", "players", "name",
      NULL);
  MsEdit *edit = ms_edit_begin(document, "Rename");
  MsTable *curve = ms_document_find_table(document, "curve");
  ms_edit_rename_column(edit, ms_test_column(document, "breeds", "iv"), "Own Value");
  ms_edit_rename_column(edit, ms_test_column(document, "curve", "life"), "체력");
  ms_edit_rename_row(edit, curve, 0, "bottom");
  ms_edit_rename_table(edit, curve, "growth");
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_problems(document, "");
  ms_assert_texts(document, "breeds", "hp",
                  "=lookup(\"growth\", \"bottom\", \"체력\") + [Own Value]");
  ms_assert_values(document, "breeds", "hp", "52");
  ms_assert_values(document, "breeds", "tier", "bottom");
  g_assert_nonnull(ms_test_column(document, "slots", "Own Value"));
  g_assert_cmpstr(ms_cell_text(ms_test_column(document, "rules", "formula"), 0), ==,
                  "=amount + attacker.[Own Value]");
}

static void test_free_names_count_on(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name\nbat\nbat 2\ngoblin 09\nmon_rat\nmon_elk_01\n1001", NULL);
  const MsTable *table = ms_document_table(document, MS_TABLE_BREEDS);
  g_autoptr(GPtrArray) names = ms_table_dup_free_names(table, ms_table_rows(table), 6);
  g_ptr_array_add(names, NULL);
  ms_assert_dup(g_strjoinv("|", (char **)names->pdata),
                "bat 3|bat 4|goblin 10|mon_rat_2|mon_elk_02|1002");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/rename/row", test_row);
  g_test_add_func("/rename/by-way-of-a-mistake", test_references_outlast_a_mistaken_name);
  g_test_add_func("/rename/taken", test_a_taken_name_is_refused_where_references_are_at_stake);
  g_test_add_func("/rename/swap", test_references_stay_with_rows_that_swap_or_shift_names);
  g_test_add_func("/rename/fix", test_the_fix_for_a_cleared_name_brings_it_back);
  g_test_add_func("/rename/namesakes", test_namesakes_from_a_file);
  g_test_add_func("/rename/built-in", test_a_used_builtin_name_cannot_be_cleared);
  g_test_add_func("/rename/random", test_random_names_steal_no_reference);
  g_test_add_func("/rename/formula-like", test_name_that_looks_like_a_formula);
  g_test_add_func("/rename/rule", test_element_in_a_rule);
  g_test_add_func("/rename/chart", test_chart_follows_its_elements);
  g_test_add_func("/rename/chart-swap", test_chart_follows_a_swap);
  g_test_add_func("/rename/chart-first", test_chart_that_was_renamed_first);
  g_test_add_func("/rename/column-and-table", test_column_and_table);
  g_test_add_func("/rename/free-names", test_free_names_count_on);
  return g_test_run();
}
