/* How a batch's fights spread out, and which of them are worth watching. */
#pragma once

#include "balance/measure.h"

enum { MS_MAX_BINS = 26 };

/* Bin i holds the values from start + i × width up to, but without, the next bin's start.
 * Hit points on an edge are in the bin below instead, so that no bin starts at full hp. */
typedef struct {
  double start, width;
  double limit;               /* no value can be higher, so the last bin ends here at the latest */
  bool whole;                 /* the values are whole rounds */
  guint n_bins;               /* 0 when no fight counts */
  double shares[MS_MAX_BINS]; /* of all fights */
  double before[MS_MAX_BINS];
  guint examples[MS_MAX_BINS]; /* the first fight in each bin that has a share */
} MsHistogram;

/* Of MS_MEASURE_SECONDS over won fights, or of MS_MEASURE_HP_LEFT over those that the player
 * survives. `before` may be NULL. */
MsHistogram ms_histogram(MsMeasure measure, const MsBatch *batch, const MsBatch *before);

#define MS_NO_FIGHT G_MAXUINT

/* From the player's side, an early loss is worst, then come time-outs and wins, each by the share
 * of hit points left and then by speed. */
typedef struct {
  guint worst, median, best;
  guint flipped; /* the first to go from won to not won or back, whichever more fights did */
  guint n_gained, n_lost;
} MsNotable;

/* Without `before`, nothing is flipped. */
MsNotable ms_notable_fights(const MsBatch *batch, const MsBatch *before);
