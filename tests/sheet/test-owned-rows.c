#include "sheet/clipboard-cells.h"
#include "sheet/owned-rows.h"
#include "sheet/rows.h"
#include "support/sheets.h"

static MsDocument *new_marsh(void) {
  return ms_test_document(
      "breeds", "name|hp\nSlime|5\nbat|5", "encounters",
      "name|pick|total\nmarsh||\ncave|all|\npond||=none\nvoid||", "slots",
      "encounter|breed|weight|count\nmarsh|slime|20|\ncave|bat||2..4\nmarsh|bat|50|\n"
      "marsh|SLIME|10|\ncave|slime||\npond|bta|3|\npond|bat|x|\npond|slime|1|",
      NULL);
}

static char *dup_shares(MsDocument *document, const char *encounter) {
  g_autoptr(MsSlotShares) shares = ms_shares_new(ms_document_find_table(document, "encounters"),
                                                 ms_test_row(document, "encounters", encounter));
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%g/%g", shares->sum, shares->total);
  for (guint i = 0; i < shares->breeds->len; i++) {
    MsSlotShare share = g_array_index(shares->breeds, MsSlotShare, i);
    g_string_append_printf(text, " %s:%g", share.breed, share.percent);
  }
  return g_string_free(text, FALSE);
}

static void test_shares(void) {
  g_autoptr(MsDocument) document = new_marsh();
  ms_assert_dup(dup_shares(document, "marsh"), "80/100 Slime:37.5 bat:62.5");
  ms_assert_dup(dup_shares(document, "cave"), "4/nan bat:75 Slime:25");
  ms_assert_dup(dup_shares(document, "pond"), "4/nan bta:75 Slime:25");
  ms_assert_dup(dup_shares(document, "void"), "0/100");
}

static void test_problem(void) {
  g_autoptr(MsDocument) document = new_marsh();
  const MsTable *encounters = ms_document_find_table(document, "encounters");
  MsRow marsh = ms_test_row(document, "encounters", "marsh");
  g_assert_cmpint(ms_shares_problem(encounters, marsh).code, ==, MS_PROBLEM_WEIGHT_TOTAL);
  ms_test_type(document, "slots", "#1", "weight", "40");
  g_assert_cmpint(ms_shares_problem(encounters, marsh).code, ==, MS_PROBLEM_NONE);
}

static void test_numbers_in_an_owner(void) {
  g_autoptr(MsDocument) document = ms_test_document("encounters", "name\na\nb", "slots",
                                                    "encounter\na\nb\na\nlost\na\nb\na", NULL);
  const MsTable *slots = ms_document_table(document, MS_TABLE_SLOTS);
  const guint numbers[] = {1, 1, 2, 0, 3, 2, 4};
  for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
    g_assert_cmpuint(ms_row_number_in_owner(slots, ms_table_row(slots, i)), ==, numbers[i]);
}

static void test_owned_tables(void) {
  g_autoptr(MsDocument) document = ms_document_new();
  g_autoptr(GString) pairs = g_string_new(NULL);
  for (guint i = 0; i < ms_document_n_tables(document); i++) {
    const MsTable *table = ms_document_table(document, i), *owned = ms_table_owned_table(table);
    if (owned)
      g_string_append_printf(pairs, "%s:%s ", ms_table_name(table), ms_table_name(owned));
  }
  g_assert_cmpstr(pairs->str, ==,
                  "breeds:drops encounters:slots runs:stages "
                  "arenas:walls patterns:steps behaviours:transitions ");
}

/* Types so many slots into an encounter, and returns its weights and any problem. */
static char *dup_weights_after_typing(const char *pick_and_total, const char *slots, guint count) {
  g_autofree char *encounters = g_strconcat("name|pick|total\ne|", pick_and_total, NULL);
  g_autofree char *rows = g_strconcat("encounter|breed|weight", slots, NULL);
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp\nbat|5", "encounters", encounters, "slots", rows, NULL);
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_SLOTS));
  ms_view_confine(view, NULL, ms_test_row(document, "encounters", "e"));
  for (guint i = 0; i < count; i++) {
    MsEdit *edit = ms_edit_begin(document, "Typing");
    ms_edit_type_new_line(edit, view, ms_test_column(document, "slots", "breed"), "bat");
    g_assert_true(ms_edit_commit(edit, NULL));
  }
  g_autofree char *weights = ms_test_dup_values(document, "slots", "weight");
  MsProblems problems = ms_document_problems(document);
  g_assert_cmpuint(problems.length, <=, 1);
  return g_strjoin(" ", weights,
                   problems.length ? ms_problem_code_name(problems.items->code) : NULL, NULL);
}

