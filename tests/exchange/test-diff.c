#include "exchange/team/diff-fights.h"
#include "exchange/team/diff-text.h"
#include "support/sheets.h"

#include <jansson.h>

#define FAMILY                                                                                     \
  "name|parent|level|hp\nbase||10|=level*12\nelite|base|20|=inherited*1.5\nelder|elite|30|\n"

static char *dup_report(MsDocument *before, MsDocument *after, MsDiffStyle style) {
  g_autoptr(MsDiff) diff = ms_diff_new(before, after);
  return ms_diff_dup_text(diff, style);
}

static void check_table(const char *table, const char *old, const char *new, const char *expected) {
  const char *breeds = g_str_equal(table, "breeds") ? "elements" : "breeds";
  g_autoptr(MsDocument) before = ms_test_document(breeds, "name\nrat\nbat\nowl", "encounters",
                                                  "name\ncave\nbog", table, old, NULL);
  g_autoptr(MsDocument) after = ms_test_document(breeds, "name\nrat\nbat\nowl", "encounters",
                                                 "name\ncave\nbog", table, new, NULL);
  ms_assert_dup(dup_report(before, after, MS_DIFF_TEXT), expected);
}

static void test_a_change_lists_its_descendants(void) {
  g_autoptr(MsDocument) before = ms_test_document("breeds", FAMILY, NULL);
  g_autoptr(MsDocument) after = ms_document_copy(before);
  ms_assert_dup(dup_report(before, after, MS_DIFF_TEXT), "No changes.\n");
  ms_test_type(after, "breeds", "base", "hp", "=level*10");
  ms_assert_dup(dup_report(before, after, MS_DIFF_TEXT),
                "breeds\n  base: hp 120 (=level*12) → 100 (=level*10)\n"
                "    Affects elite hp 360 → 300, elder hp 540 → 450\n");
  ms_assert_dup(dup_report(before, after, MS_DIFF_MARKDOWN),
                "## breeds\n\n- **base**: hp 120 (=level\\*12) → 100 (=level\\*10)\n"
                "  - Affects elite hp 360 → 300, elder hp 540 → 450\n");
}

static void test_rows_and_columns(void) {
  check_table("breeds", "name|hp\na|1\nb|2", "name|hp|speed\na|1|5\nc|9|",
              "breeds\n  a: speed 3 (default) → 5\n  c: added (hp 9)\n  b: removed (hp 2)\n");
  check_table("breeds", "name|hp\na|1\nb|2", "name|hp\nb|2\na|1",
              "breeds\n  breeds: rows put in another order\n");
  check_table("breeds", "name|iv:int:0|x:text\na|1|q", "name|luck:int:0|y:int\na|1|4",
              "breeds\n  luck: column renamed from iv\n  y: column added (int)\n"
              "  x: column removed\n  a: y empty → 4\n");
  check_table("breeds", "name|iv:int:0\na|", "name|iv:int:3\na|",
              "breeds\n  iv: column iv (int, default 0) → iv (int, default 3)\n\n"
              "Through lookups and defaults\n  breeds: a iv 0 → 3\n");
}

static void test_a_rename_is_one_change(void) {
  g_autoptr(MsDocument) before = ms_test_document("breeds", FAMILY, "encounters", "name\ne",
                                                  "slots", "encounter|breed\ne|base", NULL);
  g_autoptr(MsDocument) after = ms_document_copy(before);
  ms_test_type(after, "breeds", "base", "name", "root");
  ms_test_type(after, "encounters", "e", "name", "marsh");
  ms_assert_dup(dup_report(before, after, MS_DIFF_TEXT),
                "breeds\n  root: name base → root\n\nencounters\n  marsh: name e → marsh\n");
}

static void test_an_inserted_slot_shifts_nothing(void) {
  check_table(
      "slots", "encounter|breed|weight\ncave|rat|60\ncave|bat|40\nbog|rat|100",
      "encounter|breed|weight\nbog|rat|100\ncave|owl|10\ncave|rat|50\ncave|bat|40",
      "slots\n  cave, row 1: added (breed owl, weight 10)\n  cave, row 2: weight 60 → 50\n");
}

static void test_json(void) {
  g_autoptr(MsDocument) before = ms_test_document("breeds", FAMILY, NULL);
  g_autoptr(MsDocument) after = ms_document_copy(before);
  ms_test_type(after, "breeds", "elder", "level", "");
  g_autoptr(MsDiff) diff = ms_diff_new(before, after);
  g_autofree char *text = ms_diff_dup_json(diff);
  json_auto_t *found = json_loads(text, 0, NULL);
  json_auto_t *expected = json_loads(
      "{\"changes\": [{\"table\": \"breeds\", \"name\": \"elder\", \"row\": 3, \"kind\": \"cell\", "
      "\"column\": \"level\", \"old\": \"30\", \"new\": null, \"old_value\": 30, \"new_value\": 20, "
      "\"affected\": [{\"table\": \"breeds\", \"name\": \"elder\", \"row\": 3, \"column\": \"hp\", "
      "\"old_value\": 540, \"new_value\": 360}]}], \"also_affected\": []}",
      0, NULL);
  g_assert_true(json_equal(found, expected));
}

static void test_win_rates(void) {
  g_autoptr(MsDocument) before =
      ms_test_document("breeds", "name|hp|damage\nrat|50|1\nbat|50|1\nchest||", NULL);
  g_autoptr(MsDocument) after = ms_document_copy(before);
  ms_test_type(after, "breeds", "bat", "damage", "9999");
  ms_test_type(after, "breeds", "chest", "damage", "1");
  g_autoptr(MsDiff) diff = ms_diff_new(before, after);
  g_assert_true(ms_diff_measure_wins(diff, 50, 1, &(MsWork){0}, NULL));
  g_assert_cmpuint(diff->win_changes->len, ==, 1);
  const MsWinChange *change = &g_array_index(diff->win_changes, MsWinChange, 0);
  g_assert_cmpstr(ms_row_name(change->place.table, change->place.row), ==, "bat");
  g_assert_cmpfloat(change->before, ==, 1);
  g_assert_cmpfloat(change->after, ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/diff/a-change-lists-its-descendants", test_a_change_lists_its_descendants);
  g_test_add_func("/diff/rows-and-columns", test_rows_and_columns);
  g_test_add_func("/diff/a-rename-is-one-change", test_a_rename_is_one_change);
  g_test_add_func("/diff/an-inserted-slot-shifts-nothing", test_an_inserted_slot_shifts_nothing);
  g_test_add_func("/diff/json", test_json);
  g_test_add_func("/diff/win-rates", test_win_rates);
  return g_test_run();
}
