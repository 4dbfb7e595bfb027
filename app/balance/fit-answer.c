/* Turns values that seem to meet a row's targets into the answer: rounds them, confirms them on all
 * the fights, and looks for a milder change. Where there are none, it says why. */
#include "balance/fit-trial-private.h"

#include "balance/breakdown.h"
#include "balance/target-band.h"

#include <glib/gi18n.h>
#include <math.h>

enum { FRESH_SHARE = 4, MAX_TIME_STEPS = 3 };

/* An offset from the middle of a band, whose ends are at 1. */
static const double ROUND_ENOUGH = 0.8;

/* Best of all is a cell that need not change, and then the number with the fewest digits. */
static MsFitTrial round_off(MsFitSearch *search, MsFitTrial answer) {
  MsFitScaling rounding = {0, MS_AS_TYPED};
  do {
    for (guint c = 0; c < search->setup->n_columns; c++) {
      if (answer.scalings[c].digits < MS_ALL_DIGITS)
        continue;
      MsFitTrial trial = answer;
      trial.scalings[c].digits = rounding.digits;
      trial.scalings[c].rounds_far = rounding.rounds_far;
      if (ms_fit_trial_will_do(search, &trial, &answer, ROUND_ENOUGH))
        answer = trial;
    }
  } while (ms_fit_scaling_next_rounding(&rounding, MS_ALL_DIGITS));
  return answer;
}

/* On all the fights that `check --balance` judges by, and on fresh ones, which must not deny it. */
static bool confirm(MsFitSearch *search, MsFitTrial *answer) {
  const MsFitSetup *setup = search->setup;
  if (!ms_fit_trial_grow(search, answer, setup->fights) || !ms_fit_trial_meets_all(search, answer))
    return false;
  MsBatchPlan plan = {setup->seed + 1,
                      MAX(setup->fights / FRESH_SHARE, MIN(setup->fights, MS_FIRST_FIGHTS))};
  g_autoptr(MsBatch) fresh = ms_batch_run(answer->fights->snapshot, &plan, setup->work, NULL);
  for (MsMeasure measure = 0; fresh != NULL && measure < MS_N_MEASURES; measure++) {
    if (!ms_fit_row_has_target(search->row, measure))
      continue;
    MsEstimate result = ms_measure_batch(measure, fresh);
    MsBand band = search->row->bands[measure];
    double doubt = ms_measure_shown(measure, fmax(ms_estimate_margin(result), 0));
    if (ms_band_is_missed((MsBand){band.low - doubt, band.high + doubt}, measure, result.value))
      return false;
  }
  return fresh != NULL;
}

/* The greatest factor, up or down, on a column that has a number now. */
static double greatest_factor(const MsFitSearch *search, const MsFitTrial *trial) {
  double greatest = 1;
  for (guint c = 0; c < search->setup->n_columns; c++) {
    double now = ms_fit_cells_value(search->cells[c]);
    if (now > 0)
      greatest = fmax(greatest, fmax(trial->values[c] / now, now / trial->values[c]));
  }
  return greatest;
}

/* A mean inside the time's band may leave most wins to one side of it. */
static bool is_one_sided(const MsFitSearch *search, const MsFitTrial *trial) {
  return ms_time_spread_is_one_sided(ms_fit_trial_spread(search, trial));
}

/* Rounded values for a mean time between the two; false if there are none. */
static bool find_for_time(MsFitSearch *search, double from, double to, MsFitTrial *found) {
  search->aims[MS_MEASURE_SECONDS] = (MsBand){fmin(from, to), fmax(from, to)};
  bool exists = ms_fit_search_find_from(search, (MsFitTrial){0});
  if (exists)
    *found = round_off(search, search->best);
  search->aims[MS_MEASURE_SECONDS] = search->row->bands[MS_MEASURE_SECONDS];
  return exists;
}

/* Where most wins come too soon, the mean belongs in the upper half of its band, and vice versa. */
static void bring_wins_into_band(MsFitSearch *search, MsFitTrial *answer) {
  MsTimeSpread spread = ms_fit_trial_spread(search, answer);
  MsBand band = search->row->bands[MS_MEASURE_SECONDS];
  double middle = (band.low + band.high) / 2;
  double step = (band.high - band.low) * (spread.shorter > spread.longer ? EDGE : -EDGE);
  for (int i = 0; i < MAX_TIME_STEPS && is_one_sided(search, answer); i++) {
    MsFitTrial other;
    if (!find_for_time(search, middle + i * step, middle + (i + 1) * step, &other) ||
        !confirm(search, &other))
      return;
    if (!is_one_sided(search, &other))
      *answer = other;
  }
}

/* Replaces the answer if aiming near this end of the time's band gives a clearly milder one. It
 * moves inwards, a `step` at a time, while most wins would lie beyond the end. */
static void try_time(MsFitSearch *search, double end, double step, MsFitTrial *answer) {
  for (int i = 0; i < MAX_TIME_STEPS; i++) {
    MsFitTrial other;
    if (!find_for_time(search, end + i * step, end + (i + 1) * step, &other) ||
        log(greatest_factor(search, answer) / greatest_factor(search, &other)) <= LEAST_STEP ||
        !confirm(search, &other))
      return;
    if (!is_one_sided(search, &other)) {
      *answer = other;
      return;
    }
  }
}

static bool fades_own_factor(const MsFitSearch *search, const MsFitTrial *trial) {
  for (guint c = 0; c < search->setup->n_columns; c++) {
    double own = ms_fit_cells_own_factor(search->cells[c]);
    if (ms_own_factor_fades(own, own * trial->values[c] / ms_fit_cells_value(search->cells[c])))
      return true;
  }
  return false;
}

