#include "balance/duel.h"
#include "balance/sensitivity.h"
#include "balance/solve-start.h"
#include "balance/sweep.h"
#include "exchange/export/export.h"

static MsSolution *solve(MsDocument *document, const char *breed, const char *table,
                         const char *row, const char *column, MsMeasure measure, double target) {
  g_autoptr(MsMatchup) matchup = breed != NULL ? ms_test_matchup(document, "breeds", breed)
                                               : ms_test_matchup(document, "encounters", "e");
  MsSolvePlan plan = {matchup,
                      ms_test_column(document, table, column),
                      ms_test_row(document, table, row),
                      measure,
                      target,
                      1,
                      4000};
  g_autoptr(GError) error = NULL;
  g_autofree char *before = ms_test_dup_texts(document, table, column);
  MsSolution *solution = ms_solve(document, &plan, &(MsWork){1}, &error);
  g_assert_no_error(error);
  ms_assert_texts(document, table, column, before);
  return solution;
}

static MsSolution *solve_hp(MsDocument *document, const char *breed, double seconds) {
  return solve(document, breed, "breeds", breed, "hp", MS_MEASURE_SECONDS, seconds);
}

/* n hits take 2n - 2 seconds, so 20 s is any hp from 101 to 110. */
static void test_solve_takes_the_near_edge_of_a_step(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  g_autoptr(MsSolution) up = solve_hp(document, "post", 20);
  g_assert_true(up->reached);
  g_assert_cmpstr(up->text, ==, "101");
  g_assert_cmpfloat(up->below.result.value, ==, 18);
  g_assert_cmpfloat(up->above.result.value, ==, 20);
  g_assert_cmpfloat(up->start.result.value, ==, 14);
  g_assert_cmpuint(up->curve->len, >, 10);

  g_autoptr(MsSolution) down = solve_hp(document, "post", 4);
  g_assert_cmpstr(down->text, ==, "30");
  g_autoptr(MsSolution) there = solve_hp(document, "pole", 14);
  g_assert_true(there->reached);
  g_assert_cmpstr(there->text, ==, "");
}

static void test_solve_says_what_it_cannot_reach(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  g_autoptr(MsSolution) between_steps = solve_hp(document, "post", 5);
  g_assert_false(between_steps->reached);
  g_autoptr(MsSolution) past_the_limit = solve_hp(document, "post", 500);
  g_assert_false(past_the_limit->reached);
  g_assert_cmpfloat(past_the_limit->answer.result.value, >=, 118);
  g_autoptr(MsSolution) elsewhere =
      solve(document, "post", "breeds", "stump", "hp", MS_MEASURE_SECONDS, 20);
  g_assert_false(elsewhere->reached);
  g_assert_false(elsewhere->matters);
  g_assert_cmpfloat(elsewhere->answer.value, ==, 30);
}

/* The pole inherits the hp. The stump misses its target either way. */
static void test_solve_offers_no_change_that_gains_little(void) {
  /* With no range at all the player would first walk for under a second, and take 15 and not 100.
   */
  g_autoptr(MsDocument) document = ms_test_posts();
  ms_test_type(document, "players", "p", "speed", "30");
  g_autoptr(MsSolution) solution =
      solve(document, "post", "players", "p", "range", MS_MEASURE_SECONDS, 100);
  g_assert_true(solution->matters && !solution->reached);
  g_assert_cmpfloat(solution->answer.value, ==, solution->start.value);
}

static void test_solve_names_the_rows_that_it_takes_off_target(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  ms_test_type(document, "breeds", "post", "target_seconds", "13..15");
  ms_test_type(document, "breeds", "stump", "target_seconds", "13..15");
  g_autoptr(MsSolution) solution = solve_hp(document, "post", 20);
  g_assert_cmpuint(solution->side_effects->len, ==, 1);
  g_autofree char *text = ms_solution_dup_text(solution);
  g_assert_true(g_regex_match_simple("1 other row off target.\npole: .*20\\.0 s", text, 0, 0));
  g_autoptr(MsSolution) same = solve_hp(document, "post", 14);
  g_assert_cmpuint(same->side_effects->len, ==, 0);
}

