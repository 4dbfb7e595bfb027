/* The live report and the scoreboard, as a document changes under them. */
#include "balance/duel.h"
#include "balance/live-report.h"
#include "balance/result-columns.h"
#include "balance/target-band.h"

static void settle(MsLiveReport *live) {
  while (ms_live_report_state(live) == MS_LIVE_STALE ||
         ms_live_report_state(live) == MS_LIVE_REFINING)
    g_main_context_iteration(NULL, true);
}

static void watch(MsLiveReport *live, MsDocument *document, const char *table, const char *row) {
  g_autoptr(MsMatchup) matchup = ms_test_matchup(document, table, row);
  ms_live_report_set_matchup(live, matchup);
  ms_live_report_set_running(live, true);
  settle(live);
}

/* "seconds change", or only the seconds when there is nothing to compare with. */
static char *dup_seconds(MsLiveReport *live) {
  settle(live);
  const MsReport *report = ms_live_report_result(live);
  double seconds = report->summary->measures[MS_MEASURE_SECONDS].value;
  return report->compared
             ? g_strdup_printf("%g %+g", seconds, report->changes[MS_MEASURE_SECONDS].value)
             : g_strdup_printf("%g", seconds);
}

static void note_fights(MsLiveReport *live, GString *seen) {
  if (ms_live_report_state(live) > MS_LIVE_STALE)
    g_string_append_printf(seen, "%u ", ms_live_report_result(live)->summary->fights);
}

static void test_refines_to_what_the_command_line_says(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  g_autoptr(MsLiveReport) live = ms_live_report_new(document);
  g_autoptr(GString) seen = g_string_new(NULL);
  g_signal_connect(live, "changed", G_CALLBACK(note_fights), seen);
  watch(live, document, "encounters", "e");
  g_assert_cmpstr(seen->str, ==, "256 1024 4096 10000 ");
  g_autoptr(MsBatch) batch = ms_test_batch(document, 1, MS_DEFAULT_FIGHTS);
  g_assert_cmpuint(ms_live_report_result(live)->summary->digest, ==, batch->digest);
}

static void check_is_current(MsLiveReport *live, MsDocument *document) {
  if (ms_live_report_state(live) <= MS_LIVE_STALE)
    return;
  const MsSummary *summary = ms_live_report_result(live)->summary;
  g_autoptr(MsBatch) batch = ms_test_batch(document, ms_live_report_seed(live), summary->fights);
  g_assert_cmpuint(summary->digest, ==, batch->digest);
}

static void test_a_stale_figure_is_never_current(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  g_autoptr(MsLiveReport) live = ms_live_report_new(document);
  watch(live, document, "encounters", "e");
  g_signal_connect(live, "changed", G_CALLBACK(check_is_current), document);
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  for (int i = 0; i < 40; i++) {
    g_autofree char *hp = g_strdup_printf("%d", g_rand_int_range(random, 20, 90));
    if (i % 7 == 6)
      ms_live_report_set_seed(live, i);
    else
      ms_test_type(document, "breeds", "m", "hp", i % 11 == 3 ? "lots" : hp);
    check_is_current(live, document);
    for (int turns = g_rand_int_range(random, 0, 4); turns > 0; turns--) {
      g_usleep(300);
      g_main_context_iteration(NULL, false);
    }
  }
  settle(live);
  g_assert_cmpint(ms_live_report_state(live), ==, MS_LIVE_DONE);
}

static void drag_hp(MsDocument *document, const char *text) {
  MsEdit *edit = ms_edit_begin(document, "Drag");
  ms_edit_set_gesture(edit, 1);
  ms_edit_set(edit, ms_test_column(document, "breeds", "hp"),
              ms_test_row(document, "breeds", "post"), text);
  g_assert_true(ms_edit_commit(edit, NULL));
}

