/* A first preset, of just what a project uses. */
#pragma once

#include "model/edit.h"

/* The `columns` cell for a table: its key, the user's columns, and the built-in ones that are typed
 * in. */
char *ms_table_dup_used_columns(const MsTable *table);

/* Adds a file for each table that has rows other than a new project's, or for breeds if none has.
 */
void ms_edit_add_used_preset(MsEdit *edit, const char *preset);

/* The document, or for MS_PRESET_USED a copy that has that preset. `preset` may be NULL. */
MsDocument *ms_document_dup_for_preset(MsDocument *document, const char *preset);
