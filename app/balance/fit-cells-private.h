/* Cells of one column that are multiplied by the same factor, by changing one number in each: a
 * plain value, the factor that ends a formula, or a new factor on a formula or on `inherited`. */
#pragma once

#include "model/cell.h"
#include "model/edit.h"

enum { MS_AS_TYPED = 0, MS_ALL_DIGITS = 6 };

typedef struct {
  double log_factor;
  guint digits; /* that the changed number is rounded to, or MS_AS_TYPED to leave the cells alone */
  bool rounds_far; /* to the farther of the two such numbers around it */
  /* A step in the results is split by giving the first few cells the factor from its other side.
   * The two are then rounded away from each other. */
  guint n_across;
  double log_factor_across;
} MsFitScaling;

/* Steps to the next less round way of writing it; false when that has `limit` digits. */
static inline bool ms_fit_scaling_next_rounding(MsFitScaling *scaling, guint limit) {
  scaling->rounds_far = scaling->digits != MS_AS_TYPED && !scaling->rounds_far;
  scaling->digits += !scaling->rounds_far;
  return scaling->digits < limit;
}

typedef struct MsFitCells MsFitCells;

/* Remembers what the cells of each MsRow hold now, and of none if `rows` is NULL. One with an error
 * is left out. One that is empty or 0 is scaled from 1. */
MsFitCells *ms_fit_cells_new(MsColumn *column, const GArray *rows);
void ms_fit_cells_free(MsFitCells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsFitCells, ms_fit_cells_free)

guint ms_fit_cells_count(const MsFitCells *cells);

/* The 2 of a lone cell that holds =inherited*2; else 1. */
double ms_fit_cells_own_factor(const MsFitCells *cells);

/* Whether such a factor set its row well apart from the parent, and loses most of that. */
bool ms_own_factor_fades(double before, double after);

void ms_edit_scale_cells(MsEdit *edit, const MsFitCells *cells, MsFitScaling scaling);

/* Their mean at present; NAN if one has no number. */
double ms_fit_cells_value(const MsFitCells *cells);

/* The least and the greatest at present; NAN without a number. */
MsBand ms_fit_cells_extent(const MsFitCells *cells);

/* The mean of the column's cell in each MsRow. */
double ms_cells_mean(MsColumn *column, const GArray *rows);

/* What brings their mean to about `value`. NAN leaves them alone. */
MsFitScaling ms_fit_cells_scaling_to(const MsFitCells *cells, double value);
