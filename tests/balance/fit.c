#include "balance/fit.h"
#include "balance/duel.h"

/* Every row of the columns, which end with NULL. Applies the answer. */
static MsFit *fit_for(MsMatchupKind goal, MsDocument *document, const char *table, const char *only,
                      const char *const *columns) {
  g_autoptr(GArray) cells = g_array_new(false, false, sizeof(MsCellId));
  for (; *columns != NULL; columns++) {
    const MsColumn *column = ms_test_column(document, table, *columns);
    for (guint i = 0; i < ms_table_n_rows(ms_column_table(column)); i++) {
      MsCellId cell = ms_cell_id(column, ms_table_row(ms_column_table(column), i));
      if (only == NULL || cell.row == ms_test_row(document, table, only))
        g_array_append_val(cells, cell);
    }
  }
  g_autoptr(GError) error = NULL;
  guint64 revision = ms_document_revision(document);
  MsFit *answer = ms_fit_run(document, &(MsFitPlan){cells, .seed = 1, .fights = 2000, goal},
                             &(MsWork){1}, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(ms_document_revision(document), ==, revision);
  MsEdit *edit = ms_edit_begin(document, "Fit");
  ms_edit_apply_fit(edit, answer);
  g_assert_true(ms_edit_commit(edit, NULL));
  return answer;
}

static MsFit *fit(MsDocument *document, const char *table, const char *only,
                  const char *const *columns) {
  return fit_for(MS_MATCHUP_BREEDS, document, table, only, columns);
}

#define COLUMNS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void assert_counts(const MsFit *answer, guint met, guint fitted, guint unmet) {
  g_assert_cmpuint(answer->counts[MS_FIT_MET_ALREADY], ==, met);
  g_assert_cmpuint(answer->counts[MS_FIT_FITTED], ==, fitted);
  g_assert_cmpuint(answer->counts[MS_FIT_UNMET], ==, unmet);
}

/* n hits take 2n - 2 seconds, so 17..19 is ten hits: an hp above 90 and up to 100 for each level.
 */
static MsDocument *curve(const char *hp, const char *more_rows) {
  g_autofree char *breeds = g_strdup_printf(
      "name|parent|abstract|level|hp|speed|target_level|target_seconds\n"
      "base||true||%s|0|=level|17..19\na|base||1\nb|base||2\nc|base||3\nd|base||4%s",
      hp, more_rows);
  return ms_test_document("breeds", breeds, "players",
                          "name|hp|damage|range|cooldown\np|9|=level*10|20|2", NULL);
}

static void test_the_shared_formula_comes_first(void) {
  g_autoptr(MsDocument) document = curve("=level*30", "");
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("hp"));
  assert_counts(answer, 0, 4, 0);
  ms_assert_texts(document, "breeds", "hp", "=level*100||||");
  ms_document_undo(document);
  ms_assert_texts(document, "breeds", "hp", "=level*30||||");
}

static void test_only_what_still_misses_is_overridden(void) {
  g_autoptr(MsDocument) document =
      curve("=level*30", "\nboss|base||5||||37..39\nown|base||1|95\nfree|base||2||||=none");
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("hp"));
  assert_counts(answer, 1, 5, 0);
  ms_assert_texts(document, "breeds", "hp", "=level*100|||||=inherited*2|95|");

  ms_test_type(document, "breeds", "boss", "target_seconds", "57..59");
  g_autoptr(MsFit) again = fit(document, "breeds", NULL, COLUMNS("hp"));
  assert_counts(again, 5, 1, 0);
  ms_assert_texts(document, "breeds", "hp", "=level*100|||||=inherited*3|95|");

  ms_test_type(document, "breeds", "boss", "target_seconds", "");
  ms_fit_free(fit(document, "breeds", NULL, COLUMNS("hp")));
  ms_assert_texts(document, "breeds", "hp", "=level*100|||||=inherited*1|95|");
}

static void test_rows_that_are_not_chosen_keep_their_values(void) {
  g_autoptr(MsDocument) document = curve("=level*50", "");
  ms_fit_free(fit(document, "breeds", "b", COLUMNS("hp")));
  ms_assert_texts(document, "breeds", "hp", "=level*50||=inherited*2||");
  g_autoptr(MsFit) family = fit(document, "breeds", "base", COLUMNS("hp"));
  assert_counts(family, 1, 3, 0);
  ms_assert_values(document, "breeds", "hp", "100|100|200|300|400");
}

static void test_an_empty_column_is_filled(void) {
  g_autoptr(MsDocument) document = curve("", "");
  ms_fit_free(fit(document, "breeds", NULL, COLUMNS("hp")));
  ms_assert_texts(document, "breeds", "hp", "|100|200|300|400");
}

static void test_a_child_is_fitted_after_its_parent(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  ms_test_type(document, "breeds", "post", "target_seconds", "37..39");
  ms_test_type(document, "breeds", "pole", "target_seconds", "13..15");
  ms_fit_free(fit(document, "breeds", NULL, COLUMNS("hp")));
  ms_assert_texts(document, "breeds", "hp", "200|=inherited*0.4|30");
}

