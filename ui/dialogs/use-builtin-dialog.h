/* "Use as Built-in", for a column, table or rule of the user's that hides a built-in one. */
#pragma once

#include "ui/widgets/entry-dialog.h"

/* Says what will not fit, and makes one undo step if the answer is yes. */
void ms_use_builtin_ask(GtkWidget *owner, MsWorkspace *workspace, MsPlace place);

/* If the place hides a built-in one, adds a row that says so, whose button closes the dialog and
 * asks. */
void ms_use_builtin_add_row(MsEntryDialog *dialog, GtkWidget *owner, MsPlace place);
