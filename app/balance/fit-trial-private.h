/* What searching (fit-search.c) and concluding (fit-answer.c) share: the values tried for one row,
 * and their fights. */
#pragma once

#include "balance/fit-search-private.h"

/* The least change that counts, as the logarithm of a factor. */
static const double LEAST_STEP = 0.1;

/* The share of a band that counts as just inside its edge. */
static const double EDGE = 0.125;

static const guint TIME = 1U << MS_MEASURE_SECONDS;

/* Those of one snapshot, which many trials may come to. */
typedef struct {
  guint64 hash;
  MsSnapshot *snapshot;
  MsBatch *batch;
  char *fault;
  MsEstimate results[MS_N_MEASURES];
} MsFitFights;

typedef struct {
  MsFitScaling scalings[MS_MAX_FIT_COLUMNS];
  double values[MS_MAX_FIT_COLUMNS];
  MsBand extents[MS_MAX_FIT_COLUMNS];
  MsFitFights *fights; /* NULL when there can be none */
} MsFitTrial;

struct MsFitSearch {
  const MsFitSetup *setup;
  const MsFitRow *row;
  MsBand aims[MS_N_MEASURES]; /* the row's bands, or the part of one that offsets count from */
  MsMatchup matchup;
  MsFitCells *cells[MS_MAX_FIT_COLUMNS];
  GHashTable *fights; /* by hash */
  guint fewest_fights;
  MsFitTrial best;
  char *failure; /* why the last trial without fights had none */
};

MsFitTrial ms_fit_trial_with(const MsFitSearch *search, const double *values);

/* Fills in the rest of a trial from its scalings. */
MsFitTrial ms_fit_trial_run(MsFitSearch *search, MsFitTrial trial);

/* Brings its fights up to `count`. False if it cannot fight. */
bool ms_fit_trial_grow(MsFitSearch *search, MsFitTrial *trial, guint count);

/* An open edit that has typed the trial's values. */
MsEdit *ms_fit_trial_type(const MsFitSearch *search, const MsFitTrial *trial);

bool ms_fit_trial_misses(const MsFitSearch *search, const MsFitTrial *trial, MsMeasure measure);
bool ms_fit_trial_meets_all(const MsFitSearch *search, const MsFitTrial *trial);

/* Around the row's time target. The trial must have fights. */
MsTimeSpread ms_fit_trial_spread(const MsFitSearch *search, const MsFitTrial *trial);

/* A sentence for each target that it misses. */
void ms_fit_trial_append_misses(GString *text, const MsFitSearch *search, const MsFitTrial *trial,
                                const MsSummary *summary);

/* Runs a trial. Whether it meets every target, and does as well as the answer or is within `limit`
 * of the middle of each band, whose ends are at 1. */
bool ms_fit_trial_will_do(MsFitSearch *search, MsFitTrial *trial, const MsFitTrial *answer,
                          double limit);

/* Whether the trials that meet the other targets lie on both sides of this one, and none on it. */
bool ms_fit_search_jumps_over(const MsFitSearch *search, MsMeasure measure);

/* Each leaves the nearest trial in `best`, and returns whether that meets every target. The second
 * changes one column of the present values. */
bool ms_fit_search_find_from(MsFitSearch *search, MsFitTrial start);
bool ms_fit_search_find_in_column(MsFitSearch *search, guint column);
