#include "exchange/team/diff-text.h"
#include "exchange/team/merge.h"
#include "model/rename.h"
#include "support/sheets.h"

static MsDocument *merge(MsDocument *base, MsDocument *ours, MsDocument *theirs, guint conflicts) {
  MsMerge result;
  g_autoptr(GError) error = NULL;
  ms_merge(base, ours, theirs, &result, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(result.n_conflicts, ==, conflicts);
  return result.document;
}

/* A project with one table given, and the rows that tables of slots and steps refer to. */
static MsDocument *project(const char *table, const char *sheet) {
  if (!sheet)
    return ms_document_new();
  if (g_str_equal(table, "slots"))
    return ms_test_document("breeds", "name|hp\nrat|1\nbat|1\nowl|1\nelk|1", "encounters",
                            "name|total\ncave|=none\nbog|=none", table, sheet, NULL);
  if (g_str_equal(table, "steps"))
    return ms_test_document("skills", "name|kind|radius\ns|area|1", "patterns", "name\np", table,
                            sheet, NULL);
  return ms_test_document(table, sheet, NULL);
}

static MsDocument *merge_sheets(const char *table, const char *base, const char *ours,
                                const char *theirs, guint conflicts) {
  g_autoptr(MsDocument) b = project(table, base);
  g_autoptr(MsDocument) o = project(table, ours);
  g_autoptr(MsDocument) t = project(table, theirs);
  return merge(b, o, t, conflicts);
}

static void check_conflict(MsDocument *merged, const char *table, const char *row,
                           const char *column, const char *ours, const char *theirs) {
  g_autofree char *both = ms_conflict_dup_text(ours, theirs);
  MsColumn *found = ms_test_column(merged, table, column);
  g_assert_cmpstr(ms_cell_text(found, ms_test_row(merged, table, row)), ==, both);
  g_assert_cmpint(ms_cell_problem(found, ms_test_row(merged, table, row)), ==, MS_PROBLEM_CONFLICT);
}

static void test_cells_and_rows(void) {
  g_autoptr(MsDocument) merged = merge_sheets("breeds", "name|hp|exp\na|1|1\nb|2|2\nc|3|3\nd|4|4",
                                              "name|hp|exp\na|10|1\nx|7|7\nb|2|5\nd|4|4",
                                              "name|hp|exp\na|1|\ny|8|8\nb|2|5\nc|3|3", 0);
  ms_assert_texts(merged, "breeds", "name", "a|x|y|b");
  ms_assert_texts(merged, "breeds", "hp", "10|7|8|2");
  ms_assert_texts(merged, "breeds", "exp", "|7|8|5");
}

static void test_conflicts_keep_both_sides(void) {
  g_autoptr(MsDocument) merged =
      merge_sheets("breeds", "name|hp\na|1\nb|2\nc|3", "name|hp\na|5\nc|30\nnew|70",
                   "name|hp\na|\nb|20\nnew|80", 4);
  check_conflict(merged, "breeds", "a", "hp", "5", "");
  check_conflict(merged, "breeds", "#2", "name", "c", "");
  check_conflict(merged, "breeds", "#3", "name", "", "b");
  check_conflict(merged, "breeds", "new", "hp", "70", "80");
}

static void test_renames_reach_the_other_side(void) {
  const char *base = "name|parent|hp|exp|iv:int\nslime||80|3|9";
  const char *renamed = "name|parent|hp|exp|luck:int\nblob||80|3|9";
  const char *edited = "name|parent|hp|exp|iv:int\nslime||90|3|9\nking|slime|=iv*2||";
  for (int swap = 0; swap < 2; swap++) {
    g_autoptr(MsDocument) merged =
        merge_sheets("breeds", base, swap ? edited : renamed, swap ? renamed : edited, 0);
    ms_assert_texts(merged, "breeds", "parent", "|blob");
    ms_assert_texts(merged, "breeds", "hp", "90|=luck*2");
    ms_assert_problems(merged, "");
  }
}

static void test_many_renames_reach_the_other_side(void) {
  g_autoptr(GString) base = g_string_new("name|hp|exp|parent");
  g_autoptr(GString) ours = g_string_new("name|hp|exp|parent");
  for (int i = 1; i <= 300; i++) {
    g_string_append_printf(base, "\nold%d|%d|%d", i, i, i);
    g_string_append_printf(ours, "\nnew%d|%d|%d", i, i, i);
  }
  g_autofree char *theirs = g_strconcat(base->str, "\ncub|||old300", NULL);
  g_autoptr(MsDocument) merged = merge_sheets("breeds", base->str, ours->str, theirs, 0);
  g_assert_cmpstr(ms_cell_text(ms_test_column(merged, "breeds", "parent"),
                               ms_test_row(merged, "breeds", "cub")),
                  ==, "new300");
}

static void test_a_renamed_table_takes_new_uses_along(void) {
  const char *curve = "name|life:int\n1|50\n2|70";
  g_autoptr(MsDocument) base = project("curve", curve);
  g_autoptr(MsDocument) renamed = project("growth", curve);
  g_autoptr(MsDocument) theirs =
      ms_test_document("curve", curve, "breeds",
                       "name|hp|stage:ref::curve\na|=lookup(\"CURVE\", 2, \"life\")|1", NULL);
  g_autoptr(MsDocument) merged = merge(base, renamed, theirs, 0);
  ms_assert_texts(merged, "breeds", "hp", "=lookup(\"growth\", 2, \"life\")");
  ms_assert_problems(merged, "");
}

static void test_a_lookalike_takes_no_edits_in_silence(void) {
  g_autoptr(MsDocument) merged = merge_sheets(
      "breeds", "name|level|hp|damage|exp\nbat|3|20|2|", "name|level|hp|damage|exp\nwolf|3|20|7|",
      "name|parent|level|hp|damage|exp\nbat||3|20|2|55\npup|bat||||", 1);
  check_conflict(merged, "breeds", "wolf", "exp", "", "55");
  ms_assert_texts(merged, "breeds", "parent", "|bat");
}

static void test_a_column_that_both_added_widens(void) {
  g_autoptr(MsDocument) merged =
      merge_sheets("breeds", "name\na\nb", "name|k:int\na|1\nb|", "name|k:number\na|\nb|1.5", 0);
  ms_assert_values(merged, "breeds", "k", "1|1.5");
}

static void test_columns(void) {
  g_autoptr(MsDocument) merged =
      merge_sheets("breeds", "name|old:text|used:text|iv:int:0\na|x|p|\nb|y|q|",
                   "name|iv:int:1|mine:bool\na||true\nb||",
                   "name|old:text|used:text|iv:int:0|yours:color\na|x|p||red\nb|y|r|5|", 1);
  g_assert_null(ms_table_find_column(ms_document_table(merged, MS_TABLE_BREEDS), "old"));
  ms_assert_values(merged, "breeds", "iv", "1|5");
  ms_assert_values(merged, "breeds", "mine", "true|");
  ms_assert_values(merged, "breeds", "yours", "#ff0000|");
  check_conflict(merged, "breeds", "b", "used", "", "r");

  g_autoptr(MsDocument) defaults = merge_sheets(
      "breeds", "name|hp|iv:int:0\na|1|", "name|hp|iv:int:1\na|1|", "name|hp|iv:int:2\na|1|", 1);
  g_assert_cmpint(ms_document_problems(defaults).items[0].code, ==, MS_PROBLEM_CONFLICT);
}

static void test_tables(void) {
  const char *curve = "name|life:int\n1|50\n2|70", *steeper = "name|life:int\n1|50\n2|90";
  g_autoptr(MsDocument) added = merge_sheets("curve", NULL, NULL, curve, 0);
  ms_assert_values(added, "curve", "life", "50|70");
  g_autoptr(MsDocument) twice = merge_sheets("curve", NULL, steeper, curve, 1);
  check_conflict(twice, "curve", "2", "life", "90", "70");
  g_autoptr(MsDocument) deleted = merge_sheets("curve", curve, curve, NULL, 0);
  g_assert_null(ms_document_find_table(deleted, "curve"));
  g_autoptr(MsDocument) contested = merge_sheets("curve", curve, NULL, steeper, 1);
  ms_assert_texts(contested, "curve", "life", "50|90");

  g_autoptr(MsDocument) base = project("curve", curve);
  g_autoptr(MsDocument) ours = project("curve", steeper);
  g_autoptr(MsDocument) theirs = project("growth", curve);
  g_autoptr(MsDocument) renamed = merge(base, ours, theirs, 0);
  ms_assert_texts(renamed, "growth", "life", "50|90");
}

#define SLOTS "encounter|breed|weight\n"

static void test_slots(void) {
  g_autoptr(MsDocument) merged =
      merge_sheets("slots", SLOTS "cave|rat|60\ncave|bat|40\nbog|rat|9",
                   SLOTS "cave|owl|5\ncave|rat|60\ncave|bat|40\nbog|rat|9\nbog|owl|2",
                   SLOTS "bog|elk|9\nbog|owl|2\ncave|bat|45\ncave|elk|1", 0);
  ms_assert_texts(merged, "slots", "encounter", "cave|bog|bog|cave|cave");
  ms_assert_texts(merged, "slots", "breed", "owl|elk|owl|bat|elk");
  ms_assert_texts(merged, "slots", "weight", "5|9|2|45|1");
}

/* Git merges a source folder's slots without their encounters. */
static void test_slots_follow_an_unseen_owner(void) {
  g_autoptr(MsDocument) merged =
      merge_sheets("slots", SLOTS "den|rat|60\nden|bat|40", SLOTS "lair|rat|60\nlair|bat|40",
                   SLOTS "den|rat|60\nden|bat|45", 0);
  ms_assert_texts(merged, "slots", "encounter", "lair|lair");
  ms_assert_texts(merged, "slots", "weight", "60|45");
}

static void test_an_ambiguous_slot_is_a_conflict(void) {
  /* We kept one of two rats, and nothing tells which. */
  g_autoptr(MsDocument) merged =
      merge_sheets("slots", "encounter|breed|weight|count\ncave|rat|60|\ncave|rat|40|",
                   "encounter|breed|weight|count\ncave|rat|100|",
                   "encounter|breed|weight|count\ncave|rat|60|3\ncave|rat|40|", 1);
  check_conflict(merged, "slots", "#1", "count", "", "3");
}

static void test_a_contested_owner_keeps_its_rows(void) {
  g_autoptr(MsDocument) base = project("slots", SLOTS "cave|rat|60");
  g_autoptr(MsDocument) ours = ms_test_document("breeds", "name|hp\nrat|1\nbat|1\nowl|1\nelk|1",
                                                "encounters", "name|total\nbog|=none", NULL);
  g_autoptr(MsDocument) theirs = ms_document_copy(base);
  ms_test_type(theirs, "encounters", "cave", "rate", "5");
  g_autoptr(MsDocument) merged = merge(base, ours, theirs, 1);
  ms_assert_texts(merged, "slots", "weight", "60");
}

#define STEPS "pattern|skill|time|anchor|index\n"

static void test_steps_keep_their_targets(void) {
  g_autoptr(MsDocument) merged = merge_sheets(
      "steps", STEPS "p|s|1||\np|s|2|step|1", STEPS "p|s|0||\np|s|1||\np|s|1.5||\np|s|2|step|2",
      STEPS "p|s|0.5||\np|s|1||\np|s|2|step|2\np|s|3|previous|2", 0);
  ms_assert_texts(merged, "steps", "time", "0|0.5|1|1.5|2|3");
  ms_assert_texts(merged, "steps", "index", "||||3|3");
}

static void test_two_orders_of_steps_conflict(void) {
  g_autoptr(MsDocument) merged =
      merge_sheets("steps", STEPS "p|s|1||\np|s|2||\np|s|3||", STEPS "p|s|2||\np|s|1||\np|s|3||",
                   STEPS "p|s|2||\np|s|3||\np|s|1||", 2);
  check_conflict(merged, "steps", "#2", "time", "1", "3");
  check_conflict(merged, "steps", "#3", "time", "3", "1");
}

static void test_clean_changes_can_clash(void) {
  g_autoptr(MsDocument) base = project("breeds", "name|parent|hp\na||1\nbad||x");
  g_autoptr(MsDocument) ours = project("breeds", "name|parent|hp\nbad||x");
  g_autoptr(MsDocument) theirs = project("breeds", "name|parent|hp\na||1\nbad||x\nb|a|2");
  g_autoptr(MsDocument) merged = merge(base, ours, theirs, 0);
  g_autoptr(GArray) errors = ms_merge_dup_new_errors(merged, ours, theirs);
  g_assert_cmpuint(errors->len, ==, 1);
  g_assert_cmpint(g_array_index(errors, MsProblem, 0).code, ==, MS_PROBLEM_UNKNOWN_REFERENCE);
}

static void edit_at_random(MsDocument *document, GRand *random) {
  static const char *const words[] = {"cave", "bog", "rat", "p", "1", "2", "step", "", "new"};
  static const MsTableKind kinds[] = {MS_TABLE_BREEDS, MS_TABLE_SLOTS, MS_TABLE_ENCOUNTERS};
  MsTable *table = ms_document_table(document, kinds[g_rand_int_range(random, 0, 3)]);
  guint n_rows = ms_table_n_rows(table), position = g_rand_int(random) % (n_rows + 1);
  MsRow row = n_rows ? ms_table_row(table, g_rand_int(random) % n_rows) : MS_NO_ROW;
  int action = n_rows ? g_rand_int_range(random, 0, 5) : 0;
  MsEdit *edit = ms_edit_begin(document, "");
  if (action == 0)
    row = ms_edit_insert_rows(edit, table, position, 1);
  if (action == 1)
    ms_edit_delete_rows(edit, table, &row, 1);
  else if (action == 2)
    ms_edit_move_rows(edit, table, &row, 1, position);
  else
    ms_edit_type(edit, ms_table_column(table, action ? g_rand_int_range(random, 0, 5) : 0), row,
                 words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))]);
  ms_edit_commit(edit, NULL);
}

