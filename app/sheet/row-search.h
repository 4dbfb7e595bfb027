/* Choosing a row of one table by a few letters of its name. */
#pragma once

#include "model/document.h"

/* The MsRow of every named row that matches and is not abstract: the best first, then in the
 * table's order. A query without letters matches them all. */
GArray *ms_table_search_rows(const MsTable *table, const char *query);