static void test_new_slots_have_weights(void) {
  ms_assert_dup(dup_weights_after_typing("|", "", 1), "100");
  ms_assert_dup(dup_weights_after_typing("|", "", 3), "34|33|33");
  ms_assert_dup(dup_weights_after_typing("|", "\ne|bat|60", 2), "60|40|50 weight-total");
  ms_assert_dup(dup_weights_after_typing("|", "\ne|bat|=100", 1), "100|100 weight-total");
  ms_assert_dup(dup_weights_after_typing("|", "\ne|bat|90\ne|bat|30", 1), "90|30|60 weight-total");
  ms_assert_dup(dup_weights_after_typing("|=none", "", 2), "1|1");
  ms_assert_dup(dup_weights_after_typing("|=none", "\ne|bat|50\ne|bat|25", 1), "50|25|38");
  ms_assert_dup(dup_weights_after_typing("all|", "", 2), "|");
}

static void test_pasted_slots_have_weights(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp\nbat|5", "encounters", "name\ne", "slots",
                       "encounter|breed|weight\ne|bat|59", NULL);
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_SLOTS));
  ms_view_confine(view, NULL, ms_test_row(document, "encounters", "e"));
  ms_view_move_to(view, (MsSpot){1, 0});
  g_autoptr(MsClip) clip = ms_clip_new_from_values("bat\nbat");
  MsEdit *edit = ms_edit_begin(document, "Paste");
  ms_range_free(ms_edit_paste(edit, view, clip, MS_PASTE_CELLS));
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(document, "slots", "weight", "59|21|20");
  ms_assert_problems(document, "");

  ms_view_move_to(view, (MsSpot){3, 0});
  edit = ms_edit_begin(document, "Paste");
  ms_range_free(ms_edit_paste(edit, view, clip, MS_PASTE_CELLS));
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(document, "slots", "weight", "59|21|20|33|33");
  ms_assert_problems(document, "weight-total encounters:1:total");
}

static void test_labels_count_within_the_owner(void) {
  g_autoptr(MsDocument) document = new_marsh();
  const MsTable *slots = ms_document_table(document, MS_TABLE_SLOTS);
  ms_assert_dup(ms_row_dup_label(slots, ms_table_row(slots, 4)), "cave, row 2");
}

static void test_new_encounters_follow_the_others(void) {
  g_autoptr(MsDocument) document = ms_test_document("encounters", "name|pick\nnight|all", NULL);
  g_autoptr(MsView) view = ms_view_new(ms_document_find_table(document, "encounters"));
  MsEdit *edit = ms_edit_begin(document, "Add");
  ms_edit_type_new_line(edit, view, ms_test_column(document, "encounters", "name"), "dawn");
  g_assert_true(ms_edit_commit(edit, NULL));
  edit = ms_edit_begin(document, "Insert");
  ms_range_free(ms_edit_insert_lines(edit, view, false));
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(document, "encounters", "pick", "all|all|all");

  ms_test_type(document, "encounters", "night", "pick", "one");
  edit = ms_edit_begin(document, "Add");
  ms_edit_append_lines(edit, view, 1);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_texts(document, "encounters", "pick", "all|one|all|");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/owned/shares", test_shares);
  g_test_add_func("/owned/problem", test_problem);
  g_test_add_func("/owned/tables", test_owned_tables);
  g_test_add_func("/owned-rows/new-slots-have-weights", test_new_slots_have_weights);
  g_test_add_func("/owned-rows/pasted-slots-have-weights", test_pasted_slots_have_weights);
  g_test_add_func("/owned-rows/numbers", test_numbers_in_an_owner);
  g_test_add_func("/owned-rows/labels", test_labels_count_within_the_owner);
  g_test_add_func("/owned-rows/new-encounters", test_new_encounters_follow_the_others);
  return g_test_run();
}
