/* A result is a noisy staircase, with flat ends where every fight is won or lost. So a column is
 * walked outwards until the targets lie between two trials, and then the gap is closed. With two
 * columns, each trial of the first is a whole search of the second: the player then survives, and
 * there is a time to kill to measure. A trial gets only the fights that it takes to place it. */
#include "balance/fit-trial-private.h"

#include "balance/target-band.h"

#include <math.h>

enum { FEWEST_FIGHTS = 64, MAX_CLOSING_TRIALS = 18, MAX_GUESSES = 3, N_SHIFTS = 20 };

/* Offsets from the middle of a band, whose ends are at 1. */
static const double CENTRAL = 0.5, SURE_ENOUGH = 0.35, NEVER_WON = 1e9;

/* As logarithms of factors. */
static const double FARTHEST = 14, FINEST = 1e-4, LONGEST_FIRST_STEP = 1.4, SHIFT = 0.04;

/* One column, changed for the sake of some targets. */
typedef struct Aim Aim;
struct Aim {
  guint column, targets;
  const Aim *inner; /* met anew at each trial; may be NULL */
  bool moves_both;  /* the other column gets the same factor */
};

static void fights_free(gpointer data) {
  MsFitFights *fights = data;
  ms_snapshot_unref(fights->snapshot);
  g_clear_pointer(&fights->batch, ms_batch_unref);
  g_free(fights->fault);
  g_free(fights);
}

MsFitSearch *ms_fit_search_new(const MsFitSetup *setup, const MsFitRow *row, GArray *const *cells) {
  MsFitSearch *search = g_new(MsFitSearch, 1);
  *search = (MsFitSearch){setup, row, .matchup = setup->matchup, .fewest_fights = FEWEST_FIGHTS};
  memcpy(search->aims, row->bands, sizeof search->aims);
  search->matchup.rows = &row->row;
  search->matchup.n_rows = 1;
  search->fights = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, fights_free);
  for (guint c = 0; c < setup->n_columns; c++)
    search->cells[c] = ms_fit_cells_new(setup->columns[c], cells[c]);
  return search;
}

void ms_fit_search_free(MsFitSearch *search) {
  for (guint c = 0; c < search->setup->n_columns; c++)
    ms_fit_cells_free(search->cells[c]);
  g_hash_table_unref(search->fights);
  g_free(search->failure);
  g_free(search);
}

guint64 ms_fit_search_hash(const MsFitSearch *search) {
  g_autoptr(MsSnapshot) snapshot =
      ms_snapshot_build(search->setup->document, &search->matchup, NULL);
  return snapshot != NULL ? ms_snapshot_hash(snapshot) : 0;
}

/* Trials */

static void note_failure(MsFitSearch *search, const char *message) {
  g_free(search->failure);
  search->failure = g_strdup(message);
}

bool ms_fit_trial_grow(MsFitSearch *search, MsFitTrial *trial, guint count) {
  const MsFitSetup *setup = search->setup;
  MsFitFights *fights = trial->fights;
  count = MIN(count, setup->fights);
  if (fights != NULL && fights->fault == NULL &&
      (fights->batch == NULL || fights->batch->n_fights < count)) {
    g_autoptr(GError) error = NULL;
    MsBatchPlan plan = {setup->seed, count, .threads = count <= FEWEST_FIGHTS,
                        .from = fights->batch};
    MsBatch *batch = ms_batch_run(fights->snapshot, &plan, setup->work, &error);
    if (batch != NULL) {
      g_clear_pointer(&fights->batch, ms_batch_unref);
      fights->batch = batch;
    }
    fights->fault = error != NULL ? g_strdup(error->message) : NULL;
    for (MsMeasure measure = 0; batch != NULL && measure < MS_N_MEASURES; measure++)
      if (ms_fit_row_has_target(search->row, measure))
        fights->results[measure] = ms_measure_batch(measure, batch);
  }
  if (fights != NULL && fights->fault != NULL) {
    note_failure(search, fights->fault);
    trial->fights = NULL;
  }
  return trial->fights != NULL;
}

MsEdit *ms_fit_trial_type(const MsFitSearch *search, const MsFitTrial *trial) {
  MsEdit *edit = ms_edit_begin(search->setup->document, "");
  for (guint c = 0; c < search->setup->n_columns; c++)
    ms_edit_scale_cells(edit, search->cells[c], trial->scalings[c]);
  return edit;
}

