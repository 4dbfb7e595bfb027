/* Whether formulas read a stat, such as a defense, that means nothing unless one does. */
#pragma once

#include "model/cell.h"

/* Whether the cell's formula, or one that it takes `inherited` from, reads that of its own row. */
bool ms_cell_reads_stat(const MsColumn *column, MsRow row, const char *stat);

/* Whether a formula or a rule that is typed in a built-in table reads that of any row. */
bool ms_document_reads_stat(MsDocument *document, const char *stat);