/* The middle of a wide band may take a far greater change than its nearer edge. A fight that is
 * never won has no time, so either edge may be the nearer. */
static void soften(MsFitSearch *search, MsFitTrial *answer) {
  if (!(search->row->targets & TIME) ||
      (greatest_factor(search, answer) <= MS_DRASTIC_FACTOR && !fades_own_factor(search, answer)))
    return;
  MsFitTrial present = ms_fit_trial_run(search, (MsFitTrial){0});
  double time = present.fights != NULL ? present.fights->results[MS_MEASURE_SECONDS].value : NAN;
  MsBand band = search->row->bands[MS_MEASURE_SECONDS];
  double middle = (band.low + band.high) / 2, width = (band.high - band.low) * EDGE;
  if (isnan(time) || time <= middle)
    try_time(search, band.low, width, answer);
  if (isnan(time) || time > middle)
    try_time(search, band.high, -width, answer);
}

static bool replace_answer(MsFitSearch *search, MsFitTrial other, MsFitTrial *answer) {
  bool replaces = ms_fit_trial_will_do(search, &other, answer, INFINITY) &&
                  confirm(search, &other) && !is_one_sided(search, &other);
  if (replaces)
    *answer = other;
  return replaces;
}

/* Of two changes, one is dropped if the other meets every target, however near an edge. A slight
 * one that is needed makes up for the other's coarse steps, so its column may do it all. */
static void spare_a_column(MsFitSearch *search, MsFitTrial *answer) {
  if (search->setup->n_columns < 2 || answer->scalings[0].digits == MS_AS_TYPED ||
      answer->scalings[1].digits == MS_AS_TYPED)
    return;
  guint smaller = fabs(answer->scalings[1].log_factor) < fabs(answer->scalings[0].log_factor);
  for (guint i = 0; i < 2; i++) {
    MsFitTrial other = *answer;
    other.scalings[smaller ^ i] = (MsFitScaling){0, MS_AS_TYPED};
    if (replace_answer(search, other, answer))
      return;
  }
  if (search->row->targets & TIME || fabs(answer->scalings[smaller].log_factor) > LEAST_STEP)
    return;
  if (ms_fit_search_find_in_column(search, smaller) &&
      greatest_factor(search, &search->best) <= MS_DRASTIC_FACTOR)
    replace_answer(search, round_off(search, search->best), answer);
}

static char *dup_reason(const MsFitSearch *search, const MsFitTrial *nearest) {
  if (nearest->fights == NULL)
    return g_strdup(search->failure);
  if (ms_fit_trial_meets_all(search, nearest))
    return g_strdup(
        _("The values that meet its targets miss them on fresh fights. Widen the targets."));
  g_autoptr(GString) values = g_string_new(NULL);
  for (guint c = 0; c < search->setup->n_columns; c++) {
    g_autofree char *value = ms_fit_dup_extent(nearest->extents[c]);
    g_string_append_printf(values, "%s%s %s", c > 0 ? ", " : "",
                           ms_column_name(search->setup->columns[c]), value);
  }
  GString *text = g_string_new(NULL);
  bool is_idle = g_hash_table_size(search->fights) == 1;
  if (is_idle)
    g_string_append(text, _("These cells play no part in its fight."));
  else
    g_string_printf(text, _("It comes nearest at %s:"), values->str);
  g_autoptr(MsSummary) summary = ms_summary_new(nearest->fights->batch);
  ms_fit_trial_append_misses(text, search, nearest, summary);
  guint targets = search->row->targets;
  g_autoptr(GArray) damage = ms_breakdown_dup_lines(MS_BREAKDOWN_DAMAGE_TAKEN, summary, 1);
  if (targets != TIME && damage->len > 0) {
    g_string_append_c(text, ' ');
    g_string_append_printf(text, _("The largest source of damage is then %s."),
                           g_array_index(damage, MsBreakdownLine, 0).description);
  }
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    if (ms_fit_trial_misses(search, nearest, measure) &&
        ms_fit_search_jumps_over(search, measure)) {
      g_string_append_printf(text, " %s", ms_target_jump_advice(measure));
      break;
    }
  if (!is_idle && search->setup->n_columns == 1 && (targets & (targets - 1)) != 0)
    g_string_append_printf(
        text, " %s", _("One column seldom meets several targets. Add a second column to the fit."));
  return g_string_free(text, false);
}

char *ms_fit_search_settle(MsFitSearch *search, const double *values) {
  MsFitTrial answer = ms_fit_trial_with(search, values);
  /* Where few fights misled the search, it is made once more on all of them. */
  for (int attempt = 0; attempt < 2; attempt++) {
    bool found = ms_fit_search_find_from(search, answer);
    answer = found ? round_off(search, search->best) : search->best;
    if (!found)
      break;
    if (confirm(search, &answer)) {
      bring_wins_into_band(search, &answer);
      soften(search, &answer);
      spare_a_column(search, &answer);
      ms_edit_commit(ms_fit_trial_type(search, &answer), NULL);
      return NULL;
    }
    search->fewest_fights = search->setup->fights;
  }
  /* Figures of the present values must be the sheet's. */
  if (answer.fights != NULL && answer.fights->hash == ms_fit_search_hash(search))
    ms_fit_trial_grow(search, &answer, search->setup->fights);
  return dup_reason(search, &answer);
}
