#include "balance/batch.h"

#include "base/error.h"
#include "base/parallel.h"
#include "fight/data/luck.h"

#include <glib/gi18n.h>

enum {
  FIGHTS_PER_CLAIM = 16,
  TICKS_BETWEEN_CHECKS = 512, /* for cancelling, since one crowded fight can take seconds */
};

typedef struct {
  MsBatch *batch;
  MsWork *work;
  atomic_uint next; /* the first fight that no thread has claimed */
  atomic_uint end;  /* lowered to the first fight with a fault */
  GMutex lock;      /* for the batch's sums and `fault` */
  char *fault;
} Run;

/* One thread's share of the batch's sums. */
typedef struct {
  guint n_sources, n_figures, course_length;
  MsTotal *figures;
  guint64 digest;
  MsBatchTotals totals;
} Tally;

static const MsBatchTotals NO_TOTALS = {.lowest_level = G_MAXINT64, .highest_level = G_MININT64};

static void merge_totals(MsBatchTotals *to, const MsBatchTotals *from) {
  to->lowest_level = MIN(to->lowest_level, from->lowest_level);
  to->highest_level = MAX(to->highest_level, from->highest_level);
  ms_totals_add(&to->levels, &from->levels, 1);
  to->walking_ticks += from->walking_ticks;
  to->chance = MAX(to->chance, from->chance);
}

static void record(MsBatch *batch, Tally *tally, guint number, const MsOutcome *outcome) {
  double damage_taken = 0;
  const double *taken = ms_outcome_figure(outcome, MS_FIGURE_DAMAGE_TAKEN);
  for (guint i = 0; i < tally->n_sources; i++)
    damage_taken += taken[i];
  batch->records[number] =
      (MsRecord){outcome->hp_left,
                 outcome->max_hp,
                 outcome->monster_hp_left,
                 outcome->experience,
                 outcome->ticks,
                 outcome->result,
                 outcome->timeout_reason,
                 outcome->step,
                 outcome->value,
                 ms_snapshot_playing_ticks(batch->snapshot, outcome->ticks) + outcome->downtime,
                 (float)(outcome->next_exp * outcome->n_kills),
                 (float)damage_taken};
  MsBatchTotals *totals = &tally->totals;
  totals->lowest_level = MIN(totals->lowest_level, outcome->levels.lowest);
  totals->highest_level = MAX(totals->highest_level, outcome->levels.highest);
  ms_total_add(&totals->levels, (double)outcome->levels.first);
  totals->walking_ticks += outcome->result == MS_RESULT_WIN ? outcome->walking_ticks : 0;
  totals->chance = MAX(totals->chance, outcome->chance);
  for (guint i = 0; i < tally->n_figures; i++)
    if (outcome->figures[i] != 0)
      ms_total_add(&tally->figures[i], outcome->figures[i]);
  for (guint i = 0; batch->fight_damage != NULL && i < tally->n_sources; i++)
    batch->fight_damage[(gsize)number * tally->n_sources + i] = (float)taken[i];
  for (guint i = 0; number < MS_KEPT_COURSES && i < tally->course_length; i++)
    batch->courses[(gsize)number * tally->course_length + i] =
        (float)ms_outcome_figure(outcome, MS_FIGURE_COURSE)[i];
  /* Tied to their numbers, the digests can be added up in any order. */
  tally->digest += ms_mix(outcome->digest, number);
}

static void note_fault(Run *run, guint number, const char *fault) {
  g_mutex_lock(&run->lock);
  if (number < run->end) {
    run->end = number;
    g_free(run->fault);
    run->fault = g_strdup(fault);
  }
  g_mutex_unlock(&run->lock);
}

/* NULL when cancelled. */
static const MsOutcome *play(Run *run, MsFight *fight, guint number) {
  ms_fight_reset(fight, run->batch->seed, number);
  while (!run->work->cancelled)
    if (!ms_fight_run_until(fight, ms_fight_tick(fight) + TICKS_BETWEEN_CHECKS))
      return ms_fight_outcome(fight);
  return NULL;
}

static void play_claims(Run *run, MsFight *fight, Tally *tally) {
  const MsOutcome *outcome = NULL;
  while (!run->work->cancelled) {
    guint first = atomic_fetch_add(&run->next, FIGHTS_PER_CLAIM), number = first;
    for (; number < first + FIGHTS_PER_CLAIM && number < run->end; number++) {
      if (run->batch->random || outcome == NULL)
        outcome = play(run, fight, number);
      if (outcome == NULL)
        return;
      if (outcome->result == MS_RESULT_FAULT)
        note_fault(run, number, outcome->fault);
      else
        record(run->batch, tally, number, outcome);
    }
    if (number == first)
      return;
    ms_work_advance(run->work, number - first);
  }
}