static void assert_same(MsDocument *a, MsDocument *b) {
  g_autoptr(MsDiff) diff = ms_diff_new(a, b);
  ms_assert_dup(ms_diff_dup_text(diff, MS_DIFF_TEXT), "No changes.\n");
}

/* When only one side has changed anything, or both have done the same, that is the result. */
static void test_random_edits(void) {
  g_autoptr(MsDocument) base =
      project("slots", SLOTS "cave|rat|60\ncave|rat|60\ncave|bat|40\nbog|rat|9\nbog|owl|9");
  for (guint32 seed = 0; seed < 300; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(MsDocument) edited = ms_document_copy(base);
    g_autoptr(MsDocument) other = ms_document_copy(base);
    for (guint32 i = 0; i <= seed % 12; i++) {
      edit_at_random(edited, random);
      edit_at_random(other, random);
    }
    MsDocument *const sides[][2] = {{edited, base}, {base, edited}, {edited, edited}};
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++) {
      g_autoptr(MsDocument) merged = merge(base, sides[i][0], sides[i][1], 0);
      assert_same(merged, edited);
    }
    MsMerge both;
    g_assert_true(ms_merge(base, edited, other, &both, NULL));
    if (both.n_conflicts > 0)
      g_assert_cmpuint(ms_document_problems(both.document).n_errors, >, 0);
    g_object_unref(both.document);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/merge/cells-and-rows", test_cells_and_rows);
  g_test_add_func("/merge/conflicts-keep-both-sides", test_conflicts_keep_both_sides);
  g_test_add_func("/merge/renames-reach-the-other-side", test_renames_reach_the_other_side);
  g_test_add_func("/merge/many-renames", test_many_renames_reach_the_other_side);
  g_test_add_func("/merge/renamed-table", test_a_renamed_table_takes_new_uses_along);
  g_test_add_func("/merge/lookalike", test_a_lookalike_takes_no_edits_in_silence);
  g_test_add_func("/merge/added-column-widens", test_a_column_that_both_added_widens);
  g_test_add_func("/merge/columns", test_columns);
  g_test_add_func("/merge/tables", test_tables);
  g_test_add_func("/merge/slots", test_slots);
  g_test_add_func("/merge/unseen-owner", test_slots_follow_an_unseen_owner);
  g_test_add_func("/merge/ambiguous-slot", test_an_ambiguous_slot_is_a_conflict);
  g_test_add_func("/merge/contested-owner", test_a_contested_owner_keeps_its_rows);
  g_test_add_func("/merge/steps-keep-their-targets", test_steps_keep_their_targets);
  g_test_add_func("/merge/two-orders-of-steps", test_two_orders_of_steps_conflict);
  g_test_add_func("/merge/clean-changes-can-clash", test_clean_changes_can_clash);
  g_test_add_func("/merge/random-edits", test_random_edits);
  return g_test_run();
}
