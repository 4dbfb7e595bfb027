#include "balance/distribution.h"

#include <math.h>

static double sample(MsMeasure measure, const MsRecord *record) {
  if (measure == MS_MEASURE_SECONDS)
    return record->result == MS_RESULT_WIN ? ms_seconds(record->ticks) : NAN;
  return record->result != MS_RESULT_LOSS ? record->hp_left : NAN;
}

static void widen(MsMeasure measure, const MsBatch *batch, double *least, double *most) {
  for (guint i = 0; batch != NULL && i < batch->n_fights; i++) {
    *least = fmin(*least, sample(measure, &batch->records[i]));
    *most = fmax(*most, sample(measure, &batch->records[i]));
  }
}

static double full_hp(const MsBatch *batch) {
  double full = 0;
  for (guint i = 0; batch != NULL && i < batch->n_fights; i++)
    full = fmax(full, fmax(batch->records[i].max_hp, batch->records[i].hp_left));
  return full;
}

/* The nudge keeps a value on an edge, such as 0.3 with a width of 0.1, out of the wrong bin. */
static double edge_below(MsMeasure measure, double value, double width) {
  return fmax(floor(value / width + (measure == MS_MEASURE_SECONDS ? 1e-9 : -1e-9)), 0);
}

static guint bin_of(const MsHistogram *histogram, MsMeasure measure, double value) {
  double bin = edge_below(measure, value - histogram->start, histogram->width);
  return (guint)MIN(bin, MS_MAX_BINS - 1);
}

static void fill(const MsHistogram *histogram, MsMeasure measure, const MsBatch *batch,
                 double *shares, guint *examples) {
  for (guint i = batch->n_fights; i-- > 0;) {
    double value = sample(measure, &batch->records[i]);
    if (isnan(value))
      continue;
    guint bin = bin_of(histogram, measure, value);
    shares[bin]++;
    examples[bin] = i;
  }
  for (guint bin = 0; bin < histogram->n_bins; bin++)
    shares[bin] /= batch->n_fights;
}

MsHistogram ms_histogram(MsMeasure measure, const MsBatch *batch, const MsBatch *before) {
  bool is_time = measure == MS_MEASURE_SECONDS;
  if (is_time && before != NULL && !ms_batches_share_time_unit(batch, before))
    before = NULL;
  double least = NAN, most = NAN;
  widen(measure, batch, &least, &most);
  widen(measure, before, &least, &most);
  if (isnan(least))
    return (MsHistogram){0};

  MsHistogram histogram = {.whole = is_time &&
                                    ms_snapshot_timing(batch->snapshot) != MS_TIMING_REAL_TIME};
  histogram.limit = is_time ? INFINITY : fmax(full_hp(batch), full_hp(before));
  double finest = MAX(is_time && !histogram.whole ? 0.1 : 1, most / 200);
  histogram.width = ms_round_step(MAX((most - least) / (MS_MAX_BINS - 2), finest), 1);
  histogram.start = edge_below(measure, least, histogram.width) * histogram.width;
  histogram.n_bins = bin_of(&histogram, measure, most) + 1;
  fill(&histogram, measure, batch, histogram.shares, histogram.examples);
  guint earlier_examples[MS_MAX_BINS];
  if (before != NULL)
    fill(&histogram, measure, before, histogram.before, earlier_examples);
  return histogram;
}

static int standing(const MsRecord *record) {
  return record->result == MS_RESULT_WIN ? 2 : record->result == MS_RESULT_TIMEOUT;
}

static int compare_fights(gconstpointer a, gconstpointer b, gpointer records) {
  const MsRecord *first = (const MsRecord *)records + *(const guint *)a;
  const MsRecord *second = (const MsRecord *)records + *(const guint *)b;
  if (standing(first) != standing(second))
    return standing(first) - standing(second);
  double health = first->hp_left * second->max_hp - second->hp_left * first->max_hp;
  if (health != 0)
    return health > 0 ? 1 : -1;
  return first->result == MS_RESULT_WIN ? second->ticks - first->ticks
                                        : first->ticks - second->ticks;
}

static void find_flips(MsNotable *notable, const MsBatch *batch, const MsBatch *before) {
  guint first_gained = MS_NO_FIGHT, first_lost = MS_NO_FIGHT;
  for (guint i = 0; i < MIN(batch->n_fights, before->n_fights); i++) {
    bool won = batch->records[i].result == MS_RESULT_WIN;
    bool was_won = before->records[i].result == MS_RESULT_WIN;
    if (won && !was_won && notable->n_gained++ == 0)
      first_gained = i;
    if (!won && was_won && notable->n_lost++ == 0)
      first_lost = i;
  }
  notable->flipped = notable->n_gained > notable->n_lost ? first_gained : first_lost;
}

MsNotable ms_notable_fights(const MsBatch *batch, const MsBatch *before) {
  guint count = batch->n_fights;
  g_autoptr(GArray) numbers = g_array_sized_new(false, false, sizeof(guint), count);
  for (guint i = 0; i < count; i++)
    g_array_append_val(numbers, i);
  g_array_sort_with_data(numbers, compare_fights, batch->records);
  const guint *order = &g_array_index(numbers, guint, 0);
  MsNotable notable = {order[0], order[count / 2], order[count - 1], MS_NO_FIGHT};
  if (before != NULL)
    find_flips(&notable, batch, before);
  return notable;
}
