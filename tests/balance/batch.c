#include "balance/duel.h"
#include "balance/report.h"

#include <math.h>

static void assert_same(const MsBatch *a, const MsBatch *b) {
  g_autoptr(MsSummary) first = ms_summary_new(a);
  g_autoptr(MsSummary) second = ms_summary_new(b);
  json_auto_t *first_json = ms_summary_to_json(first), *second_json = ms_summary_to_json(second);
  g_assert_true(json_equal(first_json, second_json));
  g_assert_cmpmem(a->fight_damage, a->n_fights * sizeof(float), b->fight_damage,
                  b->n_fights * sizeof(float));
}

static void test_same_on_any_threads_and_however_grown(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  g_autoptr(MsBatch) whole = ms_test_batch(document, 1, 1001);
  g_autoptr(MsBatch) part = ms_test_batch(document, 1, 37);
  for (guint threads = 1; threads <= 7; threads += 3) {
    MsWork work = {threads};
    MsBatchPlan plan = {1, 1001, .itemise_damage = true, .from = threads > 1 ? part : NULL};
    g_autoptr(MsBatch) batch = ms_batch_run(whole->snapshot, &plan, &work, NULL);
    assert_same(batch, whole);
    g_assert_cmpint(work.done, ==, threads > 1 ? 1001 - 37 : 1001);
  }
  g_autoptr(MsBatch) other = ms_test_batch(document, 2, 1001);
  g_assert_cmpuint(other->digest, !=, whole->digest);
}

static void test_a_watched_fight_is_the_recorded_one(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  g_autoptr(MsBatch) batch = ms_test_batch(document, 5, 50);
  g_autoptr(MsFight) fight = ms_fight_new(batch->snapshot);
  for (guint i = 0; i < batch->n_fights; i++) {
    ms_fight_reset(fight, 5, i);
    while (ms_fight_step(fight))
      continue;
    g_assert_cmpint(ms_fight_outcome(fight)->ticks, ==, batch->records[i].ticks);
    g_assert_cmpfloat(ms_fight_outcome(fight)->hp_left, ==, batch->records[i].hp_left);
  }
}

static gpointer cancel_once_under_way(gpointer data) {
  MsWork *work = data;
  while (work->done == 0)
    g_thread_yield();
  ms_work_cancel(work);
  return NULL;
}

static void test_cancelling(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  g_autoptr(MsBatch) one = ms_test_batch(document, 1, 1);
  g_autoptr(GError) error = NULL;
  MsWork work = {2};
  GThread *thread = g_thread_new("cancel", cancel_once_under_way, &work);
  g_assert_null(ms_batch_run(one->snapshot, &(MsBatchPlan){1, MS_MAX_FIGHTS}, &work, &error));
  g_thread_join(thread);
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpint(work.done, <, MS_MAX_FIGHTS);
}

static void test_the_first_fault_is_reported_on_any_threads(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  ms_test_type(document, "rules", "damage", "formula", "=amount + 0/roll(0, 400)");
  g_autoptr(MsMatchup) matchup = ms_test_matchup(document, "encounters", "e");
  g_autoptr(MsSnapshot) snapshot = ms_snapshot_build(document, matchup, NULL);
  g_autoptr(GError) one = NULL;
  g_autoptr(GError) many = NULL;
  g_assert_null(ms_batch_run(snapshot, &(MsBatchPlan){1, 5000}, &(MsWork){1}, &one));
  g_assert_null(ms_batch_run(snapshot, &(MsBatchPlan){1, 5000}, &(MsWork){7}, &many));
  g_assert_error(one, MS_ERROR, MS_ERROR_DATA);
  g_assert_cmpstr(many->message, ==, one->message);
}

static void test_a_fixed_fight_adds_up(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  ms_test_type(document, "breeds", "m", "accuracy", "100");
  ms_test_type(document, "breeds", "m", "damage", "7");
  ms_test_type(document, "players", "p", "accuracy", "100");
  g_autoptr(MsBatch) batch = ms_test_batch(document, 1, 100);
  g_autoptr(MsSummary) summary = ms_summary_new(batch);
  /* The fifth hit lands at 4 s, before the monster's fifth. */
  g_assert_cmpuint(summary->wins, ==, 100);
  g_assert_cmpuint(summary->ticks, ==, 100 * 240);
  g_assert_cmpfloat(summary->p5, ==, 4);
  g_assert_cmpfloat(summary->measures[MS_MEASURE_SECONDS].high, ==, 4);
  g_assert_cmpfloat(summary->measures[MS_MEASURE_HP_LEFT].value, ==, 12);
  g_assert_cmpfloat(summary->measures[MS_MEASURE_HP_LOST].value, ==, 28);
  g_assert_cmpfloat(summary->measures[MS_MEASURE_EXPERIENCE].value, ==, 30 * 15);
  g_assert_cmpfloat(g_array_index(summary->damage, MsShare, 0).mean, ==, 28);
  g_assert_cmpstr(g_array_index(summary->spawned, MsShare, 0).name, ==, "m");
}