static void test_says_why_a_row_cannot_be_met(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  ms_test_type(document, "breeds", "stump", "target_seconds", "8.5..9.5");
  g_autoptr(MsFit) between_steps = fit(document, "breeds", NULL, COLUMNS("hp"));
  assert_counts(between_steps, 0, 0, 1);
  g_assert_cmpuint(between_steps->changes->len, ==, 0);
  g_assert_true(g_regex_match_simple("nearest at hp \\d+: .* wins in (8|10)\\.0 s.*whole hits",
                                     g_array_index(between_steps->rows, MsFitRow, 0).reason, 0, 0));
}

static void test_slots_are_scaled_for_their_encounter(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  g_assert_cmpfloat(ms_test_duel_odds(5, 4), <, 0.7);
  ms_test_type(document, "encounters", "e", "target_win", "75..95");
  g_autoptr(MsFit) answer = fit(document, "slots", NULL, COLUMNS("hp_scale"));
  assert_counts(answer, 0, 1, 0);
  g_autofree char *results = ms_fit_row_dup_results(&g_array_index(answer->rows, MsFitRow, 0),
                                                    MS_MEASURE_WIN_RATE, answer->timing);
  g_assert_true(g_regex_match_simple("^[\\d.]+% → [\\d.]+%$", results, 0, 0));
  ms_document_undo(document);
  g_autoptr(MsBatch) as_it_was = ms_test_batch(document, 1, 2000);
  g_assert_cmpuint(g_array_index(answer->rows, MsFitRow, 0).before.summary->digest, ==,
                   as_it_was->digest);
  double hp = 50 * g_array_index(answer->rows, MsFitRow, 0).after.values[0];
  double odds = ms_test_duel_odds(((int)(hp + 0.5) + 9) / 10, 4);
  g_assert_true(odds >= 0.75 && odds <= 0.95);
}

/* At first the player never wins, and there is no time to go by. */
static void test_two_columns_meet_two_targets(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds",
      "name|hp|damage|variance|range|target_seconds|target_hp_lost|target_win\n"
      "tough|5000|900|5|20|18..22|30..40\nweak|3|0|5|20|18..22||60..80\nsafe|5000|60|5|20|18..22||90..100",
      "players", "name|hp|damage|variance|range\np|1000|10|4|20", NULL);
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("damage", "hp"));
  assert_counts(answer, 0, 3, 0);
  const double damages[][2] = {{13, 21}, {40, 53}, {30, 50}};
  for (guint i = 0; i < G_N_ELEMENTS(damages); i++) {
    const double *values = g_array_index(answer->rows, MsFitRow, i).after.values;
    g_assert_true(values[0] >= 180 && values[0] <= 240);
    g_assert_true(values[1] >= damages[i][0] && values[1] <= damages[i][1]);
  }
}

/* Ten hits take 9 s, near the band's lower end, and a blow of 25 a second costs a quarter. */
static void test_a_met_time_keeps_its_hp(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|damage|range|target_seconds|target_hp_lost\nm|100|5|20|8.9..14|20..30",
      "players", "name|hp|damage|range\np|1000|10|20", NULL);
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("hp", "damage"));
  assert_counts(answer, 0, 1, 0);
  ms_assert_texts(document, "breeds", "hp", "100");
}

/* Three blows of 7..13 reach 26 in 90% of fights, and the player lives to deal them if a bite is
 * below 50. Below 34 it always wins, in a time that is a hair nearer to the middle of its band. */
static void test_goes_no_further_for_a_time_that_is_met(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("game", "timing|ties\nturns|players", "breeds",
                       "name|hp|damage|target_win|target_seconds\nm|26|90|80..100|2..6", "players",
                       "name|hp|damage|variance\np|100|10|3", NULL);
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("damage"));
  double bite = g_array_index(answer->rows, MsFitRow, 0).after.values[0];
  g_assert_cmpfloat(bite, >=, 34);
  g_assert_cmpfloat(bite, <=, 49);
}

/* In turns, against harmless monsters, a fight takes a round for each 10 hp of each monster. */
static MsDocument *dungeon(const char *breeds, const char *encounters, const char *slots) {
  return ms_test_document("game", "timing\nturns", "players", "name|hp|damage\np|9000|10", "breeds",
                          breeds, "encounters", encounters, "slots", slots, "runs", "name\nr",
                          "stages", "run|encounter|count\nr|a|2\nr|b", NULL);
}

static void test_each_breed_is_fitted_in_its_simplest_encounter(void) {
  g_autoptr(MsDocument) document =
      dungeon("name\nslime\nwolf\nbat", "name|pick|target_seconds\nb|all|11..11\na|all|6..6",
              "encounter|breed|count\nb|slime\nb|wolf\na|slime|2");
  g_autoptr(MsFit) answer = fit_for(MS_MATCHUP_ENCOUNTER, document, "breeds", NULL, COLUMNS("hp"));
  assert_counts(answer, 0, 2, 0);
  ms_assert_texts(document, "breeds", "hp", "30|80|");
}

