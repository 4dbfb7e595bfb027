/* Bringing a sheet into a table that has rows already. */
#pragma once

#include "exchange/import/plan/plan.h"

typedef struct {
  MsEdit *edit;
  MsSheetPlan *sheet;
  MsTable *table;
  MsColumn **targets; /* by the sheet's column; NULL where it is left out */
  MsRow *rows;        /* by data row; MS_NO_ROW until it is found or added */
  bool *is_new;       /* by data row: it is to be added, or was */

  /* Only for a workbook that we exported: where the baseline has each row and each column, or
   * MS_UNPAIRED. */
  guint *base_rows, *base_columns;
} MsUpdate;

/* matching.c: finds each data row in the table or marks it new, and deletes the nameless rows that
 * the sheet no longer has. */
void ms_update_match_rows(MsUpdate *update);

/* What the baseline holds for a cell; NULL without one. */
const char *ms_update_base_cell(const MsUpdate *update, guint column, guint row);

/* Whether the cell is as we exported it. */
bool ms_update_is_untouched(const MsUpdate *update, guint column, guint row);

/* update.c: changes the cells of the rows that were found, wherever their values differ. */
void ms_update_cells(MsUpdate *update);