static void test_changes_count_from_the_last_edit_of_this_fight(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  g_autoptr(MsLiveReport) live = ms_live_report_new(document);
  watch(live, document, "breeds", "pole");
  ms_assert_dup(dup_seconds(live), "14");
  ms_test_type(document, "breeds", "post", "hp", "100");
  ms_assert_dup(dup_seconds(live), "18 +4");
  g_assert_true(ms_live_report_follows_last_edit(live));
  ms_test_type(document, "breeds", "stump", "hp", "5");
  ms_assert_dup(dup_seconds(live), "18 +4");
  g_assert_false(ms_live_report_follows_last_edit(live));

  ms_test_type(document, "breeds", "post", "hp", "11o");
  settle(live);
  g_assert_cmpint(ms_live_report_state(live), ==, MS_LIVE_BLOCKED);
  g_assert_null(ms_live_report_result(live));
  ms_test_type(document, "breeds", "post", "hp", "110");
  ms_assert_dup(dup_seconds(live), "20 +2");

  drag_hp(document, "120");
  ms_assert_dup(dup_seconds(live), "22 +2");
  drag_hp(document, "140");
  ms_assert_dup(dup_seconds(live), "26 +6");
  ms_document_undo(document);
  ms_assert_dup(dup_seconds(live), "20 -6");
  watch(live, document, "breeds", "post");
  ms_assert_dup(dup_seconds(live), "20");
}

static void test_a_change_outlasts_a_look_elsewhere(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  g_autoptr(MsLiveReport) live = ms_live_report_new(document);
  watch(live, document, "breeds", "pole");
  ms_test_type(document, "breeds", "post", "hp", "100");
  ms_assert_dup(dup_seconds(live), "18 +4");
  watch(live, document, "breeds", "stump");
  ms_test_type(document, "breeds", "stump", "hp", "40");
  ms_assert_dup(dup_seconds(live), "6 +2");
  watch(live, document, "breeds", "pole");
  ms_assert_dup(dup_seconds(live), "18 +4");

  /* Two edits that it did not see are not passed off as the last one. */
  ms_test_type(document, "breeds", "stump", "hp", "50");
  ms_test_type(document, "breeds", "stump", "hp", "60");
  watch(live, document, "breeds", "stump");
  ms_assert_dup(dup_seconds(live), "10");

  /* The window has no match-up while the fight has an error. */
  ms_live_report_set_matchup(live, NULL);
  ms_live_report_set_running(live, false);
  ms_test_type(document, "breeds", "stump", "hp", "8o");
  ms_test_type(document, "breeds", "stump", "hp", "80");
  watch(live, document, "breeds", "stump");
  ms_assert_dup(dup_seconds(live), "14 +4");
}

static bool has_caveat(MsLiveReport *live, const char *caveat) {
  settle(live);
  return g_strv_contains(ms_live_report_caveats(live), caveat);
}

static void test_caveats_follow_edits(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  g_autoptr(MsLiveReport) live = ms_live_report_new(document);
  watch(live, document, "breeds", "post");
  g_assert_true(has_caveat(live, "“post” cannot hurt the player."));
  ms_test_type(document, "breeds", "post", "damage", "1");
  g_assert_false(has_caveat(live, "“post” cannot hurt the player."));
  /* Typing the default changes no fight. */
  ms_test_type(document, "breeds", "post", "cooldown", "1");
  g_assert_true(has_caveat(live, "Left at their defaults for “post”: range 1.5."));
}

static void test_a_target_is_for_its_own_player(void) {
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp|target_win\nm|1|60..80",
                                                    "players", "name|hp\na|1\nb|1", NULL);
  g_autoptr(MsMatchup) matchup = ms_test_matchup(document, "breeds", "m");
  MsBand band;
  matchup->has_player = true;
  matchup->player = ms_test_row(document, "players", "b");
  g_assert_false(ms_matchup_target(matchup, document, MS_MEASURE_WIN_RATE, &band));
  matchup->player = ms_test_row(document, "players", "a");
  g_assert_true(ms_matchup_target(matchup, document, MS_MEASURE_WIN_RATE, &band));
  g_assert_cmpfloat(band.high, ==, 80);
  ms_test_type(document, "breeds", "m", "level", "2");
  matchup->match_level = true;
  g_assert_false(ms_matchup_target(matchup, document, MS_MEASURE_WIN_RATE, &band));
}