static void test_encounters_that_pull_a_breed_apart(void) {
  g_autoptr(MsDocument) document =
      dungeon("name|hp\nslime|30", "name|pick|target_seconds\nb|all|9..9\na|all|6..6",
              "encounter|breed|count\nb|slime\na|slime|2");
  g_autoptr(MsFit) answer = fit_for(MS_MATCHUP_ENCOUNTER, document, "breeds", NULL, COLUMNS("hp"));
  assert_counts(answer, 1, 0, 1);
  g_assert_nonnull(
      strstr(g_array_index(answer->rows, MsFitRow, 0).reason, "shares its breeds with “a”"));
  ms_assert_texts(document, "breeds", "hp", "30");
}

static MsDocument *long_run(const char *breeds) {
  MsDocument *document =
      dungeon(breeds, "name|pick\na|all\nb|all", "encounter|breed\na|rat\nb|king");
  ms_test_type(document, "runs", "r", "target_seconds", "20..20");
  return document;
}

static void test_a_run_scales_its_breeds_together(void) {
  g_autoptr(MsDocument) shared =
      long_run("name|parent|abstract|level|hp\nbase||true||=level*10\nrat|base||1\nking|base||3");
  ms_fit_free(fit_for(MS_MATCHUP_RUN, shared, "breeds", NULL, COLUMNS("hp")));
  ms_assert_texts(shared, "breeds", "hp", "=level*40||");

  g_autoptr(MsDocument) others = long_run(
      "name|parent|abstract|level|hp\nbase||true||=level*10\nrat|base||1\nking|rat||3\nelsewhere|base");
  ms_fit_free(fit_for(MS_MATCHUP_RUN, others, "breeds", NULL, COLUMNS("hp")));
  ms_assert_texts(others, "breeds", "hp", "=level*10|=inherited*4||");
}

/* Equal hp gives 3, 6 or 9 rounds. Two fights of two rounds and one of one give 5. */
static void test_cells_take_a_step_one_at_a_time(void) {
  g_autoptr(MsDocument) document = long_run("name|hp\nrat|10\nking|10");
  ms_test_type(document, "runs", "r", "target_seconds", "5..5");
  g_autoptr(MsFit) answer = fit_for(MS_MATCHUP_RUN, document, "breeds", NULL, COLUMNS("hp"));
  assert_counts(answer, 0, 1, 0);
  ms_assert_texts(document, "breeds", "hp", "20|10");
}

/* One bomb wins one fight, and only a full rest gives it back. */
static void test_tries_the_bound_itself(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "game", "timing|ties\nturns|players", "skills", "name|amount|uses\nbomb|100|1", "players",
      "name|hp|damage|skills\np|5|1|bomb", "breeds", "name|hp|damage\nm|100|10", "encounters",
      "name|pick\ne|all", "slots", "encounter|breed\ne|m", "runs", "name|target_win\nr|90..100",
      "stages", "run|encounter|count|rest\nr|e|2|15", NULL);
  ms_fit_free(fit(document, "stages", NULL, COLUMNS("rest")));
  ms_assert_texts(document, "stages", "rest", "100");
}

static void test_a_run_spares_breeds_that_have_targets(void) {
  g_autoptr(MsDocument) document = long_run("name|hp|target_seconds\nrat|10|1..1\nking|30");
  g_autoptr(MsFit) answer = fit_for(MS_MATCHUP_RUN, document, "breeds", NULL, COLUMNS("hp"));
  ms_assert_texts(document, "breeds", "hp", "10|180");
  g_assert_cmpuint(answer->side_effects->len, ==, 0);
}

static void test_names_the_rows_that_it_takes_off_target(void) {
  g_autoptr(MsDocument) document = long_run("name|hp|target_seconds\nrat|10|1..1\nking|30|3..30");
  g_autoptr(MsFit) answer = fit_for(MS_MATCHUP_RUN, document, "breeds", NULL, COLUMNS("hp"));
  g_assert_cmpuint(answer->side_effects->len, ==, 1);
  g_assert_cmpstr(g_array_index(answer->side_effects, MsSideEffect, 0).name, ==, "rat");

  ms_document_undo(document);
  g_autoptr(MsFit) by_slots = fit_for(MS_MATCHUP_RUN, document, "slots", NULL, COLUMNS("hp_scale"));
  ms_assert_texts(document, "slots", "hp_scale", "4|4");
  g_assert_cmpuint(by_slots->side_effects->len, ==, 0);
}

