/* Fights 0 to n - 1 of one snapshot and seed. A batch is the same on any number of threads and
 * however it was grown. It never changes, so threads may share it. */
#pragma once

#include "balance/exact-total.h"
#include "balance/work.h"
#include "fight/fight.h"

enum { MS_DEFAULT_FIGHTS = 10000, MS_FIRST_FIGHTS = 256, MS_MAX_FIGHTS = 10000000 };
enum { MS_KEPT_COURSES = 2000 };

typedef struct {
  double hp_left, max_hp; /* the player's */
  double monster_hp_left;
  double experience;
  int ticks;
  MsResult result : 8;
  MsTimeoutReason timeout_reason : 8;
  guint step : 16; /* of a run: the fight that it got to */
  double value;
  double cycle;       /* the ticks of playing time, with the downtime */
  float exp_to_level; /* the player's next_exp, once for each kill */
  float damage_taken; /* by the players' side, whatever it heals */
} MsRecord;

/* What is kept of all fights together, and not of each. */
typedef struct {
  gint64 lowest_level, highest_level; /* that any member had */
  MsTotal levels;                     /* their sum */
  guint64 walking_ticks;              /* of the won fights */
  MsChance chance;                    /* the most that any fight left to it */
} MsBatchTotals;

typedef struct {
  MsSnapshot *snapshot;
  guint64 seed;
  bool random; /* whether the fights could differ; if not, only one was played */
  guint n_fights;
  MsRecord *records;
  MsTotal *figures;    /* as an outcome's */
  float *fight_damage; /* taken, by fight and then by source; NULL unless asked for */
  float *courses;      /* MS_FIGURE_COURSE of the first MS_KEPT_COURSES runs; likewise */
  guint64 digest;      /* of every outcome */
  MsBatchTotals totals;
} MsBatch;

typedef struct {
  guint64 seed;
  guint fights;
  guint threads;       /* 0 for as many as the work allows */
  bool itemise_damage; /* fills fight_damage */
  const MsBatch *from; /* fights already run with this seed, hash and itemising; may be NULL */
  bool keep_courses;   /* fills courses, if it is a run; must be as it was for `from` */
} MsBatchPlan;

/* Advances `work` by each fight that it adds. Fails when cancelled, and with MS_ERROR_DATA and the
 * first such fight's reason when a fight cannot go on. */
MsBatch *ms_batch_run(const MsSnapshot *snapshot, const MsBatchPlan *plan, MsWork *work,
                      GError **error);

/* Of one of a figure's numbers, over all the fights. */
double ms_batch_mean(const MsBatch *batch, MsFightFigure figure, guint index);

MsBatch *ms_batch_ref(const MsBatch *batch);
void ms_batch_unref(MsBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsBatch, ms_batch_unref)

/* How many fights to have after `fights`, on the way to `limit`. The counts are fixed, so that
 * where refining stops never depends on the clock. */
guint ms_batch_next_size(guint fights, guint limit);
