#include "balance/sensitivity.h"

#include <math.h>

typedef struct {
  const MsMatchup *matchup;
  MsWork *work;
  const MsBatch *base;
} Run;

MsCellId ms_cell_id(const MsColumn *column, MsRow row) {
  return (MsCellId){ms_table_id(ms_column_table(column)), ms_column_id(column), row};
}

MsColumn *ms_cell_id_find(MsCellId id, MsDocument *document) {
  for (guint i = 0; i < ms_document_n_tables(document); i++) {
    const MsTable *table = ms_document_table(document, i);
    if (ms_table_id(table) != id.table || !ms_row_exists(table, id.row))
      continue;
    for (guint j = 0; j < ms_table_n_columns(table); j++)
      if (ms_column_id(ms_table_column(table, j)) == id.column)
        return ms_table_column(table, j);
  }
  return NULL;
}

GArray *ms_matchup_dup_dials(const MsMatchup *matchup, MsDocument *document, bool with_lookups,
                             GError **error) {
  g_auto(MsSnapshotNotes) notes = {.trace_lookups = with_lookups};
  g_autoptr(MsSnapshot) snapshot = ms_snapshot_build_noting(document, matchup, &notes, error);
  if (snapshot == NULL)
    return NULL;
  GArray *dials = g_array_new(false, false, sizeof(MsDial));
  for (guint i = 0; i < notes.cells->len; i++) {
    MsReachedCell cell = g_array_index(notes.cells, MsReachedCell, i);
    MsDial dial;
    if (ms_cell_is_used(cell.column, cell.row) && ms_dial_init(&dial, cell.column, cell.row, NULL))
      g_array_append_val(dials, dial);
  }
  return dials;
}

/* Returns whether any fight changed. */
static bool nudge(const Run *run, const MsDial *dial, int direction, MsNudge *result) {
  gint64 notches = MAX((llabs(dial->notch) + 5) / 10, 1);
  gint64 notch = CLAMP(dial->notch + direction * notches, dial->least, dial->most);
  /* Turning a count down to nothing says what the thing is worth, not what a tenth of it is. */
  notch = notch != 0 ? notch : dial->notch;
  g_autoptr(MsSnapshot) snapshot = ms_dial_build(dial, notch, run->matchup, &result->value, NULL);
  bool same =
      snapshot != NULL && ms_snapshot_hash(snapshot) == ms_snapshot_hash(run->base->snapshot);
  MsBatchPlan plan = {run->base->seed, run->base->n_fights};
  g_autoptr(MsBatch) batch =
      snapshot != NULL && !same ? ms_batch_run(snapshot, &plan, run->work, NULL) : NULL;
  if (batch == NULL)
    ms_work_advance(run->work, plan.fights);

  double scale = MIN(fabs(dial->value / 10 / (result->value - dial->value)), 1);
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++) {
    MsEstimate change = batch != NULL ? ms_measure_change(measure, batch, run->base)
                        : same && notch != dial->notch ? ms_estimate_exact(0)
                                                       : ms_estimate_none();
    result->changes[measure] =
        (MsEstimate){change.value * scale, change.low * scale, change.high * scale};
  }
  return batch != NULL && batch->digest != run->base->digest;
}

double ms_lever_strength(const MsLever *lever, MsMeasure measure) {
  return fmax(fmax(fabs(lever->down.changes[measure].value), 0),
              fabs(lever->up.changes[measure].value));
}

static int compare_levers(gconstpointer a, gconstpointer b, gpointer measure) {
  double first = ms_lever_strength(a, *(MsMeasure *)measure);
  double second = ms_lever_strength(b, *(MsMeasure *)measure);
  return (first < second) - (first > second);
}

void ms_sensitivity_rank(MsSensitivity *sensitivity, MsMeasure measure) {
  sensitivity->measure = measure;
  g_array_sort_with_data(sensitivity->levers, compare_levers, &measure);
}

static bool is_moved(const MsSensitivity *sensitivity, MsMeasure measure) {
  for (guint i = 0; i < sensitivity->levers->len; i++) {
    const MsLever *lever = &g_array_index(sensitivity->levers, MsLever, i);
    if (ms_estimate_is_clear(lever->down.changes[measure]) ||
        ms_estimate_is_clear(lever->up.changes[measure]))
      return true;
  }
  return false;
}

