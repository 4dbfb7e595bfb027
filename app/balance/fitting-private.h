/* A fit that is under way, on its own copy of the document. */
#pragma once

#include "balance/fit-search-private.h"

/* What is kept for each MsFitRow. */
typedef struct {
  MsFitRow *row;
  GArray *shown[MS_MAX_FIT_COLUMNS]; /* the MsRow of each chosen cell that its fight has */
  GArray *parts[MS_MAX_FIT_COLUMNS]; /* those of them that do not follow another by inheriting */
  GArray *cells[MS_MAX_FIT_COLUMNS]; /* those of them that are scaled for its sake */
  double wanted[MS_MAX_FIT_COLUMNS];
  double own_factors[MS_MAX_FIT_COLUMNS]; /* of `cells`, before the fit */
  bool met_before, is_solved, meets;
  guint64 hash; /* of the fight that `meets` is about */
} MsFitTask;

typedef struct {
  MsFitSetup setup;
  MsTable *table, *targets; /* of the cells, and of the rows that have targets */
  bool shares_cells;        /* whether a cell can be in several rows' fights, as a breed can */
  bool *chosen[MS_MAX_FIT_COLUMNS]; /* by row of `table`, like the next two */
  bool *shared[MS_MAX_FIT_COLUMNS];
  MsFitTask **task_of; /* for whose sake the row is changed; may be NULL */
  GArray *tasks;       /* in the order that they are settled */
} MsFitting;

/* Fills in all but `setup.document` and what comes from the plan, and lists the fit's rows. */
bool ms_fitting_list_tasks(MsFitting *fitting, const MsFitPlan *plan, MsFit *fit, GError **error);

/* Scales each cell that rows inherit, where that spares them cells of their own. */
void ms_fitting_try_inherited_cells(MsFitting *fitting);

/* The MsRow of each breed that a row with targets is, or names in its slots. */
GArray *ms_fitting_dup_breeds(const MsFitting *fitting, MsRow row);

/* The `caution` of a row that has been fitted; may be NULL. */
char *ms_fitting_dup_caution(const MsFitting *fitting, const MsFitTask *task);

/* With its bands, and nothing that must be freed. An abstract row has none. */
MsFitRow ms_fit_row_with_targets(const MsTable *table, MsRow row);

static inline MsFitSearch *ms_fit_task_search(const MsFitting *fitting, const MsFitTask *task) {
  return ms_fit_search_new(&fitting->setup, task->row, task->cells);
}

static inline bool ms_fitting_goes_on(const MsFitting *fitting) {
  return !ms_work_is_cancelled(fitting->setup.work, NULL);
}
