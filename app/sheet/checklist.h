/* What ticking a check box, or items in a list, writes into its cell. */
#pragma once

#include "model/cell.h"

/* The text that gives a list cell these items. A cell that builds on its ancestors' list, even an
 * empty one, goes on doing so, with the difference as a formula. `row` may be MS_NO_ROW. */
char *ms_cell_dup_list_text(const MsColumn *column, MsRow row, const char *const *items,
                            guint count);

/* The text that turns a check box the other way. */
const char *ms_cell_toggled_text(const MsColumn *column, MsRow row);
