#include "balance/sensitivity.h"

#include "balance/target-band.h"

#include <math.h>

static const guint MOST_LEADING[MS_N_STEP_SIZES] = {[MS_STEP_TENTH] = 12, [MS_STEP_WHOLE] = 6};

typedef struct {
  MsDocument *document;
  const MsMatchup *matchup;
  MsWork *work;
  const MsBatch *base;
} Run;

static guint64 digest_of(const MsTrialValue *trial) {
  return trial->batch != NULL ? trial->batch->digest : 0;
}

/* Adds to the fights that it has. A trial whose fights cannot go on is left without any. */
static void grow_trial(const Run *run, const MsSnapshot *snapshot, guint fights,
                       MsTrialValue *trial) {
  g_autoptr(MsBatch) earlier = trial->batch;
  trial->batch = ms_batch_run(snapshot, &(MsBatchPlan){run->base->seed, fights, .from = earlier},
                              run->work, NULL);
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    trial->changes[measure] = trial->batch != NULL
                                  ? ms_measure_change(measure, trial->batch, run->base)
                                  : ms_estimate_none();
}

/* Returns whether any fight changed. */
static bool try_step(const Run *run, const MsTunableCell *tunable, int direction,
                     MsTrialValue *result) {
  gint64 notches = MAX((llabs(tunable->notch) + 5) / 10, 1);
  gint64 notch = CLAMP(tunable->notch + direction * notches, tunable->least, tunable->most);
  /* At 0 the thing is gone, which is no longer tuning it. */
  notch = notch != 0 ? notch : tunable->notch;
  g_autoptr(MsSnapshot) snapshot =
      ms_tunable_cell_build(tunable, notch, run->matchup, &result->value, NULL);
  bool same =
      snapshot != NULL && ms_snapshot_hash(snapshot) == ms_snapshot_hash(run->base->snapshot);
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    result->changes[measure] =
        same && notch != tunable->notch ? ms_estimate_exact(0) : ms_estimate_none();
  if (snapshot != NULL && !same)
    grow_trial(run, snapshot, run->base->n_fights, result);
  else
    ms_work_advance(run->work, run->base->n_fights);

  bool changed = result->batch != NULL && result->batch->digest != run->base->digest;
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    changed |= fabs(result->changes[measure].value) > 0;
  return changed;
}

/* Returns whether any fight changed. */
static bool try_both_ways(const Run *run, const MsTunableCell *tunable, MsSensitiveCell *cell) {
  bool down = try_step(run, tunable, -1, &cell->down), up = try_step(run, tunable, 1, &cell->up);
  cell->fights = run->base->n_fights;
  return down || up;
}

static void sensitive_cell_clear(gpointer data) {
  MsSensitiveCell *cell = data;
  g_free(cell->label);
  g_clear_pointer(&cell->down.batch, ms_batch_unref);
  g_clear_pointer(&cell->up.batch, ms_batch_unref);
}

double ms_sensitive_cell_effect(const MsSensitiveCell *cell, MsMeasure measure) {
  return fmax(fmax(fabs(cell->down.changes[measure].value), 0),
              fabs(cell->up.changes[measure].value));
}

static int compare_effects(gconstpointer a, gconstpointer b, gpointer measure) {
  double first = ms_sensitive_cell_effect(a, *(MsMeasure *)measure);
  double second = ms_sensitive_cell_effect(b, *(MsMeasure *)measure);
  return (first < second) - (first > second);
}

void ms_sensitivity_rank(MsSensitivity *sensitivity, MsMeasure measure) {
  sensitivity->measure = measure;
  for (MsStepSize step = 0; step < MS_N_STEP_SIZES; step++)
    g_array_sort_with_data(sensitivity->cells[step], compare_effects, &measure);
}

