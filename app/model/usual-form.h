/* Notations that a cell does not read, but that have only one meaning in its column. */
#pragma once

#include "model/edit.h"

/* "2-4" or "2~4" as "2..4", without looking at its ends. NULL for any other text. */
char *ms_span_dup_dotted(const char *text);

/* For each of `texts`, how this column spells it: "4..6" for "4-6", "a; b" for "a, b", "1.5" for
 * "150%". NULL where the text is to stay as it is. */
GPtrArray *ms_column_dup_usual_forms(const MsColumn *column, const char *const *texts, guint count);
