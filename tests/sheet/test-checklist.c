#include "sheet/checklist.h"
#include "support/sheets.h"

static void test_ticking(void) {
  static const struct {
    const char *row, *items[2];
    guint count;
    const char *text;
  } CASES[] = {
      {"base", {"b", "c"}, 2, "b; c"},
      {"base", {NULL}, 0, ""},
      {"heir", {"b", "c"}, 2, "=inherited + \"c\" - \"a\""},
      {"heir", {NULL}, 0, "=none"},
      {"builder", {"a", "B"}, 2, ""},
      {"rebel", {"a", "c"}, 2, "a; c"},
      {"waiting", {"c"}, 1, "=inherited + \"c\""},
      {"waiting", {NULL}, 0, ""},
  };
  g_autoptr(MsDocument) document = ms_test_document("breeds",
                                                    "name|parent|tags:list\n"
                                                    "base||a; b\n"
                                                    "heir|base|\n"
                                                    "builder|base|=inherited + \"c\"\n"
                                                    "rebel|base|c\n"
                                                    "bare\n"
                                                    "waiting|bare",
                                                    NULL);
  MsColumn *tags = ms_test_column(document, "breeds", "tags");

  for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
    MsRow row = ms_test_row(document, "breeds", CASES[i].row);
    ms_assert_dup(ms_cell_dup_list_text(tags, row, CASES[i].items, CASES[i].count), CASES[i].text);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/checklist/ticking", test_ticking);
  return g_test_run();
}