static void test_solve_scales_a_formula(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  ms_test_type(document, "breeds", "post", "hp", "=level*30+50");
  g_autoptr(MsSolution) own = solve_hp(document, "post", 20);
  g_assert_cmpstr(own->text, ==, "=(level*30+50)*1.26");
  g_assert_cmpfloat(own->answer.value, ==, 101);
  g_autoptr(MsSolution) inherited = solve_hp(document, "pole", 20);
  g_assert_cmpstr(inherited->text, ==, "=inherited*1.26");
  g_autoptr(MsSolution) through_parent =
      solve(document, "pole", "breeds", "post", "level", MS_MEASURE_SECONDS, 20);
  g_assert_cmpstr(through_parent->text, ==, "2");
}

static void test_solve_turns_numbers_and_rolls(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  g_autoptr(MsSolution) cooldown =
      solve(document, "post", "players", "p", "cooldown", MS_MEASURE_SECONDS, 3.5);
  g_assert_cmpstr(cooldown->text, ==, "0.5");

  g_autoptr(MsDocument) duel = ms_test_duel();
  ms_test_type(duel, "breeds", "m", "hp", "=level*10");
  ms_test_type(duel, "slots", "#1", "level", "8..9");
  double wanted = (ms_test_duel_odds(4, 4) + ms_test_duel_odds(5, 4)) / 2;
  g_autoptr(MsSolution) level =
      solve(duel, NULL, "slots", "#1", "level", MS_MEASURE_WIN_RATE, wanted);
  g_assert_cmpstr(level->text, ==, "4..5");
}

static void test_solve_finds_a_win_rate_and_confirms_it(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  double wanted = ms_test_duel_odds(5, 6);
  g_autoptr(MsSolution) solution =
      solve(document, NULL, "players", "p", "hp", MS_MEASURE_WIN_RATE, wanted);
  g_assert_true(solution->reached);
  g_assert_cmpfloat(solution->answer.value, >=, 51);
  g_assert_cmpfloat(solution->answer.value, <=, 60);
  g_assert_cmpfloat(solution->fresh.result.value, !=, solution->answer.result.value);
  g_assert_cmpfloat_with_epsilon(solution->fresh.result.value, wanted, 0.02);
}

static void test_solve_refuses_text(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  g_autoptr(MsMatchup) matchup = ms_test_matchup(document, "breeds", "post");
  MsSolvePlan plan = {matchup,
                      ms_test_column(document, "breeds", "element"),
                      matchup->rows[0],
                      MS_MEASURE_SECONDS,
                      5,
                      1,
                      10};
  g_autoptr(GError) error = NULL;
  g_assert_null(ms_solve(document, &plan, &(MsWork){1}, &error));
  g_assert_error(error, MS_ERROR, MS_ERROR_INVALID);
}

static MsSolution *meet_targets(MsDocument *document, const char *table, const char *row,
                                const char *column) {
  g_autoptr(MsMatchup) matchup = ms_test_matchup(document, "breeds", "post");
  MsSolvePlan plan = {matchup,
                      ms_test_column(document, table, column),
                      ms_test_row(document, table, row),
                      .seed = 1,
                      .fights = 16,
                      .meet_targets = true};
  return ms_solve(document, &plan, &(MsWork){1}, NULL);
}

/* A hit of 100 a second takes 99 s without a defense, 101 s through 1, and 117 s through 15. */
static void test_solve_prefers_a_little_to_nothing(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|hp|defense|speed|target_seconds\npost|10000|15|0|84..114",
                       "players", "name|hp|damage|range|cooldown\np|9|100|20|1", NULL);
  g_autoptr(MsSolution) little = meet_targets(document, "breeds", "post", "defense");
  g_assert_cmpstr(little->text, ==, "1");
  ms_test_type(document, "breeds", "post", "target_seconds", "98..100");
  g_autoptr(MsSolution) nothing = meet_targets(document, "breeds", "post", "defense");
  g_assert_cmpstr(nothing->text, ==, "0");
}