MsFitTrial ms_fit_trial_run(MsFitSearch *search, MsFitTrial trial) {
  const MsFitSetup *setup = search->setup;
  g_autoptr(GError) error = NULL;
  g_autoptr(MsEdit) edit = ms_fit_trial_type(search, &trial);
  for (guint c = 0; c < setup->n_columns; c++) {
    trial.values[c] = ms_fit_cells_value(search->cells[c]);
    trial.extents[c] = ms_fit_cells_extent(search->cells[c]);
  }
  g_autoptr(MsSnapshot) snapshot =
      ms_work_is_cancelled(setup->work, &error)
          ? NULL
          : ms_snapshot_build(setup->document, &search->matchup, &error);
  trial.fights = NULL;
  if (snapshot == NULL || ms_edit_error(edit) != NULL) {
    note_failure(search, (error != NULL ? error : ms_edit_error(edit))->message);
    return trial;
  }
  guint64 hash = ms_snapshot_hash(snapshot);
  trial.fights = g_hash_table_lookup(search->fights, &hash);
  if (trial.fights == NULL) {
    trial.fights = g_memdup2(&(MsFitFights){hash, g_steal_pointer(&snapshot)}, sizeof(MsFitFights));
    g_hash_table_insert(search->fights, &trial.fights->hash, trial.fights);
  }
  ms_fit_trial_grow(search, &trial, search->fewest_fights);
  return trial;
}

static double half_width(MsBand band) {
  return MAX((band.high - band.low) / 2, 1e-3 * fabs(band.high) + 1e-9);
}

/* No result can lie beyond 0 or 100%. */
static bool is_safe_end(MsBand band, MsMeasure measure, bool upper) {
  return upper ? ms_measure_is_fraction(measure) && band.high >= 100 : band.low <= 0;
}

/* How far chance may have moved the offset. */
static double doubt_of(const MsFitSearch *search, const MsFitTrial *trial, MsMeasure measure) {
  double margin = ms_measure_shown(measure, ms_estimate_margin(trial->fights->results[measure]));
  return trial->fights->batch->random ? margin / half_width(search->aims[measure]) : 0;
}

/* Above 0 where the fight is too hard or too long. */
static double offset(const MsFitSearch *search, const MsFitTrial *trial, MsMeasure measure) {
  MsBand band = search->aims[measure];
  double shown = ms_measure_shown(measure, trial->fights->results[measure].value);
  if (isnan(shown))
    return NEVER_WON;
  double found = (shown - (band.low + band.high) / 2) / half_width(band);
  if (is_safe_end(band, measure, found > 0))
    return 0;
  return measure == MS_MEASURE_WIN_RATE ? -found : found;
}

static MsMeasure farthest_off(const MsFitSearch *search, const MsFitTrial *trial, guint targets) {
  MsMeasure worst = g_bit_nth_lsf(targets, -1);
  for (MsMeasure measure = worst + 1; measure < MS_N_MEASURES; measure++)
    if (targets >> measure & 1 &&
        fabs(offset(search, trial, measure)) > fabs(offset(search, trial, worst)))
      worst = measure;
  return worst;
}

static double worst_offset(const MsFitSearch *search, const MsFitTrial *trial, guint targets) {
  return trial->fights != NULL ? offset(search, trial, farthest_off(search, trial, targets))
                               : INFINITY;
}

bool ms_fit_trial_misses(const MsFitSearch *search, const MsFitTrial *trial, MsMeasure measure) {
  return ms_fit_row_has_target(search->row, measure) &&
         ms_band_is_missed(search->row->bands[measure], measure,
                           trial->fights->results[measure].value);
}

static guint count_misses(const MsFitSearch *search, const MsFitTrial *trial, guint targets) {
  guint count = 0;
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    count += trial->fights == NULL ||
             (targets >> measure & 1 && ms_fit_trial_misses(search, trial, measure));
  return count;
}

bool ms_fit_trial_meets_all(const MsFitSearch *search, const MsFitTrial *trial) {
  return count_misses(search, trial, search->row->targets) == 0;
}

