/* A result is a noisy staircase in the cell's value, and need not rise or fall throughout. So the
 * search walks outwards until the target lies between two trials and then closes in, all on one
 * seed. A trial gets only as many fights as it takes to tell which side of the target it is on. */
#include "balance/solve.h"

#include "balance/solve-start.h"
#include "balance/target-band.h"
#include "base/error.h"
#include "model/edit.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
  DOUBLINGS = 14,
  MAX_BRACKETS = 4,
  MAX_GUESSES = 6, /* in one bracket; on a staircase, halving gets there sooner */
  MAX_SIDESTEPS = 6,
  CURVE_POINTS = 24,
  CURVE_FIGHTS = 1024,
};

/* How far into a missed band to aim, as a share of its width, in the order tried. */
static const double DEPTHS[] = {0.5, 0.1};

/* Of the largest source of damage. A rarer one may be missing by luck. */
static const double FAIR_SHARE = 0.05;

/* How many fights a stage takes is not known beforehand, so each has a fixed part of the progress.
 */
typedef enum { CHOOSING, SEARCHING, CONCLUDING, CHECKING_OTHERS, N_STAGES } Stage;
static const struct {
  gint64 length;
  double half; /* the fights after which it is half done, in full trials */
} STAGES[N_STAGES] = {[CHOOSING] = {3 << 20, 0.5},
                      [SEARCHING] = {16 << 20, 5},
                      [CONCLUDING] = {3 << 20, 1},
                      [CHECKING_OTHERS] = {1 << 20, 1}};

typedef struct {
  gint64 notch;
  MsSolvePoint point;
  MsSnapshot *snapshot; /* NULL when the fight cannot run at this notch */
  MsBatch *batch;
} Trial;

typedef struct {
  const MsSolvePlan *plan;
  MsWork *work;
  MsTunableCell tunable;
  GPtrArray *trials;
  guint brackets_left;
  MsMeasure measure; /* what is being aimed at, with the next */
  double target;
  MsBand bands[MS_N_MEASURES]; /* the row's targets, where `has_band` */
  bool has_band[MS_N_MEASURES];
} Search;

/* The trial that comes nearest to one aim. */
typedef struct {
  MsMeasure measure;
  double target;
  const Trial *trial;
} Answer;

static void trial_free(gpointer data) {
  Trial *trial = data;
  g_clear_pointer(&trial->snapshot, ms_snapshot_unref);
  g_clear_pointer(&trial->batch, ms_batch_unref);
  g_free(trial);
}

static Trial *trial_at(Search *search, gint64 notch) {
  notch = CLAMP(notch, search->tunable.least, search->tunable.most);
  for (guint i = 0; i < search->trials->len; i++)
    if (((Trial *)search->trials->pdata[i])->notch == notch)
      return search->trials->pdata[i];
  Trial *trial = g_new0(Trial, 1);
  trial->notch = notch;
  trial->point.result = ms_estimate_none();
  if (!ms_work_is_cancelled(search->work, NULL))
    trial->snapshot = ms_tunable_cell_build(&search->tunable, notch, search->plan->matchup,
                                            &trial->point.value, NULL);
  g_ptr_array_add(search->trials, trial);
  return trial;
}

static Trial *grow(Search *search, Trial *trial, guint fights, GError **error) {
  if (trial->snapshot == NULL)
    return trial;
  g_autoptr(MsBatch) before = trial->batch;
  MsBatchPlan plan = {search->plan->seed, MIN(fights, search->plan->fights), .from = before};
  trial->batch = ms_batch_run(trial->snapshot, &plan, search->work, error);
  bool ran = trial->batch != NULL;
  trial->point.fights = ran ? trial->batch->n_fights : 0;
  trial->point.result = ran ? ms_measure_batch(search->measure, trial->batch) : ms_estimate_none();
  if (!ran)
    g_clear_pointer(&trial->snapshot, ms_snapshot_unref);
  return trial;
}

static bool is_finished(const Search *search, const Trial *trial) {
  return trial->snapshot == NULL || trial->point.fights == search->plan->fights;
}

double ms_solve_tolerance(MsMeasure measure, double target) {
  return (ms_measure_is_fraction(measure) ? 0.02 : 0.05 * target) + 1e-9;
}

static double tolerance(const Search *search) {
  return ms_solve_tolerance(search->measure, search->target);
}

static double miss(const Search *search, const Trial *trial) {
  double distance = fabs(trial->point.result.value - search->target);
  return isnan(distance) ? INFINITY : distance;
}

