#include "sheet/cell-look.h"
#include "support/sheets.h"

static MsDocument *new_family(void) {
  return ms_test_document("breeds",
                          "name|parent|hp|speed\n"
                          "base||100|=10/3\n"
                          "child|base||\n"
                          "twin|base|100|\n"
                          "elite|base|=inherited*2|\n"
                          "broken||lots|\n"
                          "heir|broken||\n"
                          "bare|||",
                          NULL);
}

static void test_origins(void) {
  static const struct {
    const char *row;
    MsValueOrigin origin;
    bool computed;
    const char *words;
  } CASES[] = {
      {"base", MS_ORIGIN_OWN, false, ""},
      {"child", MS_ORIGIN_INHERITED, false, "inherited from base"},
      {"twin", MS_ORIGIN_REDUNDANT, false, "the same as it would inherit from base"},
      {"elite", MS_ORIGIN_OVERRIDE, true, "overrides 100 from base"},
      {"bare", MS_ORIGIN_DEFAULT, false, ""},
  };
  g_autoptr(MsDocument) document = new_family();
  MsColumn *hp = ms_test_column(document, "breeds", "hp");

  for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
    MsRow row = ms_test_row(document, "breeds", CASES[i].row);
    g_assert_cmpint(ms_cell_look(hp, row).origin, ==, CASES[i].origin);
    g_assert_cmpint(ms_cell_look(hp, row).computed, ==, CASES[i].computed);
    ms_assert_dup(ms_cell_dup_origin(hp, row), CASES[i].words);
  }
}

static char *dup_shown(MsView *view, const char *row, const char *column) {
  MsDocument *document = ms_table_document(ms_view_table(view));
  GString *text = g_string_new(NULL);

  ms_view_get_text(view, ms_view_find_field(view, ms_test_column(document, "breeds", column)),
                   ms_test_row(document, "breeds", row), text);
  return g_string_free(text, FALSE);
}

static void test_words(void) {
  g_autoptr(MsDocument) document = new_family();
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_BREEDS));

  ms_assert_dup(dup_shown(view, "child", "speed"), "3.3333");
  ms_assert_dup(dup_shown(view, "broken", "hp"), "lots");
  ms_assert_dup(dup_shown(view, "heir", "hp"), "?");
  ms_test_type(document, "breeds", "base", "target_win", "65%");
  ms_test_type(document, "breeds", "twin", "target_win", "60..70");
  ms_assert_dup(dup_shown(view, "child", "target_win"), "65");
  ms_assert_dup(dup_shown(view, "twin", "target_win"), "60..70");
  g_autofree char *trouble = ms_cell_dup_trouble(ms_test_column(document, "breeds", "hp"),
                                                 ms_test_row(document, "breeds", "heir"));
  g_assert_nonnull(strstr(trouble, "broken"));
  ms_view_move_to(view, (MsSpot){1, 2});
  ms_assert_dup(ms_view_dup_announcement(view), "hp, child, 100, inherited from base");
}

static void test_a_name_shows_a_missed_target(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\na|1\nb|2", NULL);
  const MsColumn *names = ms_test_column(document, "breeds", "name");
  MsFinding finding = {ms_test_column(document, "breeds", "target_seconds"), 1, "Too quick."};
  ms_document_set_findings(document, &finding, 1);
  g_assert_cmpint(ms_cell_look(names, 0).problem, ==, MS_PROBLEM_NONE);
  g_assert_cmpint(ms_cell_look(names, 1).problem, ==, MS_PROBLEM_OFF_TARGET);
  ms_assert_dup(ms_cell_dup_trouble(names, 1), "Too quick.");
  ms_assert_problems(document, "off-target breeds:2:target_seconds");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/look/origins", test_origins);
  g_test_add_func("/look/words", test_words);
  g_test_add_func("/look/missed-target", test_a_name_shows_a_missed_target);
  return g_test_run();
}
