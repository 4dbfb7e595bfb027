/* Some rows and columns of one table, in the order shown: what a command works on. */
#pragma once

#include "model/edit.h"
#include "sheet/view.h"

typedef struct {
  MsTable *table;
  GArray *rows;       /* MsRow */
  GPtrArray *columns; /* MsColumn */
} MsRange;

/* Empty, for the caller to fill. */
MsRange *ms_range_new(MsTable *table);
void ms_range_free(MsRange *range);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsRange, ms_range_free)

/* The selection, without extra columns. */
MsRange *ms_range_new_selected(MsView *view);

/* The names of the rows that a reference or a list points to; NULL if there are none. */
MsRange *ms_range_new_referred(const MsColumn *column, MsRow row);

void ms_range_select(const MsRange *range, MsView *view);

static inline MsRow ms_range_row(const MsRange *range, guint index) {
  return g_array_index(range->rows, MsRow, index);
}

static inline const MsRow *ms_range_rows(const MsRange *range) {
  return (const MsRow *)range->rows->data;
}

/* Types one text into every cell; NULL clears them. */
void ms_edit_type_all(MsEdit *edit, const MsRange *range, const char *text);