/* -1, 0 or 1. A fight that is never won counts as too long. */
static int side(Search *search, Trial *trial) {
  double target = search->target;
  while (!is_finished(search, trial)) {
    grow(search, trial, ms_batch_next_size(trial->point.fights, search->plan->fights), NULL);
    if (miss(search, trial) > 2 * ms_estimate_margin(trial->point.result) ||
        !ms_estimate_is_known(trial->point.result))
      break;
  }
  double result = trial->point.result.value;
  return isnan(result) ? 1 : (result > target) - (result < target);
}

static bool misses_aim(const Search *search, const Trial *trial) {
  return search->plan->meet_targets ? ms_band_is_missed(search->bands[search->measure],
                                                        search->measure, trial->point.result.value)
                                    : miss(search, trial) > tolerance(search);
}

/* Whether it misses the aim by hardly less than the present value, which may be mere luck. */
static bool gains_little(const Search *search, const Trial *trial) {
  return misses_aim(search, trial) &&
         miss(search, search->trials->pdata[0]) - miss(search, trial) < tolerance(search) / 2;
}

/* 0 takes something out of the game, so within a band it gives way to a value nearly as good. */
static double demerit(const Search *search, const Trial *trial) {
  if (gains_little(search, trial))
    return fmax(miss(search, trial), miss(search, search->trials->pdata[0]));
  if (trial->notch != 0 || search->tunable.notch == 0 || !search->plan->meet_targets)
    return miss(search, trial);
  MsBand band = search->bands[search->measure];
  double tenth = (band.high - band.low) / 10 / ms_measure_shown(search->measure, 1);
  return fmax(miss(search, trial), fmin(tolerance(search), tenth));
}

static bool is_better(const Search *search, const Trial *a, const Trial *b) {
  if (demerit(search, a) != demerit(search, b))
    return demerit(search, a) < demerit(search, b);
  return llabs(a->notch - search->tunable.notch) < llabs(b->notch - search->tunable.notch);
}

/* An estimate from few fights may only look best, so the leader gets more until one holds. */
static Trial *best_trial(Search *search) {
  while (true) {
    Trial *best = search->trials->pdata[0];
    for (guint i = 1; i < search->trials->len; i++)
      if (is_better(search, search->trials->pdata[i], best))
        best = search->trials->pdata[i];
    if (is_finished(search, best))
      return best;
    grow(search, best, ms_batch_next_size(best->point.fights, search->plan->fights), NULL);
  }
}

/* A notch strictly between the two: where a straight line meets the target, or else halfway. */
static gint64 notch_between(const Search *search, const Trial *near, const Trial *far, bool guess) {
  double from = near->point.result.value, to = far->point.result.value;
  double share = (search->target - from) / (to - from);
  gint64 span = far->notch - near->notch;
  if (!guess || !(share > 0 && share < 1))
    return near->notch + span / 2;
  gint64 notches = CLAMP(llround(share * (double)llabs(span)), 1, llabs(span) - 1);
  return near->notch + (span > 0 ? notches : -notches);
}

/* Finds where the side first changes on the way from `near` to `far`. Returns whether to stop. */
static bool close_in(Search *search, Trial *near, Trial *far) {
  int near_side = side(search, near);
  if (near->snapshot == NULL || side(search, far) == near_side)
    return false;
  for (int i = 0; llabs(far->notch - near->notch) > 1; i++) {
    Trial *middle = trial_at(search, notch_between(search, near, far, i < MAX_GUESSES));
    if (side(search, middle) == near_side && middle->snapshot != NULL)
      near = middle;
    else
      far = middle;
  }
  return miss(search, best_trial(search)) <= tolerance(search) || --search->brackets_left == 0;
}

static void walk_outwards(Search *search, Trial *start) {
  gint64 here = start->notch, sign = here < 0 ? -1 : 1, size = llabs(here);
  Trial *larger = start, *smaller = start;
  for (int i = 1; i <= DOUBLINGS; i++) {
    gint64 times = (gint64)1 << i;
    Trial *next = trial_at(search, sign * MAX(MIN(size, G_MAXINT64 / times) * times, times / 2));
    if (larger->snapshot != NULL && close_in(search, larger, next))
      return;
    larger = larger->snapshot != NULL ? next : larger;
    next = trial_at(search, i < DOUBLINGS ? here / times : 0);
    if (close_in(search, smaller, next))
      return;
    smaller = next;
  }
  /* Past zero only as a last resort, since few columns mean anything there. */
  for (int i = 0; i <= DOUBLINGS / 2; i++) {
    Trial *next = trial_at(search, -sign * (MAX(size, 1) << i));
    if (close_in(search, smaller, next))
      return;
    smaller = next;
  }
}

