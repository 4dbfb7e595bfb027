#include "sheet/row-search.h"
#include "support/sheets.h"

static char *dup_found(const MsTable *table, const char *query) {
  g_autoptr(GArray) rows = ms_table_search_rows(table, query);
  GString *names = g_string_new(NULL);
  for (guint i = 0; i < rows->len; i++)
    g_string_append_printf(names, "%s%s", i ? "|" : "",
                           ms_row_name(table, g_array_index(rows, MsRow, i)));
  return g_string_free(names, FALSE);
}

static void test_best_first(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|abstract\nwombat\nbig bat\nbat base|true\n|\nbattler\nBat\nboat\n박쥐", NULL);
  const MsTable *breeds = ms_document_table(document, MS_TABLE_BREEDS);
  ms_assert_dup(dup_found(breeds, "bat"), "Bat|battler|big bat|wombat|boat");
  ms_assert_dup(dup_found(breeds, ""), "wombat|big bat|battler|Bat|boat|박쥐");
  ms_assert_dup(dup_found(breeds, "ㅂㅈ"), "박쥐");
  ms_assert_dup(dup_found(breeds, "x"), "");
  ms_assert_dup(dup_found(ms_document_table(document, MS_TABLE_SKILLS), "bat"), "");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/row-search/best-first", test_best_first);
  return g_test_run();
}