static void test_solve_aims_at_the_missed_target(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  g_assert_null(meet_targets(document, "breeds", "post", "hp"));
  ms_test_type(document, "breeds", "post", "target_win", "90..100");
  g_autoptr(MsSolution) met = meet_targets(document, "breeds", "post", "hp");
  g_assert_true(met->reached);
  g_assert_cmpstr(met->text, ==, "80");
  ms_assert_dup(ms_solution_dup_text(met), "Every target is met already.");

  ms_test_type(document, "breeds", "post", "target_seconds", "16..24");
  g_autoptr(MsSolution) slower = meet_targets(document, "breeds", "post", "hp");
  g_assert_true(slower->reached);
  ms_assert_dup(ms_solution_dup_text(slower),
                "As it is, p at level 1 wins in 14.0 s, sooner than the target of 16..24.\n"
                "101 gives 20.0 s, and 20.0 s on fresh seeds.\n"
                "hp in breeds follows: pole 80 → 101");
  g_autoptr(MsSolution) elsewhere = meet_targets(document, "breeds", "stump", "hp");
  g_assert_false(elsewhere->reached);
  g_assert_false(elsewhere->jumps || slower->jumps);

  ms_test_type(document, "breeds", "post", "target_seconds", "16.5..17.5");
  g_autoptr(MsSolution) between_steps = meet_targets(document, "breeds", "post", "hp");
  g_autofree char *text = ms_solution_dup_text(between_steps);
  g_assert_nonnull(strstr(text, "jumps over the target"));
}

static char *dup_starting_cell(MsDocument *document) {
  g_autoptr(MsMatchup) matchup = ms_test_matchup(document, "encounters", "e");
  g_autoptr(GArray) tunables = ms_matchup_dup_tunable_cells(matchup, document, false, NULL);
  ms_solve_sort_cells(tunables, matchup);
  g_autoptr(GArray) cells = g_array_new(false, false, sizeof(MsCellId));
  for (guint i = 0; i < tunables->len; i++) {
    MsCellId cell = ms_tunable_cell_id(&g_array_index(tunables, MsTunableCell, i));
    g_array_append_val(cells, cell);
  }
  MsSolvePlan plan = {matchup, .seed = 1, .fights = 16, .meet_targets = true, .choices = cells};
  MsWork work = {1};
  g_autoptr(MsSolution) solution = ms_solve(document, &plan, &work, NULL);
  g_assert_cmpint(work.done, ==, work.expected);
  return g_strdup(solution->label);
}

/* A hit of 10 a second: seven more are needed, which is twice the post's hp but eight times the
 * thorn's. Then sixteen hits take 15 s, and only the thorn's bite can change what they cost. */
static void test_solve_starts_on_a_scale_that_can_meet_the_target(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|damage|range|speed\npost|80|0|50|0\nthorn|10|10|50|0", "players",
      "name|hp|damage|range\np|1000|10|50", "encounters", "name|pick|target_seconds\ne|all|15..20",
      "slots", "encounter|breed|wave\ne|thorn|1\ne|post|1", NULL);
  ms_assert_dup(dup_starting_cell(document), "e, slot 2 (post) · hp_scale");
  ms_test_type(document, "breeds", "thorn", "hp", "80");
  ms_test_type(document, "encounters", "e", "target_seconds", "14.5..15.5");
  ms_test_type(document, "encounters", "e", "target_hp_lost", "40..60");
  ms_assert_dup(dup_starting_cell(document), "e, slot 1 (thorn) · damage_scale");
  ms_test_type(document, "encounters", "e", "target_seconds", "14.2..14.4");
  g_autofree char *fallback = dup_starting_cell(document);
  g_assert_true(g_str_has_suffix(fallback, " · hp"));
}

/* Six slots of eight hits each take 47 s. One slot would need seven times the hp for 95 s, and the
 * breed twice. */
static void test_solve_prefers_a_breed_to_a_drastic_scale(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|speed\npost|80|0", "players", "name|hp|damage|range\np|1000|10|50",
      "encounters", "name|pick|target_seconds\ne|all|90..100", "slots",
      "encounter|breed\ne|post\ne|post\ne|post\ne|post\ne|post\ne|post", NULL);
  ms_assert_dup(dup_starting_cell(document), "post · hp");
}

/* The post deals 1 every second from the start, and the player has 100 hp. */
static MsDocument *thorny_post(void) {
  return ms_test_document("breeds", "name|hp|speed|damage|range\npost|80|0|1|20", "players",
                          "name|hp|damage|range|cooldown\np|100|10|20|2.05", NULL);
}

