/* Columns that were added by their name alone, and take their type from what is typed into them. */
#pragma once

#include "model/edit.h"

typedef struct MsUntypedColumns MsUntypedColumns;

MsUntypedColumns *ms_untyped_columns_new(void);
void ms_untyped_columns_free(MsUntypedColumns *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsUntypedColumns, ms_untyped_columns_free)

/* Adds a column of text to the table. NULL when that is refused. */
MsColumn *ms_untyped_columns_add(MsUntypedColumns *self, MsEdit *edit, MsTable *table,
                                 const char *name);

/* For a column whose type the designer has chosen. */
void ms_untyped_columns_forget(MsUntypedColumns *self, const MsColumn *column);

/* Ends an edit, with ms_edit_settle_column_type() for each of them. */
void ms_untyped_columns_settle(MsUntypedColumns *self, MsEdit *edit);