static void test_says_why_a_row_has_nobody_to_fight(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp\nrat|10", "encounters", "name|target_win\nnone|60..80\nblank|60..80",
      "slots", "encounter|count\nblank|2", "runs", "name|target_win\nr|60..80", NULL);
  g_autoptr(MsFit) by_breeds =
      fit_for(MS_MATCHUP_ENCOUNTER, document, "breeds", NULL, COLUMNS("hp", "damage"));
  g_autoptr(MsFit) by_slots = fit(document, "slots", NULL, COLUMNS("hp_scale"));
  g_autoptr(MsFit) run = fit_for(MS_MATCHUP_RUN, document, "breeds", NULL, COLUMNS("hp"));
  assert_counts(by_breeds, 0, 0, 2);
  assert_counts(by_slots, 0, 0, 2);
  g_assert_nonnull(strstr(g_array_index(by_breeds->rows, MsFitRow, 0).reason, "has no slots"));
  g_assert_nonnull(
      strstr(g_array_index(by_breeds->rows, MsFitRow, 1).reason, "a value for “breed”"));
  g_assert_nonnull(strstr(g_array_index(run->rows, MsFitRow, 0).reason, "has no stages"));

  g_autoptr(GArray) no_stages = g_array_new(false, false, sizeof(MsCellId));
  g_autoptr(GError) error = NULL;
  g_assert_null(ms_fit_run(document, &(MsFitPlan){no_stages, .goal_kind = MS_MATCHUP_RUN},
                           &(MsWork){1}, &error));
  g_assert_nonnull(strstr(error->message, "has no stages"));
}

/* The monster strikes once, so a damage of 41 is just inside its band whatever the hp. */
static void test_a_column_that_is_on_target_is_left_alone(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds",
      "name|hp|damage|range|cooldown|target_seconds|target_hp_lost\nm|30|41|20|100|17..19|40..60",
      "players", "name|hp|damage|range|cooldown\np|100|10|20|2", NULL);
  ms_fit_free(fit(document, "breeds", NULL, COLUMNS("hp", "damage")));
  ms_assert_texts(document, "breeds", "hp", "100");
  ms_assert_texts(document, "breeds", "damage", "41");
}

/* The band is 83 to 85 hp. Some forty blows of 2 fall just short, and blows of 3 go far past it. */
static void test_one_column_replaces_a_coarse_and_a_slight_change(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "game", "timing\nturns", "breeds", "name|hp|damage|target_hp_lost\nm|400|1|41.5..42.5",
      "players", "name|hp|damage\np|200|10", NULL);
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("hp", "damage"));
  assert_counts(answer, 0, 1, 0);
  ms_assert_texts(document, "breeds", "damage", "1");
}

static void test_refusals(void) {
  g_autoptr(MsDocument) document = curve("=level*30", "");
  const struct {
    const char *table, *columns[4];
  } cases[] = {{"breeds", {"color"}},
               {"players", {"hp"}},
               {"breeds", {"hp", "damage", "speed"}},
               {"breeds"}};
  g_autoptr(GArray) cells = g_array_new(false, false, sizeof(MsCellId));
  MsFitPlan plan = {cells, .seed = 1, .fights = 100};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_array_set_size(cells, 0);
    for (const char *const *name = cases[i].columns; *name != NULL; name++) {
      MsCellId cell = ms_cell_id(ms_test_column(document, cases[i].table, *name), 0);
      g_array_append_val(cells, cell);
    }
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_fit_run(document, &plan, &(MsWork){1}, &error));
    g_assert_error(error, MS_ERROR, MS_ERROR_INVALID);
  }
  MsCellId hp = ms_cell_id(ms_test_column(document, "breeds", "hp"), 0);
  g_array_append_val(cells, hp);
  g_autoptr(GError) error = NULL;
  g_assert_null(ms_fit_run(document, &plan, &(MsWork){1, true}, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Each fight costs 40 of 100 hp, so the third is lost unless the first two give back over 20. */
static MsDocument *three_fights(const char *stages, const char *target) {
  g_autofree char *sheet = g_strconcat("run|encounter|count|rest\n", stages, NULL);
  g_autofree char *runs = g_strconcat("name|target_win\nr|", target, NULL);
  return ms_test_document("game", "timing|ties\nturns|players", "players",
                          "name|hp|damage\np|100|1", "breeds", "name|hp|damage\nm|2|40",
                          "encounters", "name|pick\ne|all", "slots", "encounter|breed\ne|m", "runs",
                          runs, "stages", sheet, NULL);
}

/* Eleven hits of 10 take 20 s, and one more is wanted. Only the heir has hp enough to need it. */
static void test_names_the_values_that_move(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|parent|level|hp|speed\nbone||1|=level*1|0\nlich|bone|100", "players",
      "name|hp|damage|range|cooldown\np|9|10|50|2", "encounters",
      "name|pick|target_seconds\ne|all|21..23", "slots", "encounter|breed\ne|bone\ne|lich", NULL);
  g_autoptr(MsFit) answer = fit_for(MS_MATCHUP_ENCOUNTER, document, "breeds", NULL, COLUMNS("hp"));
  ms_assert_texts(document, "breeds", "hp", "=level*1.1|");
  ms_assert_dup(ms_fit_row_dup_values(&g_array_index(answer->rows, MsFitRow, 0), 0),
                "1..100 → 1..110");
  g_assert_cmpstr(g_array_index(answer->changes, MsFitChange, 0).moves, ==, "lich 100 → 110");
}

static void test_a_failure_names_the_damage_that_is_left(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp|damage|passives|target_hp_lost\nm|40|3|spikes|10..20",
                       "game", "timing\nturns", "players", "name|hp|damage\np|100|10", "passives",
                       "name|effects\nspikes|prick", "effects",
                       "name|on|do|to|amount\nprick|start|damage|enemies|60", NULL);
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("damage"));
  assert_counts(answer, 0, 0, 1);
  g_assert_nonnull(
      strstr(g_array_index(answer->rows, MsFitRow, 0).reason, "spikes (passive): 60.0 HP"));
}