static int compare_points(gconstpointer a, gconstpointer b) {
  double first = ((const MsSolvePoint *)a)->value, second = ((const MsSolvePoint *)b)->value;
  return (first > second) - (first < second);
}

static GArray *trace_curve(Search *search, gint64 start, gint64 answer) {
  gint64 low = MIN(start, answer), high = MAX(start, answer);
  gint64 margin = MAX(MAX((high - low) / 3, llabs(answer) / 3), 3);
  low = low >= 0 ? MAX(low - margin, 0) : low - margin;
  high += margin;
  gint64 stride = (gint64)MAX(ms_round_step((double)(high - low), CURVE_POINTS), 1);
  for (gint64 notch = low / stride * stride; notch <= high; notch += stride)
    if (notch >= low)
      grow(search, trial_at(search, notch), CURVE_FIGHTS, NULL);

  GArray *curve = g_array_new(false, false, sizeof(MsSolvePoint));
  for (guint i = 0; i < search->trials->len; i++) {
    Trial *trial = search->trials->pdata[i];
    if (trial->notch >= low && trial->notch <= high &&
        ms_estimate_is_known(grow(search, trial, CURVE_FIGHTS, NULL)->point.result))
      g_array_append_val(curve, trial->point);
  }
  g_array_sort(curve, compare_points);
  return curve;
}

static MsSolvePoint neighbour(Search *search, const Trial *answer, int direction) {
  Trial *trial = trial_at(search, answer->notch + direction);
  if (trial == answer)
    return (MsSolvePoint){0};
  return grow(search, trial, search->plan->fights, NULL)->point;
}

static MsSolvePoint confirm(Search *search, const Trial *answer) {
  MsBatchPlan plan = {search->plan->seed + 1, search->plan->fights};
  g_autoptr(MsBatch) batch =
      answer->snapshot != NULL ? ms_batch_run(answer->snapshot, &plan, search->work, NULL) : NULL;
  if (batch == NULL)
    return (MsSolvePoint){.result = ms_estimate_none()};
  return (MsSolvePoint){answer->point.value, ms_measure_batch(search->measure, batch),
                        batch->n_fights};
}

static bool cell_matters(Search *search, const Trial *start) {
  for (guint i = 0; i < search->trials->len; i++) {
    const Trial *trial = search->trials->pdata[i];
    if (trial->snapshot != NULL && start->snapshot != NULL &&
        ms_snapshot_hash(trial->snapshot) != ms_snapshot_hash(start->snapshot))
      return true;
  }
  return false;
}

static bool misses_band(const Search *search, MsMeasure measure, const MsSummary *summary) {
  return search->has_band[measure] &&
         ms_band_is_missed(search->bands[measure], measure, summary->measures[measure].value);
}

static GStrv dup_misses(const Search *search, const Trial *trial) {
  g_autoptr(GStrvBuilder) misses = g_strv_builder_new();
  g_autoptr(MsSummary) summary = trial->batch != NULL ? ms_summary_new(trial->batch) : NULL;
  for (MsMeasure measure = 0; summary != NULL && measure < MS_N_MEASURES; measure++)
    if (misses_band(search, measure, summary)) {
      g_autofree char *miss = ms_band_dup_miss(search->bands[measure], measure, summary);
      g_strv_builder_add(misses, miss);
    }
  return g_strv_builder_end(misses);
}

static bool does_damage(const MsSummary *summary, const MsShare *source) {
  for (guint i = 0; i < summary->damage->len; i++) {
    const MsShare *share = &g_array_index(summary->damage, MsShare, i);
    if (share->kind == source->kind && g_str_equal(share->name, source->name))
      return true;
  }
  return false;
}

/* A small factor on a small number rounds to 0. */
static GStrv dup_disarmed(const MsSummary *before, const Trial *trial) {
  g_autoptr(GStrvBuilder) titles = g_strv_builder_new();
  g_autoptr(MsSummary) after = trial->batch != NULL ? ms_summary_new(trial->batch) : NULL;
  const MsShare *sources = (const MsShare *)before->damage->data;
  for (guint i = 0; after != NULL && i < before->damage->len; i++)
    if (sources[i].mean >= FAIR_SHARE * sources[0].mean && !does_damage(after, &sources[i]))
      g_strv_builder_add(titles, sources[i].title);
  return g_strv_builder_end(titles);
}

