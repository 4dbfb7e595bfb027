/* Which tables, columns and rows of two versions of a project are the same ones. */
#pragma once

#include "exchange/team/align.h"

/* One table is NULL when the other was added or removed; the rest is then NULL too. */
typedef struct {
  MsTable *old_table, *new_table;
  MsAlignment *rows;
  MsColumn **old_columns; /* by the index of a new column; NULL for one that was added */
  MsColumn **new_columns; /* by the index of an old column; NULL for one that was removed */
} MsTablePair;

/* An MsTablePair for each table of the new project, in its order, then for each that was removed.
 * A table or column whose name is gone pairs with a new one that has most of its content. */
GPtrArray *ms_pair_tables(MsDocument *old_document, MsDocument *new_document);

/* The pair that holds `table`, which may be of either version. */
const MsTablePair *ms_find_pair(const GPtrArray *pairs, const MsTable *table);

/* Whether two columns agree in type, default, bounds and target. */
bool ms_specs_agree(const MsColumnSpec *a, const MsColumnSpec *b);

/* Those parts of a column, for people: "int, default 0, max 31". */
char *ms_spec_dup_summary(const MsColumnSpec *spec);
