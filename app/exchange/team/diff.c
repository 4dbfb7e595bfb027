#include "exchange/team/diff.h"

#include <string.h>

#define NOWHERE ((MsPlace){.row = MS_NO_ROW})
#define NO_CAUSE G_MAXUINT

static void add_change(MsDiff *diff, MsDifferenceKind kind, MsPlace before, MsPlace after) {
  MsDifference change = {kind, before, after};
  g_array_append_val(diff->changes, change);
}

static MsPlace whole_table(MsTable *table) {
  return (MsPlace){table, NULL, MS_NO_ROW};
}

static MsPlace cell_at(MsColumn *column, MsRow row) {
  return (MsPlace){ms_column_table(column), column, row};
}

/* Whether two values differ only in that the rows which they name have been renamed. */
static bool follows_rename(const MsDiff *diff, const MsColumn *column, MsValue before,
                           MsValue after) {
  if (!ms_column_target(column))
    return false;
  g_autofree char *old = ms_value_dup_text(before), *new = ms_value_dup_text(after);
  return ms_pair_follows_renames(ms_find_pair(diff->pairs, ms_column_table(column)), column, old,
                                 new);
}

static void compare_cells(MsDiff *diff, MsPlace before, MsPlace after) {
  const char *old_text = ms_cell_text(before.column, before.row);
  const char *new_text = ms_cell_text(after.column, after.row);
  bool retyped = g_strcmp0(old_text, new_text) != 0;
  MsValue old_value = ms_cell_value(before.column, before.row);
  MsValue new_value = ms_cell_value(after.column, after.row);
  bool same = ms_value_same(old_value, new_value);
  bool renamed = !same && follows_rename(diff, after.column, old_value, new_value);
  if (retyped && !(renamed && old_text && new_text && (*old_text == '=') == (*new_text == '='))) {
    add_change(diff, MS_DIFFERENCE_CELL, before, after);
  } else if (!same && !renamed) {
    MsAffectedCell effect = {before, after, NO_CAUSE};
    g_array_append_val(diff->effects, effect);
  }
}

static void compare_row(MsDiff *diff, const MsTablePair *pair, MsRow old_row, MsRow row) {
  for (guint c = 0, n = ms_table_n_columns(pair->new_table); c < n; c++) {
    MsPlace before = {pair->old_table, pair->old_columns[c], old_row};
    MsPlace after = {pair->new_table, ms_table_column(pair->new_table, c), row};
    if (before.column)
      compare_cells(diff, before, after);
    else if (ms_cell_text(after.column, row))
      add_change(diff, MS_DIFFERENCE_CELL, before, after);
  }
}

static void compare_columns(MsDiff *diff, const MsTablePair *pair) {
  for (guint c = 0; c < ms_table_n_columns(pair->new_table); c++) {
    MsColumn *old = pair->old_columns[c], *new = ms_table_column(pair->new_table, c);
    if (!old)
      add_change(diff, MS_DIFFERENCE_COLUMN_ADDED, NOWHERE, cell_at(new, MS_NO_ROW));
    else if (strcmp(ms_column_name(old), ms_column_name(new)) != 0 ||
             !ms_specs_agree(ms_column_spec(old), ms_column_spec(new)))
      add_change(diff, MS_DIFFERENCE_COLUMN, cell_at(old, MS_NO_ROW), cell_at(new, MS_NO_ROW));
  }
  for (guint c = 0; c < ms_table_n_columns(pair->old_table); c++)
    if (!pair->new_columns[c])
      add_change(diff, MS_DIFFERENCE_COLUMN_REMOVED,
                 cell_at(ms_table_column(pair->old_table, c), MS_NO_ROW), NOWHERE);
}

static void compare_order(MsDiff *diff, const MsTablePair *pair, const MsRow *rows, guint n_rows) {
  guint last = 0;
  for (guint i = 0; i < n_rows; i++) {
    MsRow old_row = pair->rows->old_rows[rows[i]];
    if (old_row == MS_NO_ROW)
      continue;
    if (ms_row_position(pair->old_table, old_row) < last) {
      add_change(diff, MS_DIFFERENCE_ROWS_REORDERED, (MsPlace){pair->old_table, NULL, old_row},
                 (MsPlace){pair->new_table, NULL, rows[i]});
      return;
    }
    last = ms_row_position(pair->old_table, old_row);
  }
}

static void compare_orders(MsDiff *diff, const MsTablePair *pair) {
  const MsTable *table = pair->new_table;
  const MsColumn *owner = ms_table_role_column(table, MS_ROLE_OWNER);
  if (!owner) {
    compare_order(diff, pair, ms_table_rows(table), ms_table_n_rows(table));
    return;
  }
  const MsTable *owners = ms_column_target(owner);
  for (guint i = 0; i < ms_table_n_rows(owners); i++) {
    guint n_rows;
    const MsRow *rows = ms_table_owned_rows(table, ms_table_row(owners, i), &n_rows);
    compare_order(diff, pair, rows, n_rows);
  }
}

