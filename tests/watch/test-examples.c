/* The examples and the templates open without a problem, and fight as their targets say. */
#include "balance/sweep.h"
#include "balance/target-band.h"
#include "sheet/rows.h"
#include "store/bundled.h"
#include "store/project.h"
#include "support/sheets.h"

enum { FIGHTS = 400 };

static MsDocument *load(const char *kind, const MsBundled *project) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", kind, project->name, NULL);
  g_autoptr(GError) error = NULL;
  MsDocument *document = ms_project_load(path, NULL, &error);
  g_assert_no_error(error);
  ms_assert_problems(document, "");
  return document;
}

/* Every row that fights must have a target. */
static void assert_on_target(MsDocument *document, MsTableKind table_kind, MsMatchupKind kind) {
  const MsTable *table = ms_document_table(document, table_kind);
  g_autoptr(GArray) rows = ms_target_dup_rows(table);
  guint n_fighting = 0;
  for (guint i = 0; i < ms_table_n_rows(table); i++)
    n_fighting += !ms_row_is_abstract(table, ms_table_row(table, i));
  g_assert_cmpuint(n_fighting, >, 0);
  g_assert_cmpuint(rows->len, ==, n_fighting);
  MsSweepPlan plan = {
      .base = {.kind = kind, .rows = &g_array_index(rows, MsRow, 0), .n_rows = rows->len},
      .seed = 1,
      .fights = FIGHTS,
  };
  MsWork work = {0};
  g_autoptr(MsSweep) sweep = ms_sweep_run(document, &plan, &work, NULL);
  g_autoptr(GArray) findings = ms_findings_new();
  for (guint i = 0; i < sweep->n_rows; i++) {
    const MsSweepCell *cell = ms_sweep_cell(sweep, i, 0);
    ms_target_judge(table, sweep->rows[i].row, cell->summary, cell->failure, findings);
    if (findings->len > 0)
      g_error("%s: %s", sweep->rows[i].name, g_array_index(findings, MsFinding, 0).message);
  }
}

