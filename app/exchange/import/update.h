/* Bringing a sheet into a table that has rows already. */
#pragma once

#include "exchange/import/returned.h"

typedef struct {
  MsEdit *edit;
  MsSheetPlan *sheet;
  MsTable *table;
  MsColumn **targets;              /* by the sheet's column; NULL where it is left out */
  MsRow *rows;                     /* by data row; MS_NO_ROW until it is found or added */
  bool *is_new;                    /* by data row: it is to be added, or was */
  const MsReturnedSheet *returned; /* NULL unless we exported the sheet */
} MsUpdate;

/* matching.c: finds each data row in the table or marks it new, and deletes the nameless rows that
 * the sheet no longer has. */
void ms_update_match_rows(MsUpdate *update);

static inline bool ms_update_has_baseline(const MsUpdate *update) {
  return update->returned && update->returned->base_rows;
}

/* A row that was copied in a workbook holds every value, inherited or not. So such a column's new
 * rows start blank, and ms_update_cells() types only what differs. */
static inline bool ms_update_fills_sparingly(const MsUpdate *update, guint column) {
  return ms_update_has_baseline(update) &&
         ms_column_spec(update->targets[column])->role != MS_ROLE_NAME &&
         ms_column_spec(update->targets[column])->role != MS_ROLE_OWNER;
}

/* A cell as it comes in, with the names that the rows which it refers to have now. */
static inline const char *ms_update_cell(const MsUpdate *update, guint column, guint row) {
  return update->returned
             ? ms_returned_cell(update->returned, column, row)
             : ms_sheet_cell(update->sheet, update->sheet->columns->pdata[column], row);
}

/* update.c: changes the cells of the rows that were found, wherever their values differ. */
void ms_update_cells(MsUpdate *update);