/* Adds fights until one target is clearly missed, or each result is known to within `enough`. */
static void refine(MsFitSearch *search, MsFitTrial *trial, guint targets, double enough) {
  while (trial->fights != NULL && trial->fights->batch->n_fights < search->setup->fights) {
    const MsBatch *batch = trial->fights->batch;
    bool sure = true;
    for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++) {
      if (!(targets >> measure & 1))
        continue;
      double doubt = doubt_of(search, trial, measure);
      if (enough > 0 && offset(search, trial, measure) == NEVER_WON)
        return;
      if (fabs(offset(search, trial, measure)) - 2 * doubt > 1)
        return;
      sure &= doubt < enough;
    }
    if (sure)
      return;
    ms_fit_trial_grow(search, trial,
                      enough > 0 || batch->n_fights < MS_FIRST_FIGHTS ? batch->n_fights * 4
                                                                      : search->setup->fights);
  }
}

static double distance_moved(const MsFitTrial *trial) {
  double sum = 0;
  for (guint c = 0; c < MS_MAX_FIT_COLUMNS; c++)
    sum += fabs(trial->scalings[c].log_factor);
  return sum;
}

static void keep_better(const MsFitSearch *search, MsFitTrial *best, const MsFitTrial *trial,
                        guint targets) {
  if (best->fights != NULL && best->fights->fault != NULL)
    best->fights = NULL;
  guint ours = count_misses(search, trial, targets), theirs = count_misses(search, best, targets);
  double off = fabs(worst_offset(search, trial, targets)),
         best_off = fabs(worst_offset(search, best, targets));
  if (ours != theirs    ? ours < theirs
      : off != best_off ? off < best_off
                        : distance_moved(trial) < distance_moved(best))
    *best = *trial;
}

/* Searching */

static MsFitTrial pursue(MsFitSearch *search, const Aim *aim, MsFitTrial from);

static MsFitTrial try_factor(MsFitSearch *search, const Aim *aim, MsFitTrial from,
                             double log_factor) {
  from.scalings[aim->column] = (MsFitScaling){log_factor, MS_ALL_DIGITS};
  if (aim->moves_both)
    from.scalings[1 - aim->column] = from.scalings[aim->column];
  MsFitTrial trial =
      aim->inner != NULL ? pursue(search, aim->inner, from) : ms_fit_trial_run(search, from);
  refine(search, &trial, aim->targets, SURE_ENOUGH);
  keep_better(search, &search->best, &trial, search->row->targets);
  return trial;
}

static double place(const Aim *aim, const MsFitTrial *trial) {
  return trial->scalings[aim->column].log_factor;
}

static bool is_central(const MsFitSearch *search, const Aim *aim, const MsFitTrial *trial) {
  return fabs(worst_offset(search, trial, aim->targets)) <= CENTRAL;
}

/* The targets lie in a step between two trials that are as good as equal. Several cells can take it
 * one at a time. */
static void split_step(MsFitSearch *search, const Aim *aim, MsFitTrial near, const MsFitTrial *far,
                       MsFitTrial *best) {
  bool near_is_hard = worst_offset(search, &near, aim->targets) > 0;
  guint too_few = 0, too_many = ms_fit_cells_count(search->cells[aim->column]);
  near.scalings[aim->column].log_factor_across = place(aim, far);
  while (too_many - too_few > 1 && !is_central(search, aim, best)) {
    guint count = near.scalings[aim->column].n_across = (too_few + too_many) / 2;
    MsFitTrial trial = ms_fit_trial_run(search, near);
    refine(search, &trial, aim->targets, SURE_ENOUGH);
    keep_better(search, &search->best, &trial, search->row->targets);
    keep_better(search, best, &trial, aim->targets);
    *((worst_offset(search, &trial, aim->targets) > 0) == near_is_hard ? &too_few : &too_many) =
        count;
  }
}

static void close_in(MsFitSearch *search, const Aim *aim, MsFitTrial near, MsFitTrial far,
                     MsFitTrial *best) {
  for (int i = 0; i < MAX_CLOSING_TRIALS && !is_central(search, aim, best) &&
                  fabs(place(aim, &far) - place(aim, &near)) > FINEST;
       i++) {
    double from = worst_offset(search, &near, aim->targets),
           to = worst_offset(search, &far, aim->targets);
    double share = i < MAX_GUESSES && fabs(from - to) < NEVER_WON
                       ? CLAMP(from / (from - to), 0.15, 0.85)
                       : 0.5;
    MsFitTrial middle =
        try_factor(search, aim, share < 0.5 ? near : far,
                   place(aim, &near) + share * (place(aim, &far) - place(aim, &near)));
    if (middle.fights == NULL)
      return;
    keep_better(search, best, &middle, aim->targets);
    *((worst_offset(search, &middle, aim->targets) > 0) == (from > 0) ? &near : &far) = middle;
  }
  if (count_misses(search, best, aim->targets) > 0)
    split_step(search, aim, near, &far, best);
  if (count_misses(search, best, aim->targets) > 0)
    split_step(search, aim, far, &near, best);
}