static void test_rests_that_should_stay(void) {
  const struct {
    const char *stages, *rests, *shown;
  } cases[] = {
      {"r|e|2|5\nr|e|1|5", "^[1-9]\\d\\|5$", "^5 → \\d+$"},
      {"r|e|2\nr|e|1\nr|e|0|7", "^[1-9]\\d\\|\\|7$", "^0 → \\d+$"},
      {"r|e|1|5\nr|e|1\nr|e|1", "^[2-9]\\d\\|\\|$", "^5 → \\d+$"},
      {"r|e|1|2\nr|e|2|6", "^[\\d.]+\\|[1-9]\\d$", "^2\\.\\.6 → [\\d.]+\\.\\.\\d+$"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MsDocument) document = three_fights(cases[i].stages, "90..100");
    g_autoptr(MsFit) answer = fit(document, "stages", NULL, COLUMNS("rest"));
    assert_counts(answer, 0, 1, 0);
    g_autofree char *rests = ms_test_dup_texts(document, "stages", "rest");
    g_autofree char *shown = ms_fit_row_dup_values(&g_array_index(answer->rows, MsFitRow, 0), 0);
    if (!g_regex_match_simple(cases[i].rests, rests, 0, 0) ||
        !g_regex_match_simple(cases[i].shown, shown, 0, 0))
      g_error("case %u gives %s, shown as %s", i, rests, shown);
  }
}

static void test_says_that_a_rate_needs_luck(void) {
  g_autoptr(MsDocument) document = three_fights("r|e|3|5", "60..80");
  g_autoptr(MsFit) answer = fit(document, "stages", NULL, COLUMNS("rest"));
  assert_counts(answer, 0, 0, 1);
  g_assert_nonnull(strstr(g_array_index(answer->rows, MsFitRow, 0).reason, "more variance"));
}

/* Each side hits every second, and only the rare miss is left to chance. */
static void test_says_that_a_rate_with_a_little_luck_jumps(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp|damage|range|accuracy|target_win\nm|200|30|20|99|50..70",
                       "players", "name|hp|damage|range\np|90|10|20", NULL);
  ms_test_type(document, "game", "#1", "ties", "players");
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("hp"));
  assert_counts(answer, 0, 0, 1);
  g_assert_nonnull(strstr(g_array_index(answer->rows, MsFitRow, 0).reason, "win rate jumps"));
  g_autoptr(MsFit) idle = fit(document, "breeds", NULL, COLUMNS("exp"));
  g_assert_null(strstr(g_array_index(idle->rows, MsFitRow, 0).reason, "jumps"));
}

/* The player has 500 hp and takes a hit a second. Over 20 hits of 25 ± 4, one point of damage
 * moves the sum by nearly twice its standard deviation, and the win rate past the whole band. 19
 * hits of 26 come to 494, which leaves the player alive about seven times in ten. */
static void test_tries_other_steps_where_a_band_lies_between_two(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp|damage|variance|target_win\ngolem|200|12|4|60..80", NULL);
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("hp", "damage"));
  assert_counts(answer, 0, 1, 0);
}

/* The monster swings once before it dies, and lands 30% of its blows. From a damage of 50 on, that
 * blow kills and the player wins 70%. */
static void test_goes_no_further_than_a_killing_blow(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp|damage|range|accuracy|target_win\nm|20|1|20|30|60..80",
                       "players", "name|hp|damage|range\np|50|10|20", NULL);
  ms_test_type(document, "game", "#1", "ties", "players");
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("damage"));
  assert_counts(answer, 0, 1, 0);
  g_assert_cmpfloat_with_epsilon(g_array_index(answer->rows, MsFitRow, 0).after.values[0], 55, 5.5);
}

/* The hp lost is about hp × damage / 10, so 3000 has to become 200 to 300: a factor of 10 to 15 in
 * one column, and under 4 in both. */
