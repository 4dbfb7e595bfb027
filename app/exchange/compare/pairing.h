/* Which tables, columns and rows of two versions of a project are the same ones. */
#pragma once

#include "exchange/compare/match-rows.h"

/* One table is NULL when the other was added or removed; the rest is then NULL too. */
typedef struct {
  MsTable *old_table, *new_table;
  const GPtrArray *all; /* the pairs that this is one of */
  MsAlignment *rows;
  MsColumn **old_columns; /* by the index of a new column; NULL for one that was added */
  MsColumn **new_columns; /* by the index of an old column; NULL for one that was removed */
} MsTablePair;

/* An MsTablePair for each table of the new project, in its order, then for each that was removed.
 * A table whose name is gone pairs with a new one that has most of its rows. */
GPtrArray *ms_pair_tables(MsDocument *old_document, MsDocument *new_document);

/* Pairs their rows, around any facts that the caller has noted since, and then their columns. A
 * column whose name is gone pairs with a new one that has most of its cells. */
void ms_pair_rows(const GPtrArray *pairs, bool finds_rivals);

/* The pair that holds `table`, which may be of either version. */
const MsTablePair *ms_find_pair(const GPtrArray *pairs, const MsTable *table);

/* Whether two texts of a cell, in a column of the new table, differ only by following renamed rows.
 */
bool ms_pair_follows_renames(const MsTablePair *pair, const MsColumn *column, const char *before,
                             const char *after);

/* Whether a row that both versions have was changed, other than to follow a rename. */
bool ms_pair_changes_row(const MsTablePair *pair, MsRow old_row);

/* An array by the table's MsRow, full of MS_NO_ROW. `table` may be NULL. */
MsRow *ms_row_map_new(const MsTable *table);

/* Whether two columns agree in type, default, bounds and target. */
bool ms_specs_agree(const MsColumnSpec *a, const MsColumnSpec *b);

/* Those parts of a column, for people: "int, default 0, max 31". */
char *ms_spec_dup_summary(const MsColumnSpec *spec);
