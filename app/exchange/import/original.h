/* Writing an imported file back. It is imported afresh into a project of its own, which is paired
 * with the real one to see through renamed rows, columns and tables. */
#pragma once

#include "exchange/import/recipe.h"
#include "exchange/team/pairing.h"

typedef struct {
  const MsRecipe *recipe; /* NULL for a sheet that the import made up */
  const MsSheetPlan *sheet;
  const MsTablePair *pair; /* the table as imported, and as it is now */
} MsOriginal;

/* original-cells.c */

/* What `column` of the sheet and data row `row` have become; NULL or MS_NO_ROW if deleted. */
const MsColumn *ms_original_column(const MsOriginal *original, const MsImportColumn *column);
MsRow ms_original_row(const MsOriginal *original, guint row);

/* Whether a row of the project belongs in the file. */
bool ms_original_holds(const MsOriginal *original, MsRow row);

/* The value that the file must now give for a cell, or false if `imported` still gives it. */
bool ms_original_change(const MsOriginal *original, const MsImportColumn *column, MsRow row,
                        const char *imported, MsValue *value);

/* Appends the value as the column's other cells are spelt: 2,5 or TRUE or 30% or a+b. */
void ms_original_spell(const MsOriginal *original, const MsImportColumn *column, MsValue value,
                       GString *text);
