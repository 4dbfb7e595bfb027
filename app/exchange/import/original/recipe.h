/* An imported text file travels with its project, beside the choices that it was read with, so that
 * it can be written back. Each is a pair of attachments: original-N.txt and original-N.json. */
#pragma once

#include "exchange/import/plan/plan.h"

typedef struct {
  char *file; /* its name */
  GBytes *bytes;
  char *encoding;
  char separator;
  MsSheetOptions *options; /* which name the table and every column's target, as they were */
  MsSheetOptions *choices; /* only those that the designer made */
  GHashTable *bound;       /* each stat that was bound, to its formula; NULL if not recorded */
} MsRecipe;

/* Keeps each text file of the plan, in place of any that had its name. Of a JSON file or a
 * workbook, keeps only the choices. */
void ms_recipes_attach(const MsImportPlan *plan, MsEdit *edit);

/* Each MsRecipe, in the order imported. */
GPtrArray *ms_recipes_dup(MsDocument *document, GError **error);

/* When the project has imported a file of this name and these headers before, and the designer has
 * chosen nothing this time, the sheet gets the table, key, mapping and bindings that they chose
 * then. */
void ms_recipe_recall(MsDocument *project, MsSheetPlan *sheet);
