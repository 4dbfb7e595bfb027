/* Finds the value of one cell that gives a fight a wanted result, or meets its row's targets. */
#pragma once

#include "balance/followers.h"
#include "balance/side-effects.h"
#include "balance/summary.h"
#include "balance/tunable-cell.h"

#include <jansson.h>

typedef struct {
  const MsMatchup *matchup;
  MsColumn *column;
  MsRow row;
  MsMeasure measure;
  double target;
  guint64 seed;
  guint fights;
  bool meet_targets; /* those of the match-up's one row, in place of `measure` and `target` */
  guint constant;    /* in the cell's formula, from 1; 0 for the whole cell */
  /* May be NULL. MsCellId to choose from, as ms_solve_choose_cell() does, in place of that cell. */
  const GArray *choices;
} MsSolvePlan;

typedef struct {
  double value; /* of the cell */
  MsEstimate result;
  guint fights; /* 0 where there is no such point */
} MsSolvePoint;

typedef struct {
  MsMeasure measure;
  double target;
  bool matters; /* whether the cell changed the fight at all */
  /* Within 2 points of a fraction or else 5% of the target, and fresh fights do not deny it. With
   * meet_targets, whether the answer misses none of them. */
  bool reached;
  bool jumps; /* it is not reached, since the aim lies between the results of two neighbours */
  bool meet_targets;
  MsSummary *before; /* of the fight as it is */
  char *aimed_miss;  /* with meet_targets, the sentence on the one aimed at; NULL if all are met */
  GStrv misses;      /* a sentence on each target that the answer misses */
  GStrv disarmed;    /* what did a fair share of the damage to the player, and then does none */
  MsCellId cell;     /* that was changed: for a constant, where its formula is typed */
  char *label;       /* of that */
  char *text;        /* what to type into it */
  MsSolvePoint start, answer;
  MsSolvePoint below, above; /* a notch to either side of the answer */
  MsSolvePoint fresh;        /* the answer, on the next seed */
  GArray *curve;             /* MsSolvePoint by value, around the start and the answer */
  GArray *followers;         /* MsFollower */
  GArray *side_effects;      /* MsSideEffect, each against its own target player */
} MsSolution;

/* The answer is the value tried whose result is nearest the target, and among equals the nearest to
 * the present one. That stays if no other meets the target or comes clearly nearer. With
 * meet_targets it aims at the middle of a missed band, or just inside it if the middle misses
 * another.
 *
 * Trial edits are made and taken back, so give it a document that nobody watches.
 * Fails when cancelled, when the fight cannot run as it is, when `column` is NULL or the cell has
 * no number, or when there is no target to meet. */
MsSolution *ms_solve(MsDocument *document, const MsSolvePlan *plan, MsWork *work, GError **error);
void ms_solution_free(MsSolution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSolution, ms_solution_free)

/* How near to an aim a result must be to reach it. */
double ms_solve_tolerance(MsMeasure measure, double target);

/* The verdict in a few sentences. */
char *ms_solution_dup_text(const MsSolution *solution);
json_t *ms_solution_to_json(const MsSolution *solution, MsDocument *document);