guint ms_sensitivity_n_leading(const MsSensitivity *sensitivity, MsStepSize step) {
  const GArray *cells = sensitivity->cells[step];
  guint count = 0;
  while (count < MIN(cells->len, MOST_LEADING[step]) &&
         ms_sensitive_cell_effect(&g_array_index(cells, MsSensitiveCell, count),
                                  sensitivity->measure) > 0)
    count++;
  return count;
}

static bool is_clearly_moved(const GArray *cells, MsMeasure measure) {
  for (guint i = 0; i < cells->len; i++) {
    const MsSensitiveCell *cell = &g_array_index(cells, MsSensitiveCell, i);
    if (ms_estimate_is_clear(cell->down.changes[measure]) ||
        ms_estimate_is_clear(cell->up.changes[measure]))
      return true;
  }
  return false;
}

static MsMeasure choose_measure(const MsSensitivity *sensitivity, const Run *run) {
  const MsSummary *base = sensitivity->base;
  if (base->wins == 0)
    return MS_MEASURE_MONSTER_HP_LEFT;
  const GArray *cells = sensitivity->cells[MS_STEP_TENTH];
  if (cells->len == 0)
    cells = sensitivity->cells[MS_STEP_WHOLE];
  MsBand band;
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    if (ms_matchup_target(run->matchup, run->document, measure, &band) &&
        ms_band_is_missed(band, measure, base->measures[measure].value) &&
        is_clearly_moved(cells, measure))
      return measure;
  if (is_clearly_moved(cells, MS_MEASURE_WIN_RATE))
    return MS_MEASURE_WIN_RATE;
  if (base->wins < base->fights / 2)
    return MS_MEASURE_MONSTER_HP_LEFT;
  return is_clearly_moved(cells, MS_MEASURE_SECONDS) ? MS_MEASURE_SECONDS : MS_MEASURE_HP_LOST;
}

static bool repeats_its_cell(const MsSensitiveCell *constant, const GArray *earlier) {
  for (guint i = 0; constant->cell.constant > 0 && i < earlier->len; i++) {
    const MsSensitiveCell *cell = &g_array_index(earlier, MsSensitiveCell, i);
    if (cell->cell.table == constant->cell.table && cell->cell.column == constant->cell.column &&
        cell->cell.constant == 0 && digest_of(&cell->down) == digest_of(&constant->down) &&
        digest_of(&cell->up) == digest_of(&constant->up))
      return true;
  }
  return false;
}

static void try_all(MsSensitivity *sensitivity, const Run *run, const GArray *tunables) {
  for (guint i = 0; i < tunables->len && !ms_work_is_cancelled(run->work, NULL); i++) {
    const MsTunableCell *tunable = &g_array_index(tunables, MsTunableCell, i);
    MsSensitiveCell cell = {
        .cell = ms_tunable_cell_id(tunable),
        .value = tunable->value,
        .step = tunable->step > fabs(tunable->value) / 8 ? MS_STEP_WHOLE : MS_STEP_TENTH,
    };
    if (try_both_ways(run, tunable, &cell) &&
        !repeats_its_cell(&cell, sensitivity->cells[cell.step])) {
      cell.label = ms_tunable_cell_dup_label(tunable);
      g_array_append_val(sensitivity->cells[cell.step], cell);
    } else {
      sensitive_cell_clear(&cell);
    }
  }
  sensitivity->n_tried = tunables->len;
}

/* The leading cell with the fewest fights, or NULL once they all have enough. `needed` is what they
 * and the next in line lack. */
static MsSensitiveCell *find_roughest(const MsSensitivity *sensitivity, guint fights,
                                      gint64 *needed) {
  MsSensitiveCell *roughest = NULL;
  *needed = 0;
  for (MsStepSize step = 0; step < MS_N_STEP_SIZES; step++)
    for (guint i = 0; i < MIN(sensitivity->cells[step]->len, MOST_LEADING[step] + 1); i++) {
      MsSensitiveCell *cell = &g_array_index(sensitivity->cells[step], MsSensitiveCell, i);
      *needed += fights - cell->fights;
      if (i < MOST_LEADING[step] && cell->fights < (roughest != NULL ? roughest->fights : fights))
        roughest = cell;
    }
  return roughest;
}