static void test_a_drastic_change_is_shared(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp|damage|range|target_hp_lost\nm|300|100|20|20..30",
                       "players", "name|hp|damage|range\np|1000|10|20", NULL);
  g_autoptr(MsFit) shared = fit(document, "breeds", NULL, COLUMNS("hp", "damage"));
  const MsFitRow *row = &g_array_index(shared->rows, MsFitRow, 0);
  assert_counts(shared, 0, 1, 0);
  g_assert_cmpfloat_with_epsilon(row->after.values[0], 90, 16);
  g_assert_cmpfloat_with_epsilon(row->after.values[1], 30, 6);
  g_assert_null(row->caution);

  ms_document_undo(document);
  g_autoptr(MsFit) alone = fit(document, "breeds", NULL, COLUMNS("damage"));
  g_assert_true(g_regex_match_simple(
      "^damage 100 → \\d+ is a drastic change\\. Without it, p at level 1 [^.]*\\.[^?]*still right\\?$",
      g_array_index(alone->rows, MsFitRow, 0).caution, 0, 0));
}

static void test_a_slot_is_numbered_within_its_encounter(void) {
  g_autoptr(MsDocument) document =
      dungeon("name|hp\nslime|30", "name|pick|target_seconds\nb|all\na|all|6..6",
              "encounter|breed\nb|slime\na|slime");
  g_autoptr(MsFit) answer = fit(document, "slots", NULL, COLUMNS("hp_scale"));
  g_assert_cmpstr(g_array_index(answer->changes, MsFitChange, 0).label, ==,
                  "a, slot 1 (slime) · hp_scale");
  g_assert_cmpuint(g_array_index(answer->rows, MsFitRow, 0).number, ==, 2);
}

/* Ten hits need a fifth of the hp, and losing a tenth of 1,000 in them a fiftieth of the damage. */
static void test_a_caution_names_the_greatest_change(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|damage|range|target_seconds|target_hp_lost\nm|500|500|20|8.5..9.5|8..12",
      "players", "name|hp|damage|range\np|1000|10|20", NULL);
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("hp", "damage"));
  g_assert_true(
      g_str_has_prefix(g_array_index(answer->rows, MsFitRow, 0).caution, "damage 500 → "));
}

/* The bat alone takes three of the four rounds. */
static void test_a_caution_names_the_spawn_that_no_slot_scales(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "game", "timing\nturns", "players", "name|hp|damage\np|9000|10", "passives",
      "name|kind|breed\nsplit|spawn_on_death|bat", "breeds",
      "name|hp|passives\nlich|200|split\nbat|30", "encounters",
      "name|pick|target_seconds\ne|all|4..4", "slots", "encounter|breed\ne|lich", NULL);
  g_autoptr(MsFit) answer = fit(document, "slots", NULL, COLUMNS("hp_scale"));
  assert_counts(answer, 0, 1, 0);
  g_assert_nonnull(
      strstr(g_array_index(answer->rows, MsFitRow, 0).caution, "does not reach “bat”"));
}

/* A hit of 10 a second: 60 hp last 5 s, 210 last 20 s and 260 last 25 s, where the band's middle
 * half begins. From above, 410 last 40 s and 360 last 35 s, where it ends. */
static void test_the_nearer_edge_spares_a_drastic_change(void) {
  const struct {
    const char *hp;
    double least, most;
  } cases[] = {{"60", 201, 230}, {"1500", 381, 410}, {"100", 251, 360}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MsDocument) document =
        ms_test_document("breeds", "name|hp|range|target_seconds\nm|1|20|20..40", "players",
                         "name|hp|damage|range\np|1000|10|20", NULL);
    ms_test_type(document, "breeds", "m", "hp", cases[i].hp);
    g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("hp"));
    const MsFitRow *row = &g_array_index(answer->rows, MsFitRow, 0);
    g_assert_cmpfloat(row->after.values[0], >=, cases[i].least);
    g_assert_cmpfloat(row->after.values[0], <=, cases[i].most);
    g_assert_null(row->caution);
  }
}

static void test_a_caution_begins_with_an_inherited_target(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds",
      "name|parent|abstract|hp|range|target_seconds|target_win\n"
      "base||true|900|20|3..8\nmixed|base|||||90..100\nheir|base\nown|base||||3..8|90..100",
      "players", "name|hp|damage|range\np|1000|10|20", NULL);
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("hp"));
  assert_counts(answer, 0, 3, 0);
  g_assert_true(g_regex_match_simple(
      "drastic change\\. It has to meet target_seconds 3\\.\\.8, .*“base”.*=none\\.$",
      g_array_index(answer->rows, MsFitRow, 0).caution, 0, 0));
  for (guint i = 1; i < 3; i++)
    g_assert_null(strstr(g_array_index(answer->rows, MsFitRow, i).caution, "inherits"));
}

/* 900 hp take 89 s, and 3..8 allows 90 at the most. */
static void test_a_caution_names_the_one_cause_that_holds(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds",
                       "name|parent|abstract|level|hp|range|target_seconds|target_win\n"
                       "base||true|||20||90..100\nhigh|base||20|900||3..8\nlow|base||1|900||3..8",
                       "players", "name|level|hp|damage|range\np|5|1000|10|20", NULL);
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("hp"));
  g_assert_true(g_str_has_suffix(
      g_array_index(answer->rows, MsFitRow, 0).caution,
      "change. It is of level 20, but fights p at level 5. See target_level and target_player."));
  g_assert_true(
      g_regex_match_simple("change\\. Without it, p at level 5 wins in 89.* 3\\.\\.8\\. Is",
                           g_array_index(answer->rows, MsFitRow, 1).caution, 0, 0));
}

