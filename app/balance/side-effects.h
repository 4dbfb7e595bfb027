/* A cell that is changed for one row may be read by the fights of others. */
#pragma once

#include "balance/matchup.h"
#include "balance/work.h"

#include <jansson.h>

/* A row that meets its targets, and would miss them after a change. */
typedef struct {
  MsTableKind table;
  MsRow row;
  char *name, *reason;
} MsSideEffect;

typedef struct {
  MsDocument *before, *after;
  MsMatchup opponent; /* without rows */
  MsMatchup intended; /* the rows that the change is for, which are not listed */
  guint64 seed;
  guint fights;
} MsSideEffectPlan;

/* An empty array of MsSideEffect. */
GArray *ms_side_effects_new(void);

/* Adds breeds, then encounters, then runs. */
void ms_side_effects_find(GArray *effects, const MsSideEffectPlan *plan, MsWork *work);

/* "This takes 2 other rows off target." */
char *ms_side_effects_dup_headline(const GArray *effects);

json_t *ms_side_effects_to_json(const GArray *effects);