static void test_a_pin_holds_for_every_match_up(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  g_autoptr(MsLiveReport) live = ms_live_report_new(document);
  watch(live, document, "breeds", "post");
  ms_live_report_set_pinned(live, true);
  ms_test_type(document, "players", "p", "damage", "20");
  ms_assert_dup(dup_seconds(live), "6 -8");
  ms_test_type(document, "players", "p", "cooldown", "1");
  ms_assert_dup(dup_seconds(live), "3 -11");
  watch(live, document, "breeds", "stump");
  ms_assert_dup(dup_seconds(live), "1 -3");

  MsEdit *edit = ms_edit_begin(document, "Add");
  MsColumn *name = ms_test_column(document, "breeds", "name");
  MsRow row = ms_edit_insert_rows(edit, ms_column_table(name), 0, 1);
  ms_edit_set(edit, name, row, "twig");
  ms_edit_set(edit, ms_test_column(document, "breeds", "parent"), row, "stump");
  g_assert_true(ms_edit_commit(edit, NULL));
  watch(live, document, "breeds", "twig");
  ms_assert_dup(dup_seconds(live), "1");
  ms_document_undo(document);
  settle(live);
  g_assert_cmpint(ms_live_report_state(live), ==, MS_LIVE_EMPTY);
}

static void finish(MsResultColumns *results) {
  while (ms_result_columns_is_busy(results))
    g_main_context_iteration(NULL, true);
}

static char *dup_seconds_column(MsDocument *document, MsExtras *extras) {
  const MsTable *table = ms_document_table(document, MS_TABLE_BREEDS);
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    MsFigure figure = extras->read(extras, MS_RESULT_COLUMN_SECONDS, ms_table_row(table, i));
    if (figure.state == MS_FIGURE_READY)
      g_string_append_printf(text, "%g%s ", figure.value, figure.off_target ? "!" : "");
    else
      g_string_append(text, figure.state == MS_FIGURE_NONE ? "- " : "? ");
  }
  return g_strchomp(g_string_free(text, false));
}

static MsExtras *show_breeds(MsResultColumns *results, MsDocument *document) {
  const MsTable *table = ms_document_table(document, MS_TABLE_BREEDS);
  MsExtras *extras = ms_result_columns_extras(results, table);
  ms_result_columns_show(results, extras);
  extras->show_rows(extras, ms_table_rows(table), 2);
  finish(results);
  return extras;
}

static void test_columns_follow_edits(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  g_autoptr(MsResultColumns) results = ms_result_columns_new(document);
  MsExtras *extras = show_breeds(results, document);
  ms_assert_dup(dup_seconds_column(document, extras), "14 14 4");

  ms_test_type(document, "breeds", "pole", "hp", "20");
  ms_assert_dup(dup_seconds_column(document, extras), "? ? ?");
  /* The first row on screen is confirmed at once, without a fight. */
  g_main_context_iteration(NULL, false);
  ms_assert_dup(dup_seconds_column(document, extras), "14 ? ?");
  finish(results);
  ms_assert_dup(dup_seconds_column(document, extras), "14 2 4");

  ms_test_type(document, "breeds", "post", "abstract", "true");
  ms_test_type(document, "breeds", "stump", "hp", "0");
  finish(results);
  ms_assert_dup(dup_seconds_column(document, extras), "- 2 -");
}