static void test_time_outs_are_counted_apart(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  ms_test_type(document, "encounters", "e", "time_limit", "2.5");
  g_autoptr(MsBatch) batch = ms_test_batch(document, 1, 100);
  g_autoptr(MsReport) report = ms_report_new(batch, NULL);
  json_auto_t *json = ms_summary_to_json(report->summary);
  g_assert_cmpuint(report->summary->timeouts, ==, 100);
  g_assert_cmpint(report->summary->timeout_reason, ==, MS_TIMEOUT_SLOW);
  g_assert_cmpuint(report->summary->losses, ==, 0);
  g_assert_cmpuint(report->seconds.n_bins, ==, 0);
  g_assert_true(json_is_null(json_object_get(json, "seconds")));
}

static void test_huge_damage_does_not_overflow(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  ms_test_type(document, "players", "p", "hp", "4000000000000000");
  ms_test_type(document, "players", "p", "damage", "0");
  ms_test_type(document, "breeds", "m", "damage", "1000000000000000");
  g_autoptr(MsBatch) batch = ms_test_batch(document, 1, 4000);
  g_autoptr(MsSummary) summary = ms_summary_new(batch);
  g_assert_cmpfloat_with_epsilon(g_array_index(summary->damage, MsShare, 0).mean, 4e15, 1);
}

static void test_hp_histogram_ends_at_full_hp(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  ms_test_type(document, "players", "p", "hp", "50");
  ms_test_type(document, "breeds", "m", "damage", "0");
  g_autoptr(MsBatch) batch = ms_test_batch(document, 1, 100);
  MsHistogram hp = ms_histogram(MS_MEASURE_HP_LEFT, batch, NULL);
  g_assert_cmpfloat(hp.limit, ==, 50);
  g_assert_cmpfloat(hp.start + hp.n_bins * hp.width, ==, 50);
  g_assert_cmpfloat(hp.shares[hp.n_bins - 1], ==, 1);
}

static void test_histograms_and_notable_fights(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  g_autoptr(MsBatch) before = ms_test_batch(document, 1, 4000);
  ms_test_type(document, "breeds", "m", "hp", "60");
  g_autoptr(MsBatch) after = ms_test_batch(document, 1, 4000);
  g_autoptr(MsReport) report = ms_report_new(after, before);

  const MsHistogram *seconds = &report->seconds;
  double total = 0;
  for (guint i = 0; i < seconds->n_bins; i++)
    total += seconds->shares[i];
  g_assert_cmpfloat_with_epsilon(total, report->summary->wins / 4000.0, 1e-9);
  /* Winning at 4 s took five hits in a row, while the monster missed at least one of four. */
  g_assert_cmpfloat(seconds->start, ==, 4);
  g_assert_cmpfloat(seconds->shares[0], ==, 0);
  g_assert_cmpfloat_with_epsilon(seconds->before[0], pow(0.7, 5) * (1 - pow(0.6, 4)), 0.02);

  MsNotable notable = report->notable;
  g_assert_cmpint(after->records[notable.worst].ticks, ==, 180);
  g_assert_cmpfloat(after->records[notable.best].hp_left, ==, 40);
  g_assert_cmpint(after->records[notable.median].result, ==, MS_RESULT_LOSS);
  g_assert_cmpint(before->records[notable.flipped].result, ==, MS_RESULT_WIN);
  g_assert_cmpint(after->records[notable.flipped].result, ==, MS_RESULT_LOSS);
  g_assert_cmpuint(notable.n_gained, ==, 0);
  g_assert_cmpfloat_with_epsilon(report->damage_changes[0].value,
                                 report->changes[MS_MEASURE_HP_LOST].value, 1e-9);
}

static void test_progress_moves_within_a_stretch(void) {
  MsWork work = {0};
  ms_work_expect(&work, 2000);
  ms_work_begin_stretch(&work, 1000, 50);
  ms_work_advance(&work, 50);
  g_assert_cmpfloat(ms_work_fraction(&work), ==, 0.25);
  ms_work_advance(&work, 100);
  g_assert_cmpfloat(ms_work_fraction(&work), ==, 0.375);
  ms_work_end_stretch(&work);
  g_assert_cmpfloat(ms_work_fraction(&work), ==, 0.5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/batch/threads-and-growth", test_same_on_any_threads_and_however_grown);
  g_test_add_func("/batch/watched", test_a_watched_fight_is_the_recorded_one);
  g_test_add_func("/batch/cancel", test_cancelling);
  g_test_add_func("/batch/first-fault", test_the_first_fault_is_reported_on_any_threads);
  g_test_add_func("/batch/sums", test_a_fixed_fight_adds_up);
  g_test_add_func("/batch/time-outs", test_time_outs_are_counted_apart);
  g_test_add_func("/batch/huge-damage", test_huge_damage_does_not_overflow);
  g_test_add_func("/batch/hp-histogram-ends-at-full-hp", test_hp_histogram_ends_at_full_hp);
  g_test_add_func("/batch/report", test_histograms_and_notable_fights);
  g_test_add_func("/batch/stretch", test_progress_moves_within_a_stretch);
  return g_test_run();
}