/* A hit of 10 a second: 20..40 allows 210 to 410 hp, and its last eighth begins at 381. */
static void test_an_elite_stays_as_strong_as_its_target_allows(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds",
      "name|parent|hp|range|target_seconds\nm||300|20|20..40\nelite|m|=inherited*2\n"
      "boss|m|=inherited*2||50..70",
      "players", "name|hp|damage|range\np|1000|10|20", NULL);
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("hp"));
  assert_counts(answer, 2, 1, 0);
  ms_assert_texts(document, "breeds", "hp", "300|=inherited*1.3|=inherited*2");
  g_assert_true(g_str_has_prefix(g_array_index(answer->rows, MsFitRow, 1).caution,
                                 "hp =inherited*2 → =inherited*1.3 is a drastic change. It has to "
                                 "meet target_seconds 20..40, which it inherits from “m”."));
}

/* A blow of 5 a second costs at most 7% in 14 s, whatever the hp. */
static void test_suggests_a_second_column(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|damage|range|target_seconds|target_hp_lost\nm|100|5|20|9..14|20..30",
      "players", "name|hp|damage|range\np|1000|10|20", NULL);
  g_autoptr(MsFit) one = fit(document, "breeds", NULL, COLUMNS("hp"));
  g_assert_nonnull(strstr(g_array_index(one->rows, MsFitRow, 0).reason, "second column"));
  g_autoptr(MsFit) two = fit(document, "breeds", NULL, COLUMNS("hp", "exp"));
  g_assert_null(strstr(g_array_index(two->rows, MsFitRow, 0).reason, "second column"));
  ms_test_type(document, "breeds", "m", "target_hp_lost", "");
  ms_test_type(document, "breeds", "m", "target_seconds", "9.2..9.8");
  g_autoptr(MsFit) lone = fit(document, "breeds", NULL, COLUMNS("hp"));
  g_assert_null(strstr(g_array_index(lone->rows, MsFitRow, 0).reason, "second column"));
}

/* Ten hits of 10 need 100 hp. The heir's hp is among the change's own moves. */
static void test_names_the_values_that_follow(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds",
      "name|parent|hp|speed|exp|target_seconds\nm||40|0|=hp/4|17..19\nheir|m||||=none\nother||8|0|=hp/4",
      "players",
      "name|hp|damage|range|cooldown|next_exp\np|9|10|20|2|=lookup(\"breeds\", \"m\", \"exp\")*3",
      NULL);
  g_autoptr(MsFit) answer = fit(document, "breeds", NULL, COLUMNS("hp"));
  g_assert_cmpstr(g_array_index(answer->changes, MsFitChange, 0).moves, ==, "heir 40 → 100");
  g_assert_cmpuint(answer->followers->len, ==, 2);
  const MsFollower *followers = &g_array_index(answer->followers, MsFollower, 0);
  ms_assert_dup(ms_follower_dup_title(&followers[0]), "exp in breeds follows");
  ms_assert_dup(ms_moves_dup_text(followers[0].moves), "m 10 → 25, heir 10 → 25");
  ms_assert_dup(ms_follower_dup_title(&followers[1]), "next_exp in players follows");
  ms_assert_dup(ms_moves_dup_text(followers[1].moves), "p 30 → 75");
}

/* Two fights in three are against one monster of n hits, and take n - 1 seconds. The rest are
 * against `crowd` of them. */
static MsDocument *mostly_short(const char *hp, const char *crowd) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|speed\nm|1|0", "players", "name|hp|damage|range\np|9|10|50", "encounters",
      "name|pick|total|target_seconds\ne|one|=none|15..30", "slots",
      "encounter|breed|weight|count\ne|m|2|1\ne|m|1|1", NULL);
  ms_test_type(document, "breeds", "m", "hp", hp);
  ms_test_type(document, "slots", "#2", "count", crowd);
  return g_steal_pointer(&document);
}

/* With a crowd of 2, 12 hits give a mean of 15 s, but the short fights need 16, which give 20.3 s.
 * With one of 3, those 16 give 25.7 s. */
static void test_most_wins_lie_in_the_band(void) {
  const char *const cases[][2] = {{"20", "2"}, {"100", "2"}, {"20", "3"}, {"80", "3"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MsDocument) document = mostly_short(cases[i][0], cases[i][1]);
    g_autoptr(MsFit) answer =
        fit_for(MS_MATCHUP_ENCOUNTER, document, "breeds", NULL, COLUMNS("hp"));
    assert_counts(answer, 0, 1, 0);
    g_assert_cmpfloat(g_array_index(answer->rows, MsFitRow, 0).after.values[0], >, 150);
    g_assert_null(g_array_index(answer->rows, MsFitRow, 0).note);
  }
}