static void test_one_cause_of_no_fight_is_one_problem(void) {
  static const char *const EDITS[][5] = {
      {"breeds", "rat", "passives", "a, b", "unknown-reference breeds:1:passives"},
      {"breeds", "rat", "hp", "0", "cannot-fight breeds:1:hp"},
      {"players", "p", "damage", "lots", "bad-value players:1:damage"},
      {"slots", "#1", "weight", "0", "cannot-fight encounters:1:name"},
      {"players", "p", "abstract", "true", "off-target breeds:1:target_win"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(EDITS); i++) {
    g_autoptr(MsDocument) document = ms_test_document(
        "breeds", "name|parent|hp|target_win\nrat||5|0..100\npup|rat", "players",
        "name|hp|damage\np|9|5", "encounters", "name|total|target_win\nden|=none|0..100", "slots",
        "encounter|breed|weight\nden|pup|1", NULL);
    g_autoptr(MsResultColumns) results = ms_result_columns_new(document);
    ms_test_type(document, EDITS[i][0], EDITS[i][1], EDITS[i][2], EDITS[i][3]);
    finish(results);
    ms_assert_problems(document, EDITS[i][4]);
  }
}

static void test_columns_against_another_level_leave_targets_alone(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  ms_test_type(document, "players", "p", "damage", "=level*10");
  ms_test_type(document, "breeds", "post", "level", "4");
  ms_test_type(document, "breeds", "pole", "target_seconds", "1..3");
  g_autoptr(MsResultColumns) results = ms_result_columns_new(document);
  MsExtras *extras = show_breeds(results, document);
  ms_assert_dup(dup_seconds_column(document, extras), "14 14! 4");
  ms_result_columns_set_opponent(results, &(MsMatchup){.match_level = true});
  finish(results);
  ms_assert_dup(dup_seconds_column(document, extras), "2 2 4");
  ms_assert_problems(document, "off-target breeds:2:target_seconds");
}

/* The one hit that there is time for kills in one fight of 3,001. */
static void test_a_rare_win_does_not_read_as_none(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp|speed|time_limit\npost|3500|0|1", "players",
                       "name|hp|damage|variance|range|cooldown\np|9|2000|1500|20|5", NULL);
  g_autoptr(MsResultColumns) results = ms_result_columns_new(document);
  MsTable *table = ms_document_table(document, MS_TABLE_BREEDS);
  MsExtras *extras = ms_result_columns_extras(results, table);
  ms_result_columns_show(results, extras);
  extras->show_rows(extras, ms_table_rows(table), 1);
  finish(results);
  g_assert_cmpfloat_with_epsilon(
      extras->read(extras, MS_RESULT_COLUMN_WIN, ms_table_row(table, 0)).value, 0.01, 1e-9);
}

/* Only the rows on screen go on to the full number of fights. */
static void test_an_estimate_is_marked(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp|speed|evasion\na|20|0|50\nb|20|0|50\nc|30|0|50",
                       "players", "name|hp|damage|range\np|9|10|20", NULL);
  g_autoptr(MsResultColumns) results = ms_result_columns_new(document);
  MsExtras *extras = show_breeds(results, document);
  for (const char *const *name = (const char *[]){"a", "c", NULL}; *name != NULL; name++) {
    MsRow row = ms_test_row(document, "breeds", *name);
    g_autofree char *tooltip = extras->dup_tooltip(extras, MS_RESULT_COLUMN_SECONDS, row);
    bool estimate = g_str_equal(*name, "c");
    g_assert_cmpint(extras->read(extras, MS_RESULT_COLUMN_SECONDS, row).estimate, ==, estimate);
    g_assert_cmpint(strstr(tooltip, "estimate, from 256 fights") != NULL, ==, estimate);
    g_assert_nonnull(strstr(tooltip, "p at level 1"));
  }
}

static void test_the_share_of_hp_comes_with_its_target(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  g_autoptr(MsResultColumns) results = ms_result_columns_new(document);
  MsExtras *extras = show_breeds(results, document);
  g_assert_cmpuint(extras->n_specs, ==, 4);
  g_assert_cmpstr(extras->specs[3].name, ==, "exp_per_minute");
  ms_test_type(document, "breeds", "pole", "target_hp_lost", "10..30");
  finish(results);
  g_assert_cmpstr(extras->specs[MS_RESULT_COLUMN_HP_LOST_SHARE].name, ==, "hp_lost_share");
  MsRow pole = ms_test_row(document, "breeds", "pole");
  g_assert_true(extras->read(extras, MS_RESULT_COLUMN_HP_LOST_SHARE, pole).off_target);
  ms_assert_problems(document, "off-target breeds:2:target_hp_lost");
}

static void test_warnings_come_and_go_without_columns(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  g_autoptr(MsResultColumns) results = ms_result_columns_new(document);
  ms_test_type(document, "breeds", "post", "target_seconds", "2..4");
  finish(results);
  ms_assert_problems(document,
                     "off-target breeds:1:target_seconds, off-target breeds:2:target_seconds");
  MsProblem problem = ms_document_problems(document).items[0];
  ms_assert_dup(ms_problem_dup_message(&problem),
                "p at level 1 wins in 14.0 s, later than the target of 2..4.");
  ms_test_type(document, "breeds", "pole", "hp", "30");
  finish(results);
  ms_assert_problems(document, "off-target breeds:1:target_seconds");
  ms_test_type(document, "breeds", "post", "target_seconds", "5..20");
  finish(results);
  ms_assert_problems(document, "off-target breeds:2:target_seconds");
  ms_test_type(document, "breeds", "post", "target_seconds", NULL);
  finish(results);
  ms_assert_problems(document, "");
}

