/* Many match-ups, one after another, on all threads. */
#pragma once

#include "balance/summary.h"

typedef struct {
  MsSnapshot *snapshot;
  guint number; /* the caller's own */
} MsBout;

/* Embed it as the first member of a struct that holds what the callbacks need. They are called on
 * any thread but one at a time, so they may share a document. */
typedef struct MsBouts MsBouts;
struct MsBouts {
  guint64 seed;
  guint fights;
  /* Hands over the next bout and its snapshot, or returns false when there is none. */
  bool (*next)(MsBouts *bouts, MsBout *bout);
  /* Takes `summary`, which is NULL when `error` says why a fight could not go on. */
  void (*finish)(MsBouts *bouts, const MsBout *bout, MsSummary *summary, const GError *error);
};

/* Returns when all are finished, or soon after cancelling. */
void ms_bouts_run(MsBouts *bouts, MsWork *work);