static void assert_first_columns(MsDocument *document) {
  static const char *const FIRST[][5] = {
      {"slots", "encounter", "breed", "level", "count"},
      {"drops", "breed", "item", "chance", "count"},
      {"stages", "run", "encounter", "count"},
      {"walls", "arena", "x", "height"},
      {"steps", "pattern", "time", "skill"},
      {"transitions", "behaviour", "from", "when", "to"},
      {"effects", "name"},
      {"breeds", "name"},
      {"passives", "name"},
      {"elements", "name"},
      {"items", "name"},
      {"encounters", "name"},
      {"runs", "name"},
      {"arenas", "name"},
      {"skills", "name"},
      {"patterns", "name"},
      {"statuses", "name"},
      {"players", "name"},
      {"behaviours", "name"},
      {"rules", "name"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(FIRST); i++) {
    g_autoptr(MsView) view = ms_view_new(ms_document_find_table(document, FIRST[i][0]));
    for (guint j = 1; j < G_N_ELEMENTS(FIRST[i]) && FIRST[i][j]; j++)
      g_assert_cmpstr(ms_view_field_title(view, ms_view_field(view, j - 1)), ==, FIRST[i][j]);
  }
}

static void test_first_columns_without_a_template(void) {
  g_autoptr(MsDocument) blank = ms_test_document("breeds", "name|hp", NULL);
  assert_first_columns(blank);
  g_autoptr(MsDocument) sparse =
      ms_test_document("slots", "weight|count\n1|2", "steps", "x\n1", "drops", "count\n2", NULL);
  assert_first_columns(sparse);
}

static void test_example(gconstpointer example) {
  g_autoptr(MsDocument) document = load("examples", example);
  assert_on_target(document, MS_TABLE_BREEDS, MS_MATCHUP_BREEDS);
  assert_on_target(document, MS_TABLE_ENCOUNTERS, MS_MATCHUP_ENCOUNTER);
  assert_on_target(document, MS_TABLE_RUNS, MS_MATCHUP_RUN);
  assert_first_columns(document);
  g_assert_cmpuint(ms_table_n_rows(ms_document_table(document, MS_TABLE_DROPS)), >, 0);
}

static void type_new_line(MsView *view, const char *column, const char *text) {
  MsTable *table = ms_view_table(view);
  MsEdit *edit = ms_edit_begin(ms_table_document(table), "Typing");
  ms_edit_type_new_line(edit, view, ms_table_find_column(table, column), text);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_problems(ms_table_document(table), "");
}

/* A name is enough for a monster, and a monster for a slot. */
static void assert_takes_a_newcomer(MsDocument *document) {
  g_autoptr(MsView) breeds = ms_view_new(ms_document_table(document, MS_TABLE_BREEDS));
  type_new_line(breeds, "name", "yeti");
  g_autoptr(MsView) slots = ms_view_new(ms_document_table(document, MS_TABLE_SLOTS));
  ms_view_confine(slots, NULL, ms_table_row(ms_document_table(document, MS_TABLE_ENCOUNTERS), 0));
  type_new_line(slots, "breed", "yeti");
  MsEdit *edit = ms_edit_begin(document, "Typing");
  ms_edit_set(edit, ms_test_column(document, "slots", "weight"),
              ms_view_row(slots, ms_view_n_lines(slots) - 1), "7");
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_assert_problems(document, "");
}

static void test_template(gconstpointer template) {
  g_autoptr(MsDocument) document = load("templates", template);
  assert_on_target(document, MS_TABLE_BREEDS, MS_MATCHUP_BREEDS);
  assert_on_target(document, MS_TABLE_ENCOUNTERS, MS_MATCHUP_ENCOUNTER);
  assert_first_columns(document);
  assert_takes_a_newcomer(document);
}

static void test_base_stats_lead(void) {
  g_autoptr(MsDocument) document = load("templates", &(MsBundled){"collector"});
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_BREEDS));
  const char *const titles[] = {"name", "parent",      "level", "base_hp",
                                "hp",   "base_attack", "damage"};
  for (guint i = 0; i < G_N_ELEMENTS(titles); i++)
    g_assert_cmpstr(ms_view_field_title(view, ms_view_field(view, i)), ==, titles[i]);
}

static void test_a_new_member_joins_the_others(void) {
  g_autoptr(MsDocument) document = load("templates", &(MsBundled){"party"});
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_PLAYERS));
  type_new_line(view, "name", "thief");
  ms_assert_dup(ms_test_dup_values(document, "players", "parent"), "||member|member|member|member");
}

static void test_elements_off_the_chart(void) {
  g_autoptr(MsDocument) document = load("templates", &(MsBundled){"collector"});
  ms_test_type(document, "breeds", "leafling", "element", "");
  ms_test_type(document, "skills", "spray", "element", "dark");
  assert_on_target(document, MS_TABLE_BREEDS, MS_MATCHUP_BREEDS);
}

static void add(const char *kind, const MsBundled *project, GTestDataFunc test) {
  g_autofree char *path = g_strdup_printf("/%s/%s", kind, project->name);
  g_test_add_data_func(path, project, test);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < MS_N_EXAMPLES; i++)
    add("examples", &MS_EXAMPLES[i], test_example);
  for (guint i = 0; i < MS_N_TEMPLATES; i++)
    add("templates", &MS_TEMPLATES[i], test_template);
  g_test_add_func("/templates/elements-off-the-chart", test_elements_off_the_chart);
  g_test_add_func("/templates/base-stats-lead", test_base_stats_lead);
  g_test_add_func("/templates/a-new-member-joins-the-others", test_a_new_member_joins_the_others);
  g_test_add_func("/blank/first-columns", test_first_columns_without_a_template);
  return g_test_run();
}