/* As if the result were in proportion to the column. */
static double likely_step(const MsFitSearch *search, const Aim *aim, const MsFitTrial *trial) {
  MsMeasure measure = farthest_off(search, trial, aim->targets);
  MsBand band = search->aims[measure];
  double ratio =
      ms_measure_shown(measure, trial->fights->results[measure].value) * 2 / (band.low + band.high);
  return fmax(fmin(fabs(log(ratio)), LONGEST_FIRST_STEP), LEAST_STEP);
}

/* Returns whether the targets lay that way. */
static bool walk(MsFitSearch *search, const Aim *aim, MsFitTrial near, int sign, MsFitTrial *best) {
  double limit = search->setup->greatest_factor;
  double room = (limit > 0 ? log(limit) : FARTHEST) - sign * place(aim, &near), step = 0;
  bool is_walled = false; /* by values with which there is no fight */
  while (room > LEAST_STEP / 4) {
    step = MIN(MAX(likely_step(search, aim, &near), 2 * step), is_walled ? room / 2 : room);
    MsFitTrial far = try_factor(search, aim, near, place(aim, &near) + sign * step);
    is_walled |= far.fights == NULL;
    room = far.fights == NULL ? step : room - step;
    if (far.fights == NULL)
      continue;
    keep_better(search, best, &far, aim->targets);
    double from = worst_offset(search, &near, aim->targets),
           to = worst_offset(search, &far, aim->targets);
    if (is_central(search, aim, best) || (from > 0) != (to > 0)) {
      close_in(search, aim, near, far, best);
      return true;
    }
    double doubt = doubt_of(search, &far, farthest_off(search, &far, aim->targets));
    if (fabs(to) > fabs(from) * 1.05 + fmax(doubt, SURE_ENOUGH))
      return false;
    near = far;
  }
  return false;
}

/* The trial that does best by the aim's targets. More of most columns makes a fight harder. */
static MsFitTrial pursue(MsFitSearch *search, const Aim *aim, MsFitTrial from) {
  MsFitTrial start = try_factor(search, aim, from, place(aim, &from)), best = start;
  int sign = worst_offset(search, &start, aim->targets) > 0 ? -1 : 1;
  if (start.fights != NULL && !is_central(search, aim, &start) &&
      !walk(search, aim, start, sign, &best))
    walk(search, aim, start, -sign, &best);
  return best;
}

static bool is_found(MsFitSearch *search) {
  refine(search, &search->best, search->row->targets, SURE_ENOUGH);
  return ms_fit_trial_meets_all(search, &search->best);
}

/* One column for the time, or else the win rate, and the other for the remaining targets. */
static bool pursue_with_both(MsFitSearch *search, guint outer, MsFitTrial from) {
  guint all = search->row->targets, first = all & TIME ? TIME : 1U << g_bit_nth_lsf(all, -1);
  if (search->setup->n_columns < 2 || all == first)
    return false;
  pursue(search, &(Aim){outer, first, &(Aim){1 - outer, all & ~first}}, from);
  return is_found(search);
}

static bool pursue_with_each(MsFitSearch *search, guint targets) {
  guint n_columns = search->setup->n_columns;
  for (guint i = 0; i < n_columns; i++) {
    pursue(search, &(Aim){targets & TIME ? i : n_columns - 1 - i, targets}, search->best);
    if (is_found(search))
      return true;
  }
  return false;
}

MsFitTrial ms_fit_trial_with(const MsFitSearch *search, const double *values) {
  MsFitTrial trial = {0};
  for (guint c = 0; c < search->setup->n_columns; c++)
    trial.scalings[c] = ms_fit_cells_scaling_to(search->cells[c], values[c]);
  return trial;
}

/* A fight that lasts as long as it should keeps its first column, if the other can do the rest. */
static bool pursue_keeping_time(MsFitSearch *search, MsFitTrial from) {
  guint all = search->row->targets;
  if (search->setup->n_columns < 2 || !(all & TIME) || all == TIME)
    return false;
  from = ms_fit_trial_run(search, from);
  refine(search, &from, TIME, SURE_ENOUGH);
  if (count_misses(search, &from, TIME) > 0)
    return false;
  pursue(search, &(Aim){1, all & ~TIME}, from);
  return is_found(search);
}