/* The thorn's 3 becomes 0 below a scale of 1/6, and nothing else brings the loss under 20%. */
static void test_solve_says_what_it_disarms(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|damage|range|speed\npost|10|1|50|0\nthorn|200|3|50|0", "players",
      "name|hp|damage|range\np|100|10|50", "encounters", "name|pick\ne|all", "slots",
      "encounter|breed|distance\ne|thorn|9\ne|post|3", NULL);
  g_autoptr(MsSolution) none =
      solve(document, NULL, "slots", "#1", "damage_scale", MS_MEASURE_HP_LOST_SHARE, 0.01);
  g_autofree char *text = ms_solution_dup_text(none);
  g_assert_nonnull(strstr(text, "no damage comes from thorn."));
  g_autoptr(MsSolution) some =
      solve(document, NULL, "slots", "#1", "damage_scale", MS_MEASURE_HP_LOST_SHARE, 0.2);
  g_assert_true(some->reached);
  g_assert_null(some->disarmed[0]);
}

static void test_solve_keeps_the_other_targets(void) {
  g_autoptr(MsDocument) document = thorny_post();
  ms_test_type(document, "breeds", "post", "target_seconds", "16..56");
  ms_test_type(document, "breeds", "post", "target_hp_lost", "0..25");
  /* The band's middle, 36 s, would cost 37 hp. A tenth of the way in is 20 s, or 11 hits. */
  g_autoptr(MsSolution) both = meet_targets(document, "breeds", "post", "hp");
  g_assert_true(both->reached);
  g_assert_cmpstr(both->text, ==, "101");

  ms_test_type(document, "breeds", "post", "target_hp_lost", "0..16");
  g_autoptr(MsSolution) one = meet_targets(document, "breeds", "post", "hp");
  g_assert_false(one->reached);
  g_assert_cmpuint(g_strv_length(one->misses), ==, 1);

  /* An aim of the designer's own is reached, with word of the target that it breaks. */
  g_autoptr(MsSolution) own = solve_hp(document, "post", 20.5);
  g_assert_true(own->reached);
  g_assert_cmpstr(own->misses[0], ==,
                  "p at level 1 loses 21.0% of its hp, more than the target of 0..16.");
}

static void test_solve_finds_a_share_of_hp(void) {
  g_autoptr(MsDocument) document = thorny_post();
  /* Eight hits take 14.35 s, in which the post strikes 15 times. */
  g_autoptr(MsSolution) solution =
      solve(document, "post", "breeds", "post", "damage", MS_MEASURE_HP_LOST_SHARE, 0.6);
  g_assert_true(solution->reached);
  g_assert_cmpstr(solution->text, ==, "4");
}

static MsSensitivity *rank(MsDocument *document, const char *table, const char *row) {
  g_autoptr(MsMatchup) matchup = ms_test_matchup(document, table, row);
  return ms_sensitivity_run(document, matchup, 1, 50, &(MsWork){1}, NULL);
}

/* The leading cells and their effects: "p · damage 8, post · hp 6". */
static char *dup_leading(const MsSensitivity *found, MsStepSize step) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < ms_sensitivity_n_leading(found, step); i++) {
    const MsSensitiveCell *cell = &g_array_index(found->cells[step], MsSensitiveCell, i);
    g_string_append_printf(text, "%s%s %g", i > 0 ? ", " : "", cell->label,
                           ms_sensitive_cell_effect(cell, found->measure));
  }
  return g_string_free(text, false);
}

static void test_sensitivity_ranks_by_time_when_every_fight_is_won(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  ms_test_type(document, "breeds", "post", "hp", "200");
  ms_test_type(document, "breeds", "post", "defense", "2");
  ms_test_type(document, "players", "p", "accuracy", "200");
  g_autoptr(MsSensitivity) found = rank(document, "breeds", "post");
  g_assert_cmpint(found->measure, ==, MS_MEASURE_SECONDS);
  /* It takes 25 hits of 8. Hits of 7 take 29, and 220 hp takes 28; the 24 pauses grow by 0.2 s. */
  ms_assert_dup(dup_leading(found, MS_STEP_TENTH), "p · damage 8, post · hp 6, p · cooldown 4.8");
  ms_assert_dup(dup_leading(found, MS_STEP_WHOLE), "post · defense 8");
}

/* One monster costs 600 of the player's 1,000 hp, and two kill it. */
static void test_a_whole_step_does_not_choose_the_ranking(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|damage\nm|600|10", "players", "name|hp|damage\np|1000|10", "encounters",
      "name|pick\ne|all", "slots", "encounter|breed|distance\ne|m|1", NULL);
  g_autoptr(MsSensitivity) found = rank(document, "encounters", "e");
  g_assert_cmpint(found->measure, ==, MS_MEASURE_SECONDS);
  g_autofree char *tenths = dup_leading(found, MS_STEP_TENTH);
  g_assert_nonnull(strstr(tenths, "m · hp 6"));
  ms_sensitivity_rank(found, MS_MEASURE_WIN_RATE);
  ms_assert_dup(dup_leading(found, MS_STEP_WHOLE), "e, slot 1 (m) · count 1");
}

