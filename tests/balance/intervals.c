#include "balance/duel.h"
#include "balance/measure.h"

#include <math.h>

enum { SEEDS = 3000, FIGHTS = 256 };

static bool covers(MsEstimate estimate, double truth) {
  return estimate.low <= truth && truth <= estimate.high;
}

/* Of 3,000 honest intervals 95% cover, give or take 0.4, and whole counts of wins add about as
 * much. */
static void assert_about_95_percent(const char *what, guint covered) {
  g_test_message("%s: %u of %d intervals cover the truth", what, covered, SEEDS);
  g_assert_cmpuint(covered, >=, SEEDS * 935 / 1000);
  g_assert_cmpuint(covered, <=, SEEDS * 968 / 1000);
}

static void test_win_rate_and_its_change_are_covered(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  g_autoptr(MsDocument) harder = ms_test_duel();
  ms_test_type(harder, "breeds", "m", "hp", "60");
  double odds = ms_test_duel_odds(5, 4), change = ms_test_duel_odds(6, 4) - odds;
  guint rates = 0, changes = 0;
  for (guint seed = 0; seed < SEEDS; seed++) {
    g_autoptr(MsBatch) before = ms_test_batch(document, seed, FIGHTS);
    g_autoptr(MsBatch) after = ms_test_batch(harder, seed, FIGHTS);
    rates += covers(ms_measure_batch(MS_MEASURE_WIN_RATE, before), odds);
    changes += covers(ms_measure_change(MS_MEASURE_WIN_RATE, after, before), change);
  }
  assert_about_95_percent("win rate", rates);
  assert_about_95_percent("paired change", changes);
}

/* Against a harmless monster, n hits take n / 0.7 swings on average, the first of them at 0 s. */
static void test_means_and_their_changes_are_covered(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  ms_test_type(document, "breeds", "m", "damage", "0");
  g_autoptr(MsDocument) longer = ms_document_copy(document);
  ms_test_type(longer, "breeds", "m", "hp", "70");
  guint means = 0, changes = 0, ratios = 0;
  for (guint seed = 0; seed < SEEDS; seed++) {
    g_autoptr(MsBatch) before = ms_test_batch(document, seed, FIGHTS);
    g_autoptr(MsBatch) after = ms_test_batch(longer, seed, FIGHTS);
    means += covers(ms_measure_batch(MS_MEASURE_SECONDS, before), 5 / 0.7 - 1);
    changes += covers(ms_measure_change(MS_MEASURE_SECONDS, after, before), 2 / 0.7);
    ratios += covers(ms_measure_batch(MS_MEASURE_EXPERIENCE, before), 30 * 60 / (5 / 0.7 - 1));
  }
  assert_about_95_percent("time to kill", means);
  assert_about_95_percent("its paired change", changes);
  assert_about_95_percent("experience a minute", ratios);
}

static void test_pairing_narrows_a_change(void) {
  g_autoptr(MsDocument) document = ms_test_duel();
  g_autoptr(MsBatch) before = ms_test_batch(document, 1, 4000);
  ms_test_type(document, "breeds", "m", "accuracy", "62");
  g_autoptr(MsBatch) after = ms_test_batch(document, 1, 4000);
  MsEstimate change = ms_measure_change(MS_MEASURE_WIN_RATE, after, before);
  double unpaired = G_SQRT2 * ms_estimate_margin(ms_measure_batch(MS_MEASURE_WIN_RATE, after));
  g_assert_cmpfloat(change.high, <, 0);
  g_assert_cmpfloat(ms_estimate_margin(change), <, unpaired / 2);
  g_assert_false(ms_estimate_is_clear(ms_measure_change(MS_MEASURE_WIN_RATE, after, after)));
}

/* The ends are the roots of (share - p)² = z² p (1 - p) / n. */
static void test_wilson(void) {
  MsEstimate some = ms_estimate_share(81, 263), none = ms_estimate_share(0, 20);
  g_assert_cmpfloat_with_epsilon(some.low, 0.2553, 5e-5);
  g_assert_cmpfloat_with_epsilon(some.high, 0.3662, 5e-5);
  g_assert_cmpfloat(none.low, ==, 0);
  g_assert_cmpfloat_with_epsilon(none.high, 0.1611, 5e-5);
}

static void test_wording(void) {
  ms_assert_dup(ms_percent_dup_text(1), "100%");
  ms_assert_dup(ms_percent_dup_text(0.9999), "99.99%");
  ms_assert_dup(ms_percent_dup_text(0.0001), "0.01%");
  ms_assert_dup(ms_percent_dup_text(0.999), "99.9%");
  ms_assert_dup(ms_percent_dup_text(1e-9), "0.0001%");
  ms_assert_dup(ms_measure_dup_interval(MS_MEASURE_WIN_RATE, MS_TIMING_REAL_TIME,
                                        ms_estimate_share(1, 10000)),
                "0.002% to 0.06%");
  ms_assert_dup(ms_measure_dup_text(MS_MEASURE_SECONDS, MS_TIMING_REAL_TIME, 14), "14.0 s");
  ms_assert_dup(ms_measure_dup_text(MS_MEASURE_SECONDS, MS_TIMING_REAL_TIME, NAN), "–");
  ms_assert_dup(ms_measure_dup_change(MS_MEASURE_WIN_RATE, (MsEstimate){-0.12, -0.13, -0.11}),
                "−12.0 ±1.0");
  ms_assert_dup(ms_measure_dup_change(MS_MEASURE_HP_LOST, ms_estimate_exact(250)), "+250");
  const MsEstimate tiny = {-0.004, -0.005, -0.003};
  ms_assert_dup(ms_measure_dup_change(MS_MEASURE_SECONDS, tiny), "0 ±0.01");
  g_assert_false(ms_measure_change_stands_out(MS_MEASURE_SECONDS, tiny));
  ms_assert_dup(ms_measure_dup_change(MS_MEASURE_WIN_RATE, tiny), "−0.4 ±0.1");
  g_assert_true(ms_measure_change_stands_out(MS_MEASURE_WIN_RATE, tiny));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/intervals/win-rate", test_win_rate_and_its_change_are_covered);
  g_test_add_func("/intervals/means", test_means_and_their_changes_are_covered);
  g_test_add_func("/intervals/pairing", test_pairing_narrows_a_change);
  g_test_add_func("/intervals/wilson", test_wilson);
  g_test_add_func("/intervals/wording", test_wording);
  return g_test_run();
}