/* A cell that led by luck falls back when its fights are doubled, and the next takes its place. So
 * each doubling counts as its share of the progress that is `left`. */
static void refine_leading(MsSensitivity *sensitivity, const Run *run, gint64 left) {
  guint all = run->base->n_fights;
  gint64 needed;
  for (MsSensitiveCell *cell; (cell = find_roughest(sensitivity, all, &needed)) != NULL &&
                              !ms_work_is_cancelled(run->work, NULL);) {
    guint fights = MIN(2 * cell->fights, all), added = fights - cell->fights;
    gint64 share = left * added / needed;
    left -= share;
    ms_work_begin_stretch(run->work, share, added);
    MsTrialValue *trials[] = {&cell->down, &cell->up};
    for (guint i = 0; i < G_N_ELEMENTS(trials); i++)
      if (trials[i]->batch != NULL)
        grow_trial(run, trials[i]->batch->snapshot, fights, trials[i]);
    ms_work_end_stretch(run->work);
    cell->fights = fights;
    ms_sensitivity_rank(sensitivity, sensitivity->measure);
  }
  ms_work_advance(run->work, left);
}

/* A 1 in a formula nearly always says "no change" or "count from 1", and is nobody's to tune. */
static bool is_worth_trying(const MsTunableCell *tunable) {
  return tunable->value != 0 && !(tunable->constant > 0 && tunable->value == 1);
}

MsSensitivity *ms_sensitivity_run(MsDocument *document, const MsMatchup *matchup, guint64 seed,
                                  guint fights, MsWork *work, GError **error) {
  g_autoptr(GArray) tunables = ms_matchup_dup_tunable_cells(matchup, document, true, error);
  if (tunables == NULL)
    return NULL;
  for (guint i = tunables->len; i-- > 0;)
    if (!is_worth_trying(&g_array_index(tunables, MsTunableCell, i)))
      g_array_remove_index(tunables, i);
  guint few = MIN(fights, MS_FIRST_FIGHTS);
  guint n_leading = MIN(tunables->len, MOST_LEADING[MS_STEP_TENTH] + MOST_LEADING[MS_STEP_WHOLE]);
  gint64 refining = 2 * (gint64)n_leading * (fights - few);
  ms_work_expect(work, fights + 2 * (gint64)tunables->len * few + refining);

  g_autoptr(MsSnapshot) snapshot = ms_snapshot_build(document, matchup, NULL);
  g_autoptr(MsBatch) first = ms_batch_run(snapshot, &(MsBatchPlan){seed, few}, work, error);
  g_autoptr(MsBatch) all =
      first != NULL
          ? ms_batch_run(snapshot, &(MsBatchPlan){seed, fights, .from = first}, work, error)
          : NULL;
  if (all == NULL)
    return NULL;

  g_autoptr(MsSensitivity) sensitivity = g_new0(MsSensitivity, 1);
  sensitivity->base = ms_summary_new(all);
  for (MsStepSize step = 0; step < MS_N_STEP_SIZES; step++) {
    sensitivity->cells[step] = g_array_new(false, false, sizeof(MsSensitiveCell));
    g_array_set_clear_func(sensitivity->cells[step], sensitive_cell_clear);
  }
  Run run = {document, matchup, work, first};
  try_all(sensitivity, &run, tunables);
  ms_sensitivity_rank(sensitivity, choose_measure(sensitivity, &run));
  run.base = all;
  refine_leading(sensitivity, &run, refining);
  return ms_work_is_cancelled(work, error) ? NULL : g_steal_pointer(&sensitivity);
}

void ms_sensitivity_free(MsSensitivity *sensitivity) {
  ms_summary_free(sensitivity->base);
  for (MsStepSize step = 0; step < MS_N_STEP_SIZES; step++)
    g_array_unref(sensitivity->cells[step]);
  g_free(sensitivity);
}
