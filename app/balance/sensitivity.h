/* Which cells move a fight most: each number that the fight reads is lowered and raised by a tenth,
 * and the fights are compared with those of the number as it is. A small whole number, such as a
 * count of 2, can only move by a much larger step. Those cells are ranked apart, after the rest. */
#pragma once

#include "balance/summary.h"
#include "balance/tunable-cell.h"

enum { MS_SENSITIVITY_FIGHTS = 2000 };

typedef enum {
  MS_STEP_TENTH, /* as near a tenth as the cell allows */
  MS_STEP_WHOLE, /* 1, where that is more than an eighth */
  MS_N_STEP_SIZES,
} MsStepSize;

typedef struct {
  double value;                      /* of the cell */
  MsEstimate changes[MS_N_MEASURES]; /* unknown where the cell cannot move that way */
  MsBatch *batch;                    /* NULL if no fights were run */
} MsTrialValue;

typedef struct {
  MsCellId cell;
  char *label; /* "slime · hp" */
  double value;
  MsStepSize step;
  MsTrialValue down, up;
  guint fights;
} MsSensitiveCell;

/* The larger of the cell's two changes, without its sign. */
double ms_sensitive_cell_effect(const MsSensitiveCell *cell, MsMeasure measure);

typedef struct {
  MsSummary *base;                /* of the fight as it is */
  GArray *cells[MS_N_STEP_SIZES]; /* MsSensitiveCell, for each cell that changed some fight */
  guint n_tried;                  /* those and the cells that changed none */
  MsMeasure measure;              /* what the cells are ranked by */
} MsSensitivity;

/* Ranks by the first of these that a tenth of some cell clearly moves: a missed target's measure,
 * the win rate, and then the time to kill and the hp lost or, in a fight that is mostly not won,
 * the monsters' hp left. A fight that is never won is always ranked by the last.
 *
 * The leading cells get `fights`, and the rest at least MS_FIRST_FIGHTS. Cells that hold 0 are left
 * out, and so is a constant that is 1, or that gives the very fights that its whole cell does.
 *
 * Trial edits are made and taken back, as in ms_solve(). */
MsSensitivity *ms_sensitivity_run(MsDocument *document, const MsMatchup *matchup, guint64 seed,
                                  guint fights, MsWork *work, GError **error);
void ms_sensitivity_free(MsSensitivity *sensitivity);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSensitivity, ms_sensitivity_free)

/* Sorts the cells, with the largest effect first. */
void ms_sensitivity_rank(MsSensitivity *sensitivity, MsMeasure measure);

/* How many of the first cells are worth showing: at most 12, or 6 whole steps, each with an effect.
 */
guint ms_sensitivity_n_leading(const MsSensitivity *sensitivity, MsStepSize step);
