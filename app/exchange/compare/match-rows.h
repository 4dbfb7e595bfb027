/* Which row of one version of a table is which row of another. Files hold no row ids, so each row
 * goes by the first of these that settles it:
 *
 * 1. What the caller knows for a fact.
 * 2. Its name, if one row has it in each version.
 * 3. Its cells. It pairs with the row that fits it best, or where several do, by a sequence diff:
 *    first among the rows of its owner or its repeated name, and then among the rest.
 *
 * A pair that may be wrong is marked as doubtful, for the caller to report. */
#pragma once

#include "exchange/compare/alignment.h"

/* One version of a table; the first member of whatever holds the cells. */
typedef struct MsRowReader MsRowReader;
struct MsRowReader {
  guint n_rows;
  const MsRow *rows; /* in order; NULL if they count from 0 */
  /* NULL when blank. Column 0 is the key, whose texts last; others last until the next call. */
  const char *(*read)(const MsRowReader *self, guint column, MsRow row);
};

typedef struct {
  const MsRowReader *readers[MS_N_AGES];
  const GPtrArray *columns; /* MsColumn: what the readers' columns stand for, the key first */
  MsAlignment *rows;        /* holds the facts, and gets the rest */
  bool keeps_names;         /* a new name is a new row */
  bool finds_rivals;        /* a name may have passed to a new row without anyone noting it */
} MsRowMatch;

/* The tables go together, since a reference that follows a renamed row counts as unchanged. Their
 * columns are all of one document. */
void ms_match_rows(const MsRowMatch *matches, guint count);

/* What tells a table's rows apart: the name, or else the owner. A table of one row has no need of
 * either, and gives its first column. */
MsColumn *ms_table_key_column(const MsTable *table);

/* Pairs the indexes of equal texts, the second with some text with the second, and NULL with none.
 */
MsAlignment *ms_pair_by_key(const GPtrArray *before, const GPtrArray *now);