/* Three posts take 14 s each. */
static void test_runs_have_columns_and_warnings(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|speed\npost|80|0", "players", "name|hp|damage|range|cooldown\np|9|10|20|2",
      "encounters", "name|pick\ne|all", "slots", "encounter|breed\ne|post", "runs",
      "name|target_seconds\nr|20..30", "stages", "run|encounter|count\nr|e|3", NULL);
  g_autoptr(MsResultColumns) results = ms_result_columns_new(document);
  MsExtras *extras = ms_result_columns_extras(results, ms_document_table(document, MS_TABLE_RUNS));
  ms_result_columns_show(results, extras);
  finish(results);
  MsRow run = ms_test_row(document, "runs", "r");
  g_assert_cmpfloat(extras->read(extras, MS_RESULT_COLUMN_SECONDS, run).value, ==, 42);
  ms_assert_problems(document, "off-target runs:1:target_seconds");
  ms_test_type(document, "breeds", "post", "hp", "50");
  finish(results);
  g_assert_cmpfloat(extras->read(extras, MS_RESULT_COLUMN_SECONDS, run).value, ==, 24);
  ms_assert_problems(document, "");
}

static void test_one_number_is_a_band(void) {
  static const struct {
    const char *column, *typed;
    MsMeasure measure;
    MsBand band;
  } CASES[] = {
      {"target_win", "70", MS_MEASURE_WIN_RATE, {68, 72}},
      {"target_win", "99", MS_MEASURE_WIN_RATE, {97, 100}},
      {"target_win", "100", MS_MEASURE_WIN_RATE, {100, 100}},
      {"target_win", "70..71", MS_MEASURE_WIN_RATE, {70, 71}},
      {"target_hp_lost", "0", MS_MEASURE_HP_LOST_SHARE, {0, 0}},
      {"target_seconds", "100", MS_MEASURE_SECONDS, {95, 105}},
  };
  g_autoptr(MsDocument) document = ms_test_document("breeds", "name|hp\nm|1", NULL);
  for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
    ms_test_type(document, "breeds", "m", CASES[i].column, CASES[i].typed);
    MsBand band = {0};
    g_assert_true(ms_target_band(ms_document_table(document, MS_TABLE_BREEDS),
                                 ms_test_row(document, "breeds", "m"), CASES[i].measure, &band));
    g_assert_cmpfloat(band.low, ==, CASES[i].band.low);
    g_assert_cmpfloat(band.high, ==, CASES[i].band.high);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/live/refines", test_refines_to_what_the_command_line_says);
  g_test_add_func("/live/look-elsewhere", test_a_change_outlasts_a_look_elsewhere);
  g_test_add_func("/live/caveats", test_caveats_follow_edits);
  g_test_add_func("/live/target", test_a_target_is_for_its_own_player);
  g_test_add_func("/live/never-stale", test_a_stale_figure_is_never_current);
  g_test_add_func("/live/last-edit", test_changes_count_from_the_last_edit_of_this_fight);
  g_test_add_func("/live/pin", test_a_pin_holds_for_every_match_up);
  g_test_add_func("/result-columns/columns", test_columns_follow_edits);
  g_test_add_func("/result-columns/opponent",
                  test_columns_against_another_level_leave_targets_alone);
  g_test_add_func("/result-columns/rare-win", test_a_rare_win_does_not_read_as_none);
  g_test_add_func("/result-columns/estimate", test_an_estimate_is_marked);
  g_test_add_func("/result-columns/share-of-hp", test_the_share_of_hp_comes_with_its_target);
  g_test_add_func("/result-columns/one-number", test_one_number_is_a_band);
  g_test_add_func("/result-columns/one-cause", test_one_cause_of_no_fight_is_one_problem);
  g_test_add_func("/result-columns/runs", test_runs_have_columns_and_warnings);
  g_test_add_func("/result-columns/warnings", test_warnings_come_and_go_without_columns);
  int status = g_test_run();
  while (g_main_context_iteration(NULL, false))
    continue;
  return status;
}
