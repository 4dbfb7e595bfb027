/* A time target is judged by the mean, which may lie in the band although few fights do. */
#pragma once

#include "balance/summary.h"
#include "formula/value.h"

/* The shares of the won fights that end below a band and above it; 0 without a win. */
typedef struct {
  double shorter, longer;
} MsTimeSpread;

/* The seconds, or rounds, of each won fight, as doubles. */
GArray *ms_batch_dup_win_times(const MsBatch *batch);

MsTimeSpread ms_time_spread(const GArray *win_times, MsBand band);

/* Whether most lie on one side of the band. A band that is merely narrow has them on both. */
static inline bool ms_time_spread_is_one_sided(MsTimeSpread spread) {
  return spread.shorter > 0.5 || spread.longer > 0.5;
}

/* A sentence if the mean lies in the band and most won fights do not; else NULL. */
char *ms_time_spread_dup_note(MsTimeSpread spread, MsBand band, const MsSummary *summary);
