/* Finds the values of one or two columns with which every row meets its targets. It first scales
 * what the rows inherit, and then types into those that still miss. */
#pragma once

#include "balance/followers.h"
#include "balance/side-effects.h"
#include "balance/summary.h"
#include "balance/time-spread.h"
#include "balance/tunable-cell.h"
#include "model/edit.h"

enum { MS_MAX_FIT_COLUMNS = 2, MS_DRASTIC_FACTOR = 4 };

typedef struct {
  /* MsCellId, all of one table. An abstract row stands for its descendants. Where the rows belong
   * to another table's, as slots do, each owner's cells are scaled together to meet its targets. */
  const GArray *cells;
  MsMatchup opponent; /* without rows */
  guint64 seed;
  guint fights;
  /* With encounters or runs, the cells meet the targets of those that they fight in. Each cell is
   * scaled for the sake of one. MS_MATCHUP_BREEDS leaves each row, or owner, to its own. */
  MsMatchupKind goal_kind;
  const GArray *goals; /* the MsRow of those whose targets are to be met; NULL for all */
} MsFitPlan;

typedef enum { MS_FIT_MET_ALREADY, MS_FIT_FITTED, MS_FIT_UNMET, MS_N_FIT_VERDICTS } MsFitVerdict;

typedef struct {
  double values[MS_MAX_FIT_COLUMNS];  /* the mean, if it has several cells; NAN without a number */
  MsBand extents[MS_MAX_FIT_COLUMNS]; /* the least and the greatest of those cells */
  MsSummary *summary;                 /* NULL if it cannot fight */
  MsTimeSpread spread;                /* around its target_seconds, if it has one */
} MsFitState;

/* A row that has a target. */
typedef struct {
  MsRow row;
  char *name;
  guint number; /* as its sheet shows it */
  double level; /* its own, or else the player's; NAN if unknown */
  MsBand bands[MS_N_MEASURES];
  guint targets; /* the bit of each measure that has a band */
  MsFitState before, after;
  MsFitVerdict verdict;
  char *reason;  /* why it is unmet */
  char *caution; /* if it is fitted by a drastic change: that, and the likely cause */
  char *note;    /* if it is fitted by a mean time, and most wins lie to one side of the band */
} MsFitRow;

typedef struct {
  MsCellId cell;
  char *label;
  char *old_text, *text; /* as typed; "" for blank */
  char *moves;    /* "lich 180 → 182": the values that follow it; NULL if the texts say it all */
  bool is_shared; /* it was scaled for the sake of the rows that inherit it */
} MsFitChange;

/* Holds nothing of the document but ids. */
typedef struct {
  guint n_columns;
  char *columns[MS_MAX_FIT_COLUMNS];
  GArray *rows;         /* MsFitRow, parents first */
  GArray *changes;      /* MsFitChange */
  GArray *followers;    /* MsFollower: all that moves but is in no change's `moves` */
  GArray *side_effects; /* MsSideEffect */
  MsMatchupKind kind;   /* of `rows` */
  guint counts[MS_N_FIT_VERDICTS];
  MsTiming timing;
} MsFit;

/* Leaves the document as it is. Fails when cancelled, and with MS_ERROR_INVALID unless the cells
 * lie in one or two columns of numbers and some have a target. */
MsFit *ms_fit_run(MsDocument *document, const MsFitPlan *plan, MsWork *work, GError **error);
void ms_fit_free(MsFit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsFit, ms_fit_free)

/* Types the changes into a document that is still as the fit found it. */
void ms_edit_apply_fit(MsEdit *edit, const MsFit *fit);

/* Whether the column holds numbers that a fight's targets could be met with. */
bool ms_column_can_be_fitted(const MsColumn *column);

/* The table whose cells usually meet the targets of encounters or runs. Parts that have targets of
 * their own are best left alone. */
MsTableKind ms_fit_usual_parts(MsDocument *document, MsMatchupKind goals);

/* Of a table's columns for which this holds, hp comes first, and last what blows are made of:
 * `damage`, or the game's own word. */
bool ms_column_is_usually_fitted(const MsColumn *column);

static inline bool ms_fit_row_has_target(const MsFitRow *row, MsMeasure measure) {
  return row->targets >> measure & 1;
}

/* NAN if the row cannot fight. */
double ms_fit_state_result(const MsFitState *state, MsMeasure measure);

/* "28 rows are fitted. 1 row cannot be fitted." */
char *ms_fit_dup_headline(const MsFit *fit);

const char *ms_fit_measure_title(const MsFit *fit, MsMeasure measure);

/* "10..30" where the least and the greatest differ, and else the one value. */
char *ms_fit_dup_extent(MsBand extent);

/* "30 → 240", or one extent if it stays. */
char *ms_fit_dup_move(MsBand before, MsBand after);

char *ms_fit_row_dup_values(const MsFitRow *row, guint column);
char *ms_fit_row_dup_results(const MsFitRow *row, MsMeasure measure, MsTiming timing);

json_t *ms_fit_to_json(const MsFit *fit);
