/* Adding or changing one of the user's columns, and what that would do. */
#pragma once

#include "model/problem.h"

/* Adds `spec` to `table` if `column` is NULL. Otherwise changes the column, and every formula
 * follows a new name. Returns the column, or NULL when refused. */
MsColumn *ms_edit_define_column(MsEdit *edit, MsTable *table, MsColumn *column,
                                const MsColumnSpec *spec);

/* Tries that on a copy of the document. Fails if the edit would be refused or the default would be
 * at fault. Otherwise counts the column's cells that would be marked as problems. */
bool ms_column_try_define(const MsTable *table, const MsColumn *column, const MsColumnSpec *spec,
                          guint *n_problems, GError **error);