static gpointer run_thread(gpointer data) {
  Run *run = data;
  MsBatch *batch = run->batch;
  g_autoptr(MsFight) fight = ms_fight_new(batch->snapshot);
  Tally tally = {ms_snapshot_n_sources(batch->snapshot),
                 ms_figure_start(batch->snapshot, MS_N_FIGURES),
                 batch->courses != NULL ? ms_figure_length(batch->snapshot, MS_FIGURE_COURSE) : 0,
                 .totals = NO_TOTALS};
  g_autofree MsTotal *figures = tally.figures = g_new0(MsTotal, tally.n_figures);
  play_claims(run, fight, &tally);

  g_mutex_lock(&run->lock);
  ms_totals_add(batch->figures, figures, tally.n_figures);
  batch->digest += tally.digest;
  merge_totals(&batch->totals, &tally.totals);
  g_mutex_unlock(&run->lock);
  return NULL;
}

static MsBatch *batch_new(const MsSnapshot *snapshot, const MsBatchPlan *plan) {
  guint n_sources = ms_snapshot_n_sources(snapshot),
        n_figures = ms_figure_start(snapshot, MS_N_FIGURES);
  MsBatch *batch = g_atomic_rc_box_new0(MsBatch);
  batch->snapshot = ms_snapshot_ref(snapshot);
  batch->seed = plan->seed;
  batch->random = plan->from != NULL ? plan->from->random : ms_snapshot_is_random(snapshot);
  batch->n_fights = plan->fights;
  batch->totals = plan->from != NULL ? plan->from->totals : NO_TOTALS;
  batch->records = g_new(MsRecord, plan->fights);
  batch->figures = g_new0(MsTotal, n_figures);
  if (plan->itemise_damage)
    batch->fight_damage = g_malloc_n(plan->fights, n_sources * sizeof(float));
  gsize course_size = ms_figure_length(snapshot, MS_FIGURE_COURSE) * sizeof(float);
  if (plan->keep_courses)
    batch->courses = g_malloc_n(MIN(plan->fights, MS_KEPT_COURSES), course_size);

  const MsBatch *from = plan->from;
  if (from == NULL)
    return batch;
  memcpy(batch->records, from->records, from->n_fights * sizeof(MsRecord));
  if (batch->fight_damage != NULL)
    memcpy(batch->fight_damage, from->fight_damage, sizeof(float) * from->n_fights * n_sources);
  if (batch->courses != NULL)
    memcpy(batch->courses, from->courses, MIN(from->n_fights, MS_KEPT_COURSES) * course_size);
  ms_totals_add(batch->figures, from->figures, n_figures);
  batch->digest = from->digest;
  return batch;
}

MsBatch *ms_batch_run(const MsSnapshot *snapshot, const MsBatchPlan *plan, MsWork *work,
                      GError **error) {
  g_return_val_if_fail(plan->fights > 0 && plan->fights <= MS_MAX_FIGHTS, NULL);
  guint first = plan->from != NULL ? plan->from->n_fights : 0;
  if (first >= plan->fights)
    return ms_batch_ref(plan->from);

  g_autoptr(MsBatch) batch = batch_new(snapshot, plan);
  Run run = {.batch = batch, .work = work, .next = first, .end = plan->fights};
  guint threads = plan->threads > 0 ? plan->threads : ms_work_threads(work);
  guint claims = (plan->fights - first + FIGHTS_PER_CLAIM - 1) / FIGHTS_PER_CLAIM;
  g_mutex_init(&run.lock);
  ms_run_on_threads(batch->random ? MIN(threads, claims) : 1, run_thread, &run);
  g_mutex_clear(&run.lock);

  g_autofree char *fault = run.fault;
  if (ms_work_is_cancelled(work, error))
    return NULL;
  if (fault != NULL) {
    g_set_error(error, MS_ERROR, MS_ERROR_DATA, _("Fight %u cannot go on. %s"), (guint)run.end,
                fault);
    return NULL;
  }
  return g_steal_pointer(&batch);
}

double ms_batch_mean(const MsBatch *batch, MsFightFigure figure, guint index) {
  return ms_total_value(&batch->figures[ms_figure_start(batch->snapshot, figure) + index]) /
         batch->n_fights;
}

MsBatch *ms_batch_ref(const MsBatch *batch) {
  return g_atomic_rc_box_acquire((MsBatch *)batch);
}

static void batch_clear(gpointer data) {
  MsBatch *batch = data;
  ms_snapshot_unref(batch->snapshot);
  g_free(batch->records);
  g_free(batch->figures);
  g_free(batch->fight_damage);
  g_free(batch->courses);
}

void ms_batch_unref(MsBatch *batch) {
  g_atomic_rc_box_release_full(batch, batch_clear);
}

guint ms_batch_next_size(guint fights, guint limit) {
  return MIN(MAX(fights * 4, MS_FIRST_FIGHTS), limit);
}
