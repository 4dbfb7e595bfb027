/* What designers call the built-in columns. */
#pragma once

#include "model/document.h"

/* The header in lower case, without spaces, underscores, dashes or a unit in parentheses. */
char *ms_header_dup_folded(const char *header);

/* For each of `headers`, the MsColumn of `columns` that it means, or NULL. A column goes only to
 * its likeliest header. A header may be NULL. */
GPtrArray *ms_headers_dup_columns(const GPtrArray *headers, const GPtrArray *columns);

/* Whether the header is that built-in column's name, or a usual one for it. */
bool ms_header_means(const char *header, const char *column);

/* Whether a cell that holds `text` is probably a header. */
bool ms_header_is_usual(const char *text);
