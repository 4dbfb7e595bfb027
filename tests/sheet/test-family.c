/* Commands that know about inheritance. */
#include "sheet/family.h"
#include "support/sheets.h"

/* `rows` are names with spaces between them. */
static MsRange *range_of(MsDocument *document, const char *rows, const char *column) {
  MsRange *range = ms_range_new(ms_document_table(document, MS_TABLE_BREEDS));
  g_auto(GStrv) names = g_strsplit(rows, " ", -1);
  for (char **name = names; *name; name++) {
    MsRow row = ms_test_row(document, "breeds", *name);
    g_array_append_val(range->rows, row);
  }
  g_ptr_array_add(range->columns, ms_test_column(document, "breeds", column));
  return range;
}

static void test_new_child(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|parent|hp\nbat||5\nold|bat\nrat||6", NULL);
  MsEdit *edit = ms_edit_begin(document, "Child");
  ms_edit_add_child(edit, ms_document_table(document, MS_TABLE_BREEDS), 0);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(document, "breeds", "name", "bat|old|bat 2|rat");
  ms_assert_values(document, "breeds", "hp", "5|5|5|6");
}

static void test_reset(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|parent|hp\na||5\nb|a|5\nc|a|6\nd|a|=level*5", NULL);
  g_autoptr(MsRange) range = range_of(document, "b c d", "hp");
  g_ptr_array_add(range->columns, ms_test_column(document, "breeds", "parent"));
  MsEdit *edit = ms_edit_begin(document, "Reset");
  g_assert_cmpuint(ms_edit_reset_to_inherited(edit, range, true), ==, 1);
  ms_assert_texts(document, "breeds", "hp", "5||6|=level*5");
  g_assert_cmpuint(ms_edit_reset_to_inherited(edit, range, false), ==, 2);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_values(document, "breeds", "hp", "5|5|5|5");
}

static bool move_up(MsDocument *document, const char *rows) {
  g_autoptr(MsRange) range = range_of(document, rows, "hp");
  MsEdit *edit = ms_edit_begin(document, "Move");
  ms_edit_move_up_to_parent(edit, range);
  return ms_edit_commit(edit, NULL);
}

static void test_move_up(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|parent|hp\na||10\nb|a|=inherited*3\nc|a|7\nd|a", NULL);
  g_assert_false(move_up(document, "b c"));
  g_assert_true(move_up(document, "b"));
  ms_assert_texts(document, "breeds", "hp", "=10*3||7|");
  g_assert_true(move_up(document, "c"));
  ms_assert_texts(document, "breeds", "hp", "7|||");
}

static void remove_breeds(MsDocument *document, const char *rows, MsRemoval removal) {
  g_autoptr(MsRange) range = range_of(document, rows, "name");
  MsEdit *edit = ms_edit_begin(document, "Delete");
  ms_edit_remove_rows(edit, range->table, ms_range_rows(range), range->rows->len, removal);
  g_assert_true(ms_edit_commit(edit, NULL));
}

static MsDocument *generations(void) {
  return ms_test_document("breeds",
                          "name|parent|level|hp|damage|tags:list\n"
                          "root||1|=level*5|3\n"
                          "mid|root||=inherited/2|8|x; y\n"
                          "leaf|mid|3|=inherited*10||=inherited + \"inherited\"\n"
                          "twig|leaf|5\n"
                          "other||1|1|1",
                          "passives", "name|kind|breed\np|spawn_on_death|mid", NULL);
}

static void test_delete_keeps_values_and_formulas(void) {
  g_autoptr(MsDocument) document = generations();
  remove_breeds(document, "mid", (MsRemoval){MS_NO_ROW, true});
  ms_assert_values(document, "breeds", "parent", "|root|leaf|");
  ms_assert_values(document, "breeds", "hp", "5|80|130|1");
  ms_assert_texts(document, "breeds", "hp", "=level*5|=round(inherited/2)*10||1");
  ms_assert_values(document, "breeds", "damage", "3|8|8|1");
  ms_assert_values(document, "breeds", "tags", "|x; y; inherited|x; y; inherited|");
  ms_assert_texts(document, "breeds", "tags", "|x; y; inherited||");
  ms_assert_problems(document, "unknown-reference passives:1:breed");
}

static void test_delete_with_a_replacement(void) {
  g_autoptr(MsDocument) document = generations();
  remove_breeds(document, "root mid", (MsRemoval){ms_test_row(document, "breeds", "other"), true});
  ms_assert_values(document, "breeds", "parent", "other|leaf|");
  ms_assert_values(document, "breeds", "hp", "80|130|1");
  ms_assert_values(document, "passives", "breed", "other");
  ms_document_undo(document);

  remove_breeds(document, "mid", (MsRemoval){ms_test_row(document, "breeds", "twig"), false});
  ms_assert_values(document, "breeds", "parent", "|root|leaf|");
  ms_assert_values(document, "breeds", "hp", "5|150|250|1");
  ms_assert_problems(document, "");
}

static void test_slots_go_with_their_encounter(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "encounters", "name\ncave\nlake", "slots", "encounter|weight\ncave|1\nlake|2\ncave|3", NULL);
  MsEdit *edit = ms_edit_begin(document, "Delete");
  ms_edit_remove_rows(edit, ms_document_table(document, MS_TABLE_ENCOUNTERS), (MsRow[]){0}, 1,
                      (MsRemoval){MS_NO_ROW});
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(document, "slots", "weight", "2");
  g_assert_cmpint(ms_table_kind(ms_document_undo(document).table), ==, MS_TABLE_ENCOUNTERS);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/family/new-child", test_new_child);
  g_test_add_func("/family/reset", test_reset);
  g_test_add_func("/family/move-up", test_move_up);
  g_test_add_func("/family/delete/keep", test_delete_keeps_values_and_formulas);
  g_test_add_func("/family/delete/replace", test_delete_with_a_replacement);
  g_test_add_func("/family/delete/owned", test_slots_go_with_their_encounter);
  return g_test_run();
}
