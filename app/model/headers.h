/* What designers call the built-in columns. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The header in lower case, without spaces, underscores, dashes or a unit in parentheses. */
char *ms_header_dup_folded(const char *header);

/* The built-in column that a folded header usually means, or NULL. Of two headers that mean the
 * same column, the one with the lower `rank` is the likelier. */
const char *ms_header_meaning(const char *folded, guint *rank);

/* Whether the header is that built-in column's name, or a usual one for it. */
bool ms_header_means(const char *header, const char *column);

/* Whether a cell that holds `text` is probably a header. */
bool ms_header_is_usual(const char *text);