static void lever_clear(gpointer lever) {
  g_free(((MsLever *)lever)->label);
}

/* Returns whether any fight changed. */
static bool pull_lever(const Run *run, const MsDial *dial, MsLever *lever) {
  bool down = nudge(run, dial, -1, &lever->down), up = nudge(run, dial, 1, &lever->up);
  lever->fights = run->base->n_fights;
  return down || up;
}

static void screen(MsSensitivity *sensitivity, const Run *run, const GArray *dials) {
  for (guint i = 0; i < dials->len && !ms_work_is_cancelled(run->work, NULL); i++) {
    const MsDial *dial = &g_array_index(dials, MsDial, i);
    MsLever lever = {ms_cell_id(dial->column, dial->row), .value = dial->value};
    if (pull_lever(run, dial, &lever)) {
      lever.label = ms_dial_dup_label(dial);
      g_array_append_val(sensitivity->levers, lever);
    }
  }
  sensitivity->n_tried = dials->len;
  ms_sensitivity_rank(sensitivity, is_moved(sensitivity, MS_MEASURE_WIN_RATE) ? MS_MEASURE_WIN_RATE
                                   : is_moved(sensitivity, MS_MEASURE_SECONDS)
                                       ? MS_MEASURE_SECONDS
                                       : MS_MEASURE_HP_LOST);
}

/* A lever that led by luck falls back when refined, and the next takes its place. */
static void refine_leaders(MsSensitivity *sensitivity, const Run *run, MsDocument *document) {
  guint next = 0;
  while (next < MIN(sensitivity->levers->len, MS_LEADING_LEVERS) &&
         !ms_work_is_cancelled(run->work, NULL)) {
    MsLever *lever = &g_array_index(sensitivity->levers, MsLever, next++);
    if (lever->fights == run->base->n_fights)
      continue;
    MsDial dial;
    ms_dial_init(&dial, ms_cell_id_find(lever->cell, document), lever->cell.row, NULL);
    pull_lever(run, &dial, lever);
    ms_sensitivity_rank(sensitivity, sensitivity->measure);
    next = 0;
  }
}

MsSensitivity *ms_sensitivity_run(MsDocument *document, const MsMatchup *matchup, guint64 seed,
                                  guint fights, MsWork *work, GError **error) {
  g_autoptr(GArray) dials = ms_matchup_dup_dials(matchup, document, true, error);
  if (dials == NULL)
    return NULL;
  for (guint i = dials->len; i-- > 0;)
    if (g_array_index(dials, MsDial, i).value == 0)
      g_array_remove_index(dials, i);
  guint few = MIN(fights, MS_FIRST_FIGHTS);
  ms_work_expect(work, 2 * (gint64)dials->len * few +
                           (2 * (gint64)MIN(dials->len, MS_LEADING_LEVERS) + 1) * fights);

  g_autoptr(MsSnapshot) snapshot = ms_snapshot_build(document, matchup, NULL);
  g_autoptr(MsBatch) first = ms_batch_run(snapshot, &(MsBatchPlan){seed, few}, work, error);
  g_autoptr(MsBatch) all =
      first != NULL
          ? ms_batch_run(snapshot, &(MsBatchPlan){seed, fights, .from = first}, work, error)
          : NULL;
  if (all == NULL)
    return NULL;

  g_autoptr(MsSensitivity) sensitivity = g_new0(MsSensitivity, 1);
  sensitivity->levers = g_array_new(false, false, sizeof(MsLever));
  g_array_set_clear_func(sensitivity->levers, lever_clear);
  for (MsMeasure measure = 0; measure < MS_N_MEASURES; measure++)
    sensitivity->base[measure] = ms_measure_batch(measure, all);
  screen(sensitivity, &(Run){matchup, work, first}, dials);
  refine_leaders(sensitivity, &(Run){matchup, work, all}, document);
  return ms_work_is_cancelled(work, error) ? NULL : g_steal_pointer(&sensitivity);
}

void ms_sensitivity_free(MsSensitivity *sensitivity) {
  g_array_unref(sensitivity->levers);
  g_free(sensitivity);
}