/* With a crowd of 6, 16 hits give a mean of 41.7 s. */
static void test_says_that_most_wins_lie_outside_the_band(void) {
  g_autoptr(MsDocument) document = mostly_short("40", "6");
  g_autoptr(MsFit) answer = fit_for(MS_MATCHUP_ENCOUNTER, document, "breeds", NULL, COLUMNS("hp"));
  g_assert_true(g_regex_match_simple(
      "^The mean meets the target of 15..30, but 6[4-9]% of the wins come sooner",
      g_array_index(answer->rows, MsFitRow, 0).note, 0, 0));
}

static void test_a_drastic_row_is_counted_once(void) {
  g_autoptr(MsDocument) document = curve("=level*10", "");
  g_autoptr(MsFit) one = fit(document, "breeds", "a", COLUMNS("hp"));
  ms_assert_dup(ms_fit_dup_headline(one), "1 row is fitted, by a drastic change.");
  ms_test_type(document, "breeds", "b", "hp", "150");
  g_autoptr(MsFit) some = fit(document, "breeds", NULL, COLUMNS("hp"));
  ms_assert_dup(ms_fit_dup_headline(some),
                "3 rows are fitted, 2 of them by drastic changes. 1 row met its targets already.");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/fit/shared-formula", test_the_shared_formula_comes_first);
  g_test_add_func("/fit/overrides", test_only_what_still_misses_is_overridden);
  g_test_add_func("/fit/chosen-rows", test_rows_that_are_not_chosen_keep_their_values);
  g_test_add_func("/fit/empty-column", test_an_empty_column_is_filled);
  g_test_add_func("/fit/parents-first", test_a_child_is_fitted_after_its_parent);
  g_test_add_func("/fit/unmet", test_says_why_a_row_cannot_be_met);
  g_test_add_func("/fit/slots", test_slots_are_scaled_for_their_encounter);
  g_test_add_func("/fit/two-targets", test_two_columns_meet_two_targets);
  g_test_add_func("/fit/met-time", test_a_met_time_keeps_its_hp);
  g_test_add_func("/fit/encounters", test_each_breed_is_fitted_in_its_simplest_encounter);
  g_test_add_func("/fit/shared-breed", test_encounters_that_pull_a_breed_apart);
  g_test_add_func("/fit/run", test_a_run_scales_its_breeds_together);
  g_test_add_func("/fit/split-step", test_cells_take_a_step_one_at_a_time);
  g_test_add_func("/fit/bound", test_tries_the_bound_itself);
  g_test_add_func("/fit/spared-breeds", test_a_run_spares_breeds_that_have_targets);
  g_test_add_func("/fit/side-effects", test_names_the_rows_that_it_takes_off_target);
  g_test_add_func("/fit/refusals", test_refusals);
  g_test_add_func("/fit/rests-that-should-stay", test_rests_that_should_stay);
  g_test_add_func("/fit/says-that-a-rate-needs-luck", test_says_that_a_rate_needs_luck);
  g_test_add_func("/fit/little-luck", test_says_that_a_rate_with_a_little_luck_jumps);
  g_test_add_func("/fit/other-steps", test_tries_other_steps_where_a_band_lies_between_two);
  g_test_add_func("/fit/killing-blow", test_goes_no_further_than_a_killing_blow);
  g_test_add_func("/fit/drastic", test_a_drastic_change_is_shared);
  g_test_add_func("/fit/slot-numbers", test_a_slot_is_numbered_within_its_encounter);
  g_test_add_func("/fit/spawn", test_a_caution_names_the_spawn_that_no_slot_scales);
  g_test_add_func("/fit/nearer-edge", test_the_nearer_edge_spares_a_drastic_change);
  g_test_add_func("/fit/inherited-target", test_a_caution_begins_with_an_inherited_target);
  g_test_add_func("/fit/one-cause", test_a_caution_names_the_one_cause_that_holds);
  g_test_add_func("/fit/elite", test_an_elite_stays_as_strong_as_its_target_allows);
  g_test_add_func("/fit/followers", test_names_the_values_that_follow);
  g_test_add_func("/fit/wins-in-band", test_most_wins_lie_in_the_band);
  g_test_add_func("/fit/wins-outside-band", test_says_that_most_wins_lie_outside_the_band);
  g_test_add_func("/fit/headline", test_a_drastic_row_is_counted_once);
  g_test_add_func("/fit/moves", test_names_the_values_that_move);
  g_test_add_func("/fit/damage-left", test_a_failure_names_the_damage_that_is_left);
  g_test_add_func("/fit/second-column", test_suggests_a_second_column);
  g_test_add_func("/fit/nobody", test_says_why_a_row_has_nobody_to_fight);
  g_test_add_func("/fit/left-alone", test_a_column_that_is_on_target_is_left_alone);
  g_test_add_func("/fit/one-column", test_one_column_replaces_a_coarse_and_a_slight_change);
  g_test_add_func("/fit/no-further", test_goes_no_further_for_a_time_that_is_met);
  g_test_add_func("/fit/greatest", test_a_caution_names_the_greatest_change);
  return g_test_run();
}
