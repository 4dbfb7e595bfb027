/* What designers call the built-in columns. */
#pragma once

#include "model/document.h"

/* The header in lower case, without spaces, underscores, dashes or a unit in parentheses. */
char *ms_header_dup_folded(const char *header);

/* Each MsColumn of `columns` by its folded name, the first of namesakes. */
GHashTable *ms_columns_dup_by_folded_name(const GPtrArray *columns);

/* The one of those that a header means, or NULL. Of two headers that mean the same column, the one
 * with the lower `rank` is the likelier. */
MsColumn *ms_header_find_column(GHashTable *by_folded_name, const char *header, guint *rank);

/* Whether the header is that built-in column's name, or a usual one for it. */
bool ms_header_means(const char *header, const char *column);

/* Whether a cell that holds `text` is probably a header. */
bool ms_header_is_usual(const char *text);