/* The player strikes at 0, 2, 4, 6 and 8 s, and dies of the tenth bite, at 9 s. */
static void test_a_hopeless_fight_is_ranked_by_the_monsters_hp(void) {
  g_autoptr(MsDocument) document = thorny_post();
  ms_test_type(document, "breeds", "post", "hp", "1000");
  ms_test_type(document, "breeds", "post", "damage", "10");
  g_autoptr(MsSensitivity) found = rank(document, "breeds", "post");
  g_assert_cmpint(found->measure, ==, MS_MEASURE_MONSTER_HP_LEFT);
  g_assert_cmpfloat(found->base->measures[found->measure].value, ==, 950);
  g_autofree char *tenths = dup_leading(found, MS_STEP_TENTH);
  g_assert_true(g_str_has_prefix(tenths, "post · hp 100, "));
  g_assert_nonnull(strstr(tenths, "p · damage 5"));
}

static void test_sensitivity_ranks_by_the_missed_target(void) {
  g_autoptr(MsDocument) document = thorny_post();
  ms_test_type(document, "breeds", "post", "target_hp_lost", "40..60");
  g_autoptr(MsSensitivity) found = rank(document, "breeds", "post");
  g_assert_cmpint(found->measure, ==, MS_MEASURE_HP_LOST_SHARE);
}

static void test_sensitivity_ends_with_its_progress(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  g_autoptr(MsMatchup) matchup = ms_test_matchup(document, "encounters", "e");
  MsWork work = {1};
  g_autoptr(MsSensitivity) found = ms_sensitivity_run(document, matchup, 1, 1500, &work, NULL);
  g_assert_cmpint(work.done, ==, work.expected);

  g_autoptr(MsBatch) before = ms_test_batch(document, 1, 1500);
  const MsSensitiveCell *first = &g_array_index(found->cells[MS_STEP_TENTH], MsSensitiveCell, 0);
  g_autoptr(MsBatch) after =
      ms_batch_run(first->up.batch->snapshot, &(MsBatchPlan){1, 1500}, &work, NULL);
  g_assert_cmpfloat(first->up.changes[MS_MEASURE_HP_LOST].value, ==,
                    ms_measure_change(MS_MEASURE_HP_LOST, after, before).value);
  for (guint i = 0; i < ms_sensitivity_n_leading(found, MS_STEP_TENTH); i++)
    g_assert_cmpuint(first[i].fights, ==, 1500);
}

static MsSweep *sweep_all(MsDocument *document, MsSweepPlan plan) {
  g_autoptr(GArray) rows = ms_table_dup_concrete_rows(ms_matchup_table(&plan.base, document));
  plan.base.rows = (const MsRow *)rows->data;
  plan.base.n_rows = rows->len;
  plan.seed = 1;
  return ms_sweep_run(document, &plan, &(MsWork){3}, NULL);
}

static void test_sweep_over_levels(void) {
  g_autoptr(MsDocument) document = ms_test_posts();
  ms_test_type(document, "players", "p", "damage", "=level*10");
  ms_test_type(document, "breeds", "pole", "hp", "=none");
  ms_test_type(document, "breeds", "stump", "name", "=stump");
  g_autoptr(GArray) levels = ms_levels_parse("1, 4", NULL);
  g_autoptr(MsSweep) sweep = sweep_all(document, (MsSweepPlan){.levels = levels, .fights = 4});
  g_assert_nonnull(ms_sweep_cell(sweep, 1, 0)->failure);
  ms_assert_dup(ms_sweep_dup_csv(sweep),
                "name,player,player_level,fights,win_rate,timeout_rate,seconds,hp_left,hp_lost,"
                "exp_per_minute,win_rate_low,win_rate_high,hp_lost_share,monster_hp_left,"
                "value_per_minute,kills_to_level,total_damage_taken\n"
                "post,p,1,4,1,0,14,9,0,30,0.510109,1,0,0,0,,0\n"
                "post,p,4,4,1,0,2,9,0,210,0.510109,1,0,0,0,,0\n"
                "'=stump,p,1,4,1,0,4,9,0,0,0.510109,1,0,0,0,,0\n"
                "'=stump,p,4,4,1,0,0,9,0,,0.510109,1,0,0,,,0\n");
}

