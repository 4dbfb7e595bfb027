/* The search for one row's values. It types into the document and takes that back, and is valid
 * while nothing else changes there. */
#pragma once

#include "balance/fit-cells-private.h"
#include "balance/fit.h"

#include <math.h>

typedef struct {
  MsDocument *document;
  MsMatchup matchup; /* without rows */
  guint64 seed;
  guint fights;
  MsWork *work;
  guint n_columns;
  MsColumn *columns[MS_MAX_FIT_COLUMNS]; /* the likelier to set the time to kill comes first */
  double greatest_factor;                /* up or down, that is tried; 0 for no such limit */
} MsFitSetup;

typedef struct MsFitSearch MsFitSearch;

/* `cells` has the MsRow of each column's cells, or NULL for none. All three are borrowed. */
MsFitSearch *ms_fit_search_new(const MsFitSetup *setup, const MsFitRow *row, GArray *const *cells);
void ms_fit_search_free(MsFitSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsFitSearch, ms_fit_search_free)

/* Of the row's fight as the document is now; 0 if there is none. */
guint64 ms_fit_search_hash(const MsFitSearch *search);

/* Whether the row meets its targets now. It stops early where one is clearly missed. */
bool ms_fit_search_meets(MsFitSearch *search);

/* The same on all the fights, and fills in how the row does. If it misses, `reason` says why. */
bool ms_fit_search_judge(MsFitSearch *search, MsFitState *state, char **reason);

#define MS_FIT_PRESENT_VALUES ((const double[MS_MAX_FIT_COLUMNS]){NAN, NAN})

/* Whether, on few fights, the row seems to meet its targets with these values. NAN leaves a column
 * as it is. */
bool ms_fit_search_suits(MsFitSearch *search, const double *values);

/* Moves `values` to where it does, or returns false. */
bool ms_fit_search_find(MsFitSearch *search, double *values);

/* Finds, rounds and confirms values, starting from these, and commits them. Otherwise it changes
 * nothing, and returns why not. */
char *ms_fit_search_settle(MsFitSearch *search, const double *values);