static bool pursue_every_way(MsFitSearch *search, MsFitTrial start) {
  guint all = search->row->targets;
  for (guint c = 0; c < search->setup->n_columns; c++)
    start.scalings[c].digits = MS_ALL_DIGITS;
  search->best = start;
  if (pursue_keeping_time(search, start) || (all & TIME && pursue_with_both(search, 0, start)) ||
      pursue_with_each(search, all) || pursue_with_both(search, all & TIME ? 1 : 0, start))
    return true;
  /* A target that no column moves has drawn the search away from those that can be met. */
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    if (all >> measure & 1 && all != 1U << measure && pursue_with_each(search, 1U << measure))
      return true;
  return false;
}

bool ms_fit_trial_will_do(MsFitSearch *search, MsFitTrial *trial, const MsFitTrial *answer,
                          double limit) {
  guint all = search->row->targets;
  *trial = ms_fit_trial_run(search, *trial);
  refine(search, trial, all, SURE_ENOUGH);
  return ms_fit_trial_meets_all(search, trial) &&
         fabs(worst_offset(search, trial, all)) <=
             fmax(limit, fabs(worst_offset(search, answer, all)));
}

/* Any change that is large enough meets a band such as 90..100, and past a blow that kills, more
 * damage changes nothing. So the search may have gone much too far. Coming back may move another
 * target a little further from its middle. */
static void take_back_excess(MsFitSearch *search, const Aim *aim) {
  bool may_exceed = fabs(place(aim, &search->best)) > log(MS_DRASTIC_FACTOR);
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    may_exceed |= ms_fit_row_has_target(search->row, measure) &&
                  (is_safe_end(search->row->bands[measure], measure, true) ||
                   is_safe_end(search->row->bands[measure], measure, false));
  double too_little = 0;
  double limit =
      fmax(CENTRAL, fabs(worst_offset(search, &search->best, search->row->targets)) + EDGE);
  for (int i = 0; may_exceed && fabs(place(aim, &search->best) - too_little) > LEAST_STEP; i++) {
    MsFitTrial trial = search->best;
    double log_factor = i == 0 ? 0 : (place(aim, &trial) + too_little) / 2;
    trial.scalings[aim->column].log_factor = log_factor;
    if (aim->moves_both)
      trial.scalings[1 - aim->column].log_factor = log_factor;
    if (ms_fit_trial_will_do(search, &trial, &search->best, limit))
      search->best = trial;
    else
      too_little = log_factor;
  }
}

static double longest_move(const MsFitTrial *trial) {
  return fmax(fabs(trial->scalings[0].log_factor), fabs(trial->scalings[1].log_factor));
}

/* A time needs the first column to itself, and a cell without a number has no proportion to keep.
 */
static bool can_share(const MsFitSearch *search) {
  return search->setup->n_columns == 2 && !(search->row->targets & TIME) &&
         ms_fit_cells_value(search->cells[0]) > 0 && ms_fit_cells_value(search->cells[1]) > 0;
}

/* Gives both columns one factor, and keeps that if it is gentler than what was found. */
static bool share_change(MsFitSearch *search, bool found) {
  guint all = search->row->targets;
  const Aim both = {0, all, .moves_both = true};
  MsFitTrial alone = search->best;
  search->best = (MsFitTrial){0};
  pursue(search, &both, search->best);
  bool shared = is_found(search);
  if (shared)
    take_back_excess(search, &both);
  shared = shared || pursue_with_each(search, all);
  if (!found && !shared)
    keep_better(search, &search->best, &alone, all);
  else if (found && (!shared || longest_move(&search->best) >= longest_move(&alone)))
    search->best = alone;
  return found || shared;
}

bool ms_fit_search_jumps_over(const MsFitSearch *search, MsMeasure measure) {
  MsBand band = search->row->bands[measure];
  bool below = false, above = false;
  GHashTableIter tried;
  g_hash_table_iter_init(&tried, search->fights);
  for (gpointer value; g_hash_table_iter_next(&tried, NULL, &value);) {
    const MsFitTrial trial = {.fights = value};
    if (trial.fights->batch == NULL ||
        count_misses(search, &trial, search->row->targets & ~(1U << measure)) > 0)
      continue;
    double result = trial.fights->results[measure].value;
    if (!ms_band_is_missed(band, measure, result))
      return false;
    below |= ms_measure_shown(measure, result) < band.low;
    above |= ms_measure_shown(measure, result) > band.high;
  }
  return below && above;
}