static void test_sweep_groups_encounters_and_agrees_with_single_runs(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|damage|accuracy\nm|50|200|60", "encounters",
      "name|area|method|pick\na|marsh|grass|all\nb|cave|rock|all\nc|Marsh|rock|all\ne|marsh|grass|all",
      "slots", "encounter|breed\na|m\nb|m\nc|m\ne|m", NULL);
  for (guint fights = 100; fights <= 2000; fights *= 20) {
    g_autoptr(MsSweep) sweep =
        sweep_all(document, (MsSweepPlan){{MS_MATCHUP_ENCOUNTER}, .fights = fights});
    g_autoptr(GString) order = g_string_new(NULL);
    for (guint i = 0; i < sweep->n_rows; i++)
      g_string_append_printf(order, "%s%s", sweep->rows[i].starts_area ? "|" : "",
                             sweep->rows[i].name);
    g_assert_cmpstr(order->str, ==, "|aec|b");
    g_autoptr(MsBatch) single = ms_test_batch(document, 1, fights);
    g_assert_cmpuint(ms_sweep_cell(sweep, 1, 0)->summary->digest, ==, single->digest);
  }
}

static void test_levels(void) {
  g_autoptr(GArray) levels = ms_levels_parse(" 1..3, 10 ~ 25 by 10; 7,", NULL);
  const gint64 expected[] = {1, 2, 3, 10, 20, 7};
  g_assert_cmpmem(levels->data, levels->len * sizeof(gint64), expected, sizeof expected);
  for (const char *const *bad = (const char *[]){"x", "5..1", "1..5 by 0", "2.5", NULL}; *bad;
       bad++)
    g_assert_null(ms_levels_parse(*bad, NULL));

  g_autoptr(MsDocument) document = ms_test_posts();
  g_autoptr(GArray) many = ms_levels_parse("1..999999999", NULL);
  g_assert_null(sweep_all(document, (MsSweepPlan){.levels = many, .fights = 1}));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/solve/staircase", test_solve_takes_the_near_edge_of_a_step);
  g_test_add_func("/solve/unreachable", test_solve_says_what_it_cannot_reach);
  g_test_add_func("/solve/little-gain", test_solve_offers_no_change_that_gains_little);
  g_test_add_func("/solve/disarmed", test_solve_says_what_it_disarms);
  g_test_add_func("/solve/drastic-scale", test_solve_prefers_a_breed_to_a_drastic_scale);
  g_test_add_func("/solve/formula", test_solve_scales_a_formula);
  g_test_add_func("/solve/numbers-and-rolls", test_solve_turns_numbers_and_rolls);
  g_test_add_func("/solve/win-rate", test_solve_finds_a_win_rate_and_confirms_it);
  g_test_add_func("/solve/text", test_solve_refuses_text);
  g_test_add_func("/sensitivity/ranking", test_sensitivity_ranks_by_time_when_every_fight_is_won);
  g_test_add_func("/solve/missed-target", test_solve_aims_at_the_missed_target);
  g_test_add_func("/solve/other-targets", test_solve_keeps_the_other_targets);
  g_test_add_func("/solve/share-of-hp", test_solve_finds_a_share_of_hp);
  g_test_add_func("/sensitivity/whole-steps", test_a_whole_step_does_not_choose_the_ranking);
  g_test_add_func("/sensitivity/progress", test_sensitivity_ends_with_its_progress);
  g_test_add_func("/sensitivity/hopeless", test_a_hopeless_fight_is_ranked_by_the_monsters_hp);
  g_test_add_func("/sensitivity/missed-target", test_sensitivity_ranks_by_the_missed_target);
  g_test_add_func("/sweep/levels", test_sweep_over_levels);
  g_test_add_func("/sweep/encounters", test_sweep_groups_encounters_and_agrees_with_single_runs);
  g_test_add_func("/sweep/parse-levels", test_levels);
  g_test_add_func("/solve/side-effects", test_solve_names_the_rows_that_it_takes_off_target);
  g_test_add_func("/solve/starting-cell", test_solve_starts_on_a_scale_that_can_meet_the_target);
  g_test_add_func("/solve/little", test_solve_prefers_a_little_to_nothing);
  return g_test_run();
}
