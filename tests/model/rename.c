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

static void test_name_that_looks_like_a_formula(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|parent|hp\na||5\nb|a", "passives",
                       "name|kind|breed\np|spawn_on_death|a", NULL);
  ms_test_type(document, "breeds", "a", "name", "=1+1");
  ms_assert_problems(document, "");
  ms_assert_values(document, "passives", "breed", "=1+1");
}

static void test_taken_name_moves_no_reference(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|parent|hp\na||5\nb||6\nc|b", NULL);
  MsEdit *edit = ms_edit_begin(document, "Rename");
  ms_edit_rename_row(edit, ms_document_table(document, MS_TABLE_BREEDS), 1, "A");
  g_assert_false(ms_edit_commit(edit, NULL));
  ms_test_type(document, "breeds", "b", "name", "A");
  ms_assert_texts(document, "breeds", "parent", "||b");
}

static MsDocument *new_wolves(void) {
  return ms_test_document("breeds", "name|parent|hp\none||5\ntwo||6\npup 1|one\npup 2|two", NULL);
}

static void test_references_outlast_a_mistaken_name(void) {
  static const char *const MISTAKES[][2] = {{"two"}, {""}, {"a;b"}, {"", "TWO"}, {"pup 2", ""}};
  for (guint i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
    g_autoptr(MsDocument) document = new_wolves();
    for (guint m = 0; m < 2 && MISTAKES[i][m]; m++)
      ms_test_type(document, "breeds", "#1", "name", MISTAKES[i][m]);
    ms_test_type(document, "breeds", "#1", "name", "alpha");
    ms_assert_texts(document, "breeds", "parent", "||alpha|two");
    ms_document_undo(document);
    ms_test_type(document, "breeds", "#1", "name", "beta");
    ms_assert_texts(document, "breeds", "parent", "||beta|two");
    ms_assert_problems(document, "");
  }
}

static void test_a_lost_name_that_another_row_took_stays_there(void) {
  g_autoptr(MsDocument) document = new_wolves();
  ms_test_type(document, "breeds", "#1", "name", "");
  ms_test_type(document, "breeds", "#2", "name", "one");
  ms_test_type(document, "breeds", "#1", "name", "alpha");
  ms_assert_texts(document, "breeds", "parent", "||one|one");
}

static void test_the_other_row_of_a_clash_keeps_its_references(void) {
  g_autoptr(MsDocument) document = new_wolves();
  ms_test_type(document, "breeds", "#1", "name", "two");
  ms_test_type(document, "breeds", "#2", "name", "beta");
  ms_assert_texts(document, "breeds", "parent", "||one|beta");
  ms_test_type(document, "breeds", "#2", "parent", "two");
  ms_test_type(document, "breeds", "#1", "name", "alpha");
  ms_assert_texts(document, "breeds", "parent", "|alpha|alpha|beta");
}

static void test_the_fix_for_a_clash_goes_to_the_row_that_made_it(void) {
  g_autoptr(MsDocument) document = new_wolves();
  ms_test_type(document, "breeds", "#1", "name", "two");
  const MsProblem *clash = ms_document_problems(document).items;
  g_auto(GStrv) fixes = ms_problem_dup_fixes(clash);
  g_assert_cmpstrv(fixes, ((const char *[]){"Call Row 1 “one” Again", NULL}));
  MsEdit *edit = ms_edit_begin(document, "Fix");
  ms_edit_fix(edit, clash, 0);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_values(document, "breeds", "hp", "5|6|5|6");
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
      "slots", "iv:roll", "rules", "name|formula\ndamage|=amount + attacker.iv", NULL);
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
  g_test_add_func("/rename/lost-name-taken", test_a_lost_name_that_another_row_took_stays_there);
  g_test_add_func("/rename/other-row-of-a-clash",
                  test_the_other_row_of_a_clash_keeps_its_references);
  g_test_add_func("/rename/fix-for-a-clash", test_the_fix_for_a_clash_goes_to_the_row_that_made_it);
  g_test_add_func("/rename/formula-like", test_name_that_looks_like_a_formula);
  g_test_add_func("/rename/taken", test_taken_name_moves_no_reference);
  g_test_add_func("/rename/rule", test_element_in_a_rule);
  g_test_add_func("/rename/column-and-table", test_column_and_table);
  g_test_add_func("/rename/free-names", test_free_names_count_on);
  return g_test_run();
}