static bool steps_over_target(const Search *search) {
  for (guint i = 0; i < search->trials->len; i++)
    for (guint j = 0; j < search->trials->len; j++) {
      const Trial *low = search->trials->pdata[i], *high = search->trials->pdata[j];
      if (llabs(low->notch - high->notch) == 1 && low->point.result.value < search->target &&
          high->point.result.value > search->target)
        return true;
    }
  return false;
}

static void set_aim(Search *search, MsMeasure measure, double target) {
  search->measure = measure;
  search->target = target;
  for (guint i = 0; i < search->trials->len; i++) {
    Trial *trial = search->trials->pdata[i];
    if (trial->batch != NULL)
      trial->point.result = ms_measure_batch(measure, trial->batch);
  }
}

static MsSolution *conclude(Search *search, const Trial *start, Answer found) {
  MsSolution *solution = g_new0(MsSolution, 1);
  const Trial *answer = found.trial;
  set_aim(search, found.measure, found.target);
  solution->followers = ms_followers_new();
  solution->side_effects = ms_side_effects_new();
  solution->measure = search->measure;
  solution->target = search->target;
  solution->meet_targets = search->plan->meet_targets;
  solution->misses = dup_misses(search, answer);
  solution->matters = cell_matters(search, start);
  solution->text = ms_tunable_cell_dup_text(&search->tunable, answer->notch);
  solution->start = start->point;
  solution->answer = answer->point;
  solution->below = neighbour(search, answer, -1);
  solution->above = neighbour(search, answer, 1);
  solution->fresh = confirm(search, answer);
  solution->curve = trace_curve(search, start->notch, answer->notch);

  MsEstimate fresh = solution->fresh.result;
  double doubt = fmax(ms_estimate_margin(fresh), 0);
  solution->reached = solution->meet_targets
                          ? solution->misses[0] == NULL
                          : miss(search, answer) <= tolerance(search) &&
                                fabs(fresh.value - search->target) <= tolerance(search) + doubt;
  solution->jumps = misses_aim(search, answer) && steps_over_target(search);
  return solution;
}

/* The fights of earlier searches are used again. */
static Answer aim_at(Search *search, Trial *start, MsMeasure measure, double target) {
  set_aim(search, measure, target);
  search->brackets_left = MAX_BRACKETS;
  if (side(search, start) != 0)
    walk_outwards(search, start);
  /* The curve fills gaps that the search stepped over, and one of them may hold a better answer. */
  g_array_unref(trace_curve(search, start->notch, best_trial(search)->notch));
  /* The next milder value is shown beside the answer, on all the fights, and may prove better. */
  const Trial *best = best_trial(search), *shown = NULL;
  for (int i = 0; best != shown && best != start && i < MAX_SIDESTEPS; i++) {
    shown = best;
    neighbour(search, shown, shown->notch < start->notch ? 1 : -1);
    best = best_trial(search);
  }
  return (Answer){measure, target, best};
}

/* `depth` of the way across the band, from the end that `value` lies beyond. */
static double point_in_band(MsBand band, MsMeasure measure, double value, double depth) {
  bool below = ms_measure_shown(measure, value) < band.low;
  double inset = (band.high - band.low) * depth;
  return (below ? band.low + inset : band.high - inset) / ms_measure_shown(measure, 1);
}

/* Aims at each missed band in turn, and keeps the first answer with the fewest misses. */
static Answer meet_targets(Search *search, Trial *start, const MsSummary *before) {
  Answer best = {0};
  guint fewest = G_MAXUINT;
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++) {
    for (guint i = 0; misses_band(search, measure, before) && i < G_N_ELEMENTS(DEPTHS); i++) {
      Answer tried = aim_at(search, start, measure,
                            point_in_band(search->bands[measure], measure,
                                          before->measures[measure].value, DEPTHS[i]));
      g_auto(GStrv) misses = dup_misses(search, tried.trial);
      best = g_strv_length(misses) < fewest ? tried : best;
      fewest = MIN(fewest, g_strv_length(misses));
      if (fewest == 0 || !cell_matters(search, start) || ms_work_is_cancelled(search->work, NULL))
        return best;
    }
  }
  /* With nothing missed, aiming at the present result leaves the cell as it is. */
  for (MsMeasure measure = 0; best.trial == NULL && measure < MS_N_MEASURES; measure++)
    if (search->has_band[measure])
      best = aim_at(search, start, measure, before->measures[measure].value);
  return best;
}

/* Targets that are asked for hold against any opponent, as in `check --balance`. */
static bool find_bands(Search *search, MsDocument *document) {
  const MsMatchup *matchup = search->plan->matchup;
  MsMatchup own = {matchup->kind, matchup->rows, matchup->n_rows};
  bool any = false;
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++) {
    search->has_band[measure] = ms_matchup_target(search->plan->meet_targets ? &own : matchup,
                                                  document, measure, &search->bands[measure]);
    any |= search->has_band[measure];
  }
  return any;
}