/* The nearest change to the same column in an ancestor, else the nearest change to any cell of the
 * row or an ancestor. `first_changes` holds the first of each row's changes, which lie together. */
static guint find_cause(const MsDiff *diff, const guint *first_changes, MsPlace place) {
  guint nearest = NO_CAUSE;
  MsRow holder = ms_cell_source(place.column, place.row).holder;
  bool inherits = true;
  for (MsRow row = place.row; row != MS_NO_ROW; row = ms_row_parent(place.table, row)) {
    for (guint i = first_changes[row]; i < diff->changes->len; i++) {
      const MsDifference *change = &g_array_index(diff->changes, MsDifference, i);
      if (change->after.row != row || change->kind == MS_DIFFERENCE_ROWS_REORDERED)
        break;
      if (change->after.column == place.column && inherits)
        return i;
      MsRole role = change->after.column ? ms_column_spec(change->after.column)->role : 0;
      if (nearest == NO_CAUSE && role != MS_ROLE_NOTES && role != MS_ROLE_NAME)
        nearest = i;
    }
    /* Past the cell that it takes, only a formula sees further up. */
    if (row == holder && !ms_cell_source(place.column, row).formula)
      inherits = false;
  }
  return nearest;
}

static void compare_rows(MsDiff *diff, const MsTablePair *pair) {
  MsTable *table = pair->new_table;
  g_autofree guint *first_changes = g_new(guint, ms_table_row_limit(table));
  guint first_effect = diff->effects->len;
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    MsRow row = ms_table_row(table, i);
    MsRow old_row = pair->rows ? pair->rows->old_rows[row] : MS_NO_ROW;
    first_changes[row] = diff->changes->len;
    if (old_row == MS_NO_ROW)
      add_change(diff, MS_DIFFERENCE_ROW_ADDED, NOWHERE, (MsPlace){table, NULL, row});
    else
      compare_row(diff, pair, old_row, row);
  }
  for (guint i = first_effect; i < diff->effects->len; i++) {
    MsAffectedCell *effect = &g_array_index(diff->effects, MsAffectedCell, i);
    effect->cause = find_cause(diff, first_changes, effect->after);
  }
}

static void compare_tables(MsDiff *diff, const MsTablePair *pair) {
  MsPlace before = whole_table(pair->old_table), after = whole_table(pair->new_table);
  if (!pair->new_table) {
    add_change(diff, MS_DIFFERENCE_TABLE_REMOVED, before, after);
    return;
  }
  if (!pair->old_table) {
    add_change(diff, MS_DIFFERENCE_TABLE_ADDED, before, after);
    compare_rows(diff, pair);
    return;
  }
  if (strcmp(ms_table_name(pair->old_table), ms_table_name(pair->new_table)) != 0)
    add_change(diff, MS_DIFFERENCE_TABLE_RENAMED, before, after);
  compare_columns(diff, pair);
  compare_rows(diff, pair);
  for (guint i = 0; i < ms_table_n_rows(pair->old_table); i++) {
    before.row = ms_table_row(pair->old_table, i);
    if (pair->rows->new_rows[before.row] == MS_NO_ROW)
      add_change(diff, MS_DIFFERENCE_ROW_REMOVED, before, NOWHERE);
  }
  compare_orders(diff, pair);
}

static int compare_causes(gconstpointer a, gconstpointer b) {
  guint left = ((const MsAffectedCell *)a)->cause, right = ((const MsAffectedCell *)b)->cause;
  return (left > right) - (left < right);
}

static void group_effects(MsDiff *diff) {
  g_array_sort(diff->effects, compare_causes);
  for (; diff->first_uncaused < diff->effects->len; diff->first_uncaused++) {
    guint cause = g_array_index(diff->effects, MsAffectedCell, diff->first_uncaused).cause;
    if (cause == NO_CAUSE)
      break;
    MsDifference *change = &g_array_index(diff->changes, MsDifference, cause);
    if (change->n_effects++ == 0)
      change->first_effect = diff->first_uncaused;
  }
}

MsDiff *ms_diff_new(MsDocument *before, MsDocument *after) {
  MsDiff *diff = g_new(MsDiff, 1);
  *diff = (MsDiff){
      .before = g_object_ref(before),
      .after = g_object_ref(after),
      .pairs = ms_pair_tables(before, after),
      .changes = g_array_new(FALSE, FALSE, sizeof(MsDifference)),
      .effects = g_array_new(FALSE, FALSE, sizeof(MsAffectedCell)),
  };
  ms_pair_rows(diff->pairs, false);
  for (guint i = 0; i < diff->pairs->len; i++)
    compare_tables(diff, diff->pairs->pdata[i]);
  group_effects(diff);
  return diff;
}

void ms_diff_free(MsDiff *diff) {
  g_clear_pointer(&diff->win_changes, g_array_unref);
  g_array_unref(diff->changes);
  g_array_unref(diff->effects);
  g_ptr_array_unref(diff->pairs);
  g_object_unref(diff->before);
  g_object_unref(diff->after);
  g_free(diff);
}

MsPlace ms_difference_place(const MsDifference *change) {
  return change->after.table ? change->after : change->before;
}