/* Where a band lies between two steps of the second column, a little more or less of the first
 * puts the steps elsewhere. */
static bool pursue_on_other_steps(MsFitSearch *search) {
  MsFitTrial nearest = search->best;
  guint targets = search->row->targets & ~TIME;
  if (search->setup->n_columns < 2 || targets == 0 || nearest.fights == NULL ||
      !ms_fit_search_jumps_over(search, farthest_off(search, &nearest, targets)))
    return false;
  for (int i = 2; i < 2 + N_SHIFTS; i++) {
    MsFitTrial shifted = nearest;
    int n_steps = i % 2 ? i / 2 : -i / 2;
    shifted.scalings[0] =
        (MsFitScaling){nearest.scalings[0].log_factor + n_steps * SHIFT, MS_ALL_DIGITS};
    pursue(search, &(Aim){1, targets}, shifted);
    if (is_found(search))
      return true;
  }
  return false;
}

bool ms_fit_search_find_from(MsFitSearch *search, MsFitTrial start) {
  bool found = pursue_every_way(search, start);
  for (guint c = search->setup->n_columns; found && c-- > 0;)
    take_back_excess(search, &(Aim){c});
  if (can_share(search) && (!found || longest_move(&search->best) > log(MS_DRASTIC_FACTOR)))
    found = share_change(search, found);
  return found || pursue_on_other_steps(search);
}

bool ms_fit_search_find_in_column(MsFitSearch *search, guint column) {
  search->best = (MsFitTrial){0};
  pursue(search, &(Aim){column, search->row->targets}, search->best);
  return is_found(search);
}

bool ms_fit_search_find(MsFitSearch *search, double *values) {
  if (!ms_fit_search_find_from(search, ms_fit_trial_with(search, values)))
    return false;
  memcpy(values, search->best.values, search->setup->n_columns * sizeof *values);
  return true;
}

bool ms_fit_search_suits(MsFitSearch *search, const double *values) {
  MsFitTrial trial = ms_fit_trial_run(search, ms_fit_trial_with(search, values));
  refine(search, &trial, search->row->targets, SURE_ENOUGH);
  return ms_fit_trial_meets_all(search, &trial);
}

void ms_fit_trial_append_misses(GString *text, const MsFitSearch *search, const MsFitTrial *trial,
                                const MsSummary *summary) {
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    if (ms_fit_trial_misses(search, trial, measure)) {
      g_autofree char *miss = ms_band_dup_miss(search->row->bands[measure], measure, summary);
      g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", miss);
    }
}

MsTimeSpread ms_fit_trial_spread(const MsFitSearch *search, const MsFitTrial *trial) {
  if (!(search->row->targets & TIME))
    return (MsTimeSpread){0};
  g_autoptr(GArray) times = ms_batch_dup_win_times(trial->fights->batch);
  return ms_time_spread(times, search->row->bands[MS_MEASURE_SECONDS]);
}

bool ms_fit_search_meets(MsFitSearch *search) {
  MsFitTrial trial = ms_fit_trial_run(search, (MsFitTrial){0});
  ms_fit_trial_grow(search, &trial, MS_FIRST_FIGHTS);
  refine(search, &trial, search->row->targets, 0);
  return ms_fit_trial_meets_all(search, &trial);
}

bool ms_fit_search_judge(MsFitSearch *search, MsFitState *state, char **reason) {
  g_clear_pointer(&state->summary, ms_summary_free);
  MsFitTrial trial = ms_fit_trial_run(search, (MsFitTrial){0});
  if (ms_fit_trial_grow(search, &trial, search->setup->fights))
    state->spread = ms_fit_trial_spread(search, &trial);
  memcpy(state->values, trial.values, sizeof trial.values);
  state->summary = trial.fights != NULL ? ms_summary_new(trial.fights->batch) : NULL;
  if (ms_fit_trial_meets_all(search, &trial))
    return true;
  GString *text = g_string_new(trial.fights == NULL ? search->failure : NULL);
  if (trial.fights != NULL)
    ms_fit_trial_append_misses(text, search, &trial, state->summary);
  g_free(*reason);
  *reason = g_string_free(text, false);
  return false;
}