static void list_side_effects(MsSolution *solution, MsDocument *document, const MsSolvePlan *plan,
                              MsWork *work) {
  g_autoptr(MsDocument) after = ms_document_copy(document);
  MsEdit *edit = ms_edit_begin(after, "");
  ms_edit_set(edit, ms_cell_id_find(solution->cell, after), solution->cell.row, solution->text);
  MsSideEffectPlan others = {document, after, .seed = plan->seed, .fights = plan->fights};
  if (plan->matchup->n_rows == 1)
    others.intended = *plan->matchup;
  if (!ms_edit_commit(edit, NULL))
    return;
  ms_followers_find(solution->followers, document, after, true);
  ms_side_effects_find(solution->side_effects, &others, work);
}

static void begin_stage(const Search *search, Stage stage) {
  ms_work_end_stretch(search->work);
  ms_work_begin_stretch(search->work, STAGES[stage].length,
                        (gint64)(STAGES[stage].half * search->plan->fights));
}

static bool choose_cell(Search *search, MsDocument *document, GError **error) {
  const MsSolvePlan *plan = search->plan;
  MsColumn *column = plan->column;
  MsCellId cell = {.row = plan->row, .constant = plan->constant};
  if (plan->choices != NULL && plan->choices->len > 0) {
    cell = ms_solve_choose_cell(document, plan, plan->choices, search->work);
    column = ms_cell_id_find(cell, document);
  }
  if (column != NULL)
    return ms_tunable_cell_init(&search->tunable, column, cell.row, cell.constant, error);
  g_set_error_literal(error, MS_ERROR, MS_ERROR_INVALID, _("Choose a cell that has a number."));
  return false;
}

MsSolution *ms_solve(MsDocument *document, const MsSolvePlan *plan, MsWork *work, GError **error) {
  g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func(trial_free);
  Search search = {plan, work, .trials = trials};
  for (Stage stage = 0; stage < N_STAGES; stage++)
    ms_work_expect(work, STAGES[stage].length);
  begin_stage(&search, CHOOSING);
  Trial *start = g_new0(Trial, 1);
  g_ptr_array_add(trials, start);
  start->snapshot = ms_snapshot_build(document, plan->matchup, error);
  if (start->snapshot == NULL || !choose_cell(&search, document, error))
    return NULL;
  start->notch = search.tunable.notch;
  start->point.value = search.tunable.value;
  if (!find_bands(&search, document) && plan->meet_targets) {
    g_set_error_literal(
        error, MS_ERROR, MS_ERROR_INVALID,
        _("This fight has no target to meet. Choose a figure to aim for, or fill in target_win, target_seconds or target_hp_lost."));
    return NULL;
  }

  begin_stage(&search, SEARCHING);
  if (ms_work_is_cancelled(work, error) || grow(&search, start, plan->fights, error)->batch == NULL)
    return NULL;
  MsSummary *before = ms_summary_new(start->batch);
  Answer answer = plan->meet_targets ? meet_targets(&search, start, before)
                                     : aim_at(&search, start, plan->measure, plan->target);
  begin_stage(&search, CONCLUDING);
  g_autoptr(MsSolution) solution = conclude(&search, start, answer);
  if (plan->meet_targets && misses_band(&search, answer.measure, before))
    solution->aimed_miss = ms_band_dup_miss(search.bands[answer.measure], answer.measure, before);
  solution->before = before;
  solution->disarmed = dup_disarmed(before, answer.trial);
  solution->cell = ms_tunable_cell_id(&search.tunable);
  solution->label = ms_tunable_cell_dup_label(&search.tunable);
  begin_stage(&search, CHECKING_OTHERS);
  if (solution->answer.value != solution->start.value)
    list_side_effects(solution, document, plan, work);
  ms_work_end_stretch(work);
  return ms_work_is_cancelled(work, error) ? NULL : g_steal_pointer(&solution);
}

void ms_solution_free(MsSolution *solution) {
  g_clear_pointer(&solution->before, ms_summary_free);
  g_free(solution->aimed_miss);
  g_strfreev(solution->misses);
  g_strfreev(solution->disarmed);
  g_free(solution->label);
  g_free(solution->text);
  g_array_unref(solution->curve);
  g_array_unref(solution->followers);
  g_array_unref(solution->side_effects);
  g_free(solution);
}
