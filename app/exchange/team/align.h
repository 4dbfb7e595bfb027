/* Which row of one version of a table is which row of another. Files hold no row ids, so this is
 * worked out from the cells as typed. */
#pragma once

#include "model/cell.h"

typedef struct {
  MsRow *old_rows; /* indexed by the new table's MsRow; MS_NO_ROW for a row that was added */
  MsRow *new_rows; /* indexed by the old table's MsRow; MS_NO_ROW for a row that was removed */
  bool *doubtful;  /* indexed by the old table's MsRow: its pairing is only a guess */
} MsAlignment;

/* Rows pair up by name, and a row whose name is gone with a new one that has most of its cells.
 * Rows without names pair up by a sequence diff among those of the same owner.
 * `renamed_owners` gives the new name of each owner that was renamed, by its old name. */
MsAlignment *ms_align_rows(const MsTable *old_table, const MsTable *new_table,
                           GHashTable *renamed_owners);

/* What tells a table's rows apart: the name, or else the owner. */
MsColumn *ms_table_key_column(const MsTable *table);

/* An array by the table's MsRow, full of MS_NO_ROW. `table` may be NULL. */
MsRow *ms_row_map_new(const MsTable *table);

void ms_alignment_free(MsAlignment *alignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsAlignment, ms_alignment_free)
