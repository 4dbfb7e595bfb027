#include "sheet/rows.h"

#include "base/name.h"
#include "model/players.h"
#include "model/rename.h"
#include "sheet/entering.h"
#include "sheet/fill.h"
#include "sheet/listed-rows.h"
#include "sheet/owned-rows.h"
#include "sheet/slot-weight.h"

#include <glib/gi18n.h>

/* Whether there are encounters, and each spawns all of its slots. */
static bool every_row_picks_all(const MsColumn *picks) {
  const MsTable *table = ms_column_table(picks);
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    const char *pick = ms_cell_text(picks, ms_table_row(table, i));
    if (!pick || !ms_name_equal(pick, "all"))
      return false;
  }
  return ms_table_n_rows(table) > 0;
}

/* Undo returns to `beside`. The row that follows in the table may be filtered out, or belong to
 * another owner. */
static MsRow insert_beside(MsEdit *edit, MsTable *table, MsRow beside, guint position,
                           guint count) {
  if (count > 0)
    ms_edit_set_place(edit, (MsPlace){table, NULL, beside});
  MsColumn *picks =
      ms_table_kind(table) == MS_TABLE_ENCOUNTERS ? ms_table_builtin_column(table, "pick") : NULL;
  bool picks_all = picks && count > 0 && every_row_picks_all(picks);
  MsRow first = ms_edit_insert_rows(edit, table, position, count);
  for (guint i = 0; first != MS_NO_ROW && picks_all && i < count; i++)
    ms_edit_set(edit, picks, first + i, "all");
  return first;
}

/* The abstract row that all the others descend from, if there is one. Parties have no stats, and
 * do not count. */
static MsRow find_common_base(const MsTable *table) {
  MsRow base = MS_NO_ROW;
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    MsRow row = ms_table_row(table, i);
    if (ms_row_parent(table, row) != MS_NO_ROW ||
        (ms_table_kind(table) == MS_TABLE_PLAYERS && ms_player_is_party(table, row)))
      continue;
    if (base != MS_NO_ROW || !ms_row_is_abstract(table, row))
      return MS_NO_ROW;
    base = row;
  }
  return base;
}

MsRow ms_edit_append_lines(MsEdit *edit, MsView *view, guint count) {
  if (ms_view_list(view).column && count > 0)
    return ms_edit_add_listed_rows(edit, ms_view_list(view), count, MS_NO_ROW);
  MsTable *table = ms_view_table(view);
  MsColumn *owner_column = ms_table_role_column(table, MS_ROLE_OWNER);
  MsRow owner = owner_column ? ms_view_owner(view) : MS_NO_ROW;
  guint position = ms_table_n_rows(table), n_owned = 0;
  const MsRow *owned = owner == MS_NO_ROW ? NULL : ms_table_owned_rows(table, owner, &n_owned);
  if (n_owned > 0)
    position = ms_row_position(table, owned[n_owned - 1]) + 1;
  guint n_lines = ms_view_n_lines(view);
  MsRow last = n_lines > 0 ? ms_view_row(view, n_lines - 1) : MS_NO_ROW;
  MsColumn *parents = ms_table_role_column(table, MS_ROLE_PARENT);
  MsRow base = parents && count > 0 ? find_common_base(table) : MS_NO_ROW;
  MsRow first = insert_beside(edit, table, last, position, count);
  for (guint i = 0; first != MS_NO_ROW && base != MS_NO_ROW && i < count; i++)
    ms_edit_set(edit, parents, first + i, ms_row_name(table, base));
  for (guint i = 0; first != MS_NO_ROW && owner != MS_NO_ROW && i < count; i++)
    ms_edit_set(edit, owner_column, first + i, ms_row_name(ms_column_target(owner_column), owner));
  return first;
}

MsRow ms_edit_type_new_line(MsEdit *edit, MsView *view, MsColumn *column, const char *text) {
  MsPlace list = ms_view_list(view);
  bool is_name = ms_column_spec(column)->role == MS_ROLE_NAME;
  MsRow row = list.column && is_name ? ms_table_find_row(ms_view_table(view), text) : MS_NO_ROW;
  if (row != MS_NO_ROW) {
    if (ms_edit_list_rows(edit, list, &row, 1, MS_NO_ROW) == 0)
      ms_edit_refuse(edit, MS_ERROR_INVALID, _("“%s” is listed already"), text);
    return row;
  }
  row = ms_edit_append_lines(edit, view, 1);
  if (row == MS_NO_ROW)
    return row;
  ms_edit_enter(edit, column, row, text);
  ms_edit_weigh_new_slot(edit, ms_view_table(view), row);
  return row;
}

static MsRow row_below(MsView *view, MsRow row) {
  return ms_view_row(view, ms_view_line(view, row) + 1);
}

static MsRange *range_of_new_rows(MsTable *table, MsRow first, guint count) {
  MsRange *range = ms_range_new(table);
  for (MsRow row = first; first != MS_NO_ROW && row < first + count; row++)
    g_array_append_val(range->rows, row);
  return range;
}

static void copy_cell(MsEdit *edit, MsColumn *column, MsRow from, MsRow to) {
  if (column)
    ms_edit_set(edit, column, to, ms_cell_text(column, from));
}

/* A filter flattens the tree, but keeps its order. */
static bool is_in_family_order(MsView *view) {
  return ms_view_wants_tree(view) && !ms_view_sort_field(view, NULL) && !ms_view_list(view).column;
}

MsRange *ms_edit_insert_lines(MsEdit *edit, MsView *view, bool below) {
  g_autoptr(MsRange) range = ms_range_new_selected(view);
  MsTable *table = range->table;
  guint count = range->rows->len;
  if (count == 0)
    return range_of_new_rows(table, ms_edit_append_lines(edit, view, 1), 1);
  bool in_tree = is_in_family_order(view);
  MsRow beside = ms_range_row(range, below ? count - 1 : 0);
  if (ms_view_list(view).column) {
    MsRow next = below ? row_below(view, beside) : beside;
    return range_of_new_rows(table, ms_edit_add_listed_rows(edit, ms_view_list(view), count, next),
                             count);
  }
  MsRow first = insert_beside(edit, table, beside, ms_row_position(table, beside) + below, count);
  MsRange *added = range_of_new_rows(table, first, count);
  for (guint i = 0; i < added->rows->len; i++) {
    copy_cell(edit, ms_table_role_column(table, MS_ROLE_OWNER), beside, first + i);
    if (in_tree)
      copy_cell(edit, ms_table_role_column(table, MS_ROLE_PARENT), beside, first + i);
  }
  if (added->rows->len > 0)
    ms_edit_weigh_new_slot(edit, table, first);
  return added;
}

static bool is_blank_row(const MsTable *table, MsRow row, bool but_for_owner) {
  for (guint c = 0; c < ms_table_n_columns(table); c++) {
    const MsColumn *column = ms_table_column(table, c);
    if (ms_cell_text(column, row) &&
        !(but_for_owner && ms_column_spec(column)->role == MS_ROLE_OWNER))
      return false;
  }
  return true;
}

void ms_edit_cut_selection(MsEdit *edit, MsView *view) {
  g_autoptr(MsRange) range = ms_range_new_selected(view);
  g_autoptr(GArray) emptied = g_array_new(FALSE, FALSE, sizeof(MsRow));
  bool whole_rows = ms_view_n_selected_fields(view) == ms_view_n_fields(view);
  bool under_owner = ms_view_owner(view) != MS_NO_ROW;
  if (whole_rows && ms_view_list(view).column) {
    ms_edit_unlist_rows(edit, ms_view_list(view), ms_range_rows(range), range->rows->len);
    return;
  }
  ms_edit_type_all(edit, range, NULL);
  for (guint i = 0; whole_rows && i < range->rows->len; i++)
    if (is_blank_row(range->table, ms_range_row(range, i), under_owner))
      g_array_append_vals(emptied, ms_range_rows(range) + i, 1);
  ms_edit_delete_rows(edit, range->table, (const MsRow *)emptied->data, emptied->len);
}

static guint position_after(const MsTable *table, const MsRow *rows, guint count) {
  guint last = 0;
  for (guint i = 0; i < count; i++)
    last = MAX(last, ms_row_position(table, rows[i]));
  return last + 1;
}

static MsRow copy_rows(MsEdit *edit, MsTable *table, const MsRow *rows, guint count) {
  MsRow first = ms_edit_insert_rows(edit, table, position_after(table, rows, count), count);
  for (guint c = 0; first != MS_NO_ROW && c < ms_table_n_stored_columns(table); c++)
    for (guint i = 0; i < count; i++)
      copy_cell(edit, ms_table_stored_column(table, c), rows[i], first + i);
  return first;
}

static void copy_owned_rows(MsEdit *edit, const MsRange *range, const char *const *names) {
  MsTable *table = ms_table_owned_table(range->table);
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(MsRow));
  g_autoptr(GPtrArray) owners = g_ptr_array_new();
  for (guint i = 0; table && i < range->rows->len; i++) {
    guint count = 0;
    const MsRow *owned = ms_table_owned_rows(table, ms_range_row(range, i), &count);
    g_array_append_vals(rows, owned, count);
    while (owners->len < rows->len)
      g_ptr_array_add(owners, (char *)names[i]);
  }
  if (rows->len == 0)
    return;
  MsRow first = copy_rows(edit, table, (const MsRow *)rows->data, rows->len);
  for (guint i = 0; i < rows->len; i++)
    ms_edit_set(edit, ms_table_role_column(table, MS_ROLE_OWNER), first + i, owners->pdata[i]);
}

MsRange *ms_edit_duplicate_rows(MsEdit *edit, const MsRange *range) {
  MsTable *table = range->table;
  guint count = range->rows->len;
  g_autoptr(GPtrArray) names = ms_table_dup_free_names(table, ms_range_rows(range), count);

  /* A copied child goes under the copy of its parent, where there is one. */
  g_autofree const char **name_of_copy = g_new0(const char *, ms_table_row_limit(table));
  g_autofree const char **parents = g_new0(const char *, count);
  for (guint i = 0; i < count; i++)
    name_of_copy[ms_range_row(range, i)] = names->pdata[i];
  for (guint i = 0; i < count; i++) {
    MsRow parent = ms_row_parent(table, ms_range_row(range, i));
    parents[i] = parent == MS_NO_ROW ? NULL : name_of_copy[parent];
  }

  ms_edit_set_place(edit, (MsPlace){table, NULL, ms_range_row(range, 0)});
  copy_owned_rows(edit, range, (const char *const *)names->pdata);
  MsRow first = copy_rows(edit, table, ms_range_rows(range), count);
  for (guint i = 0; i < count; i++) {
    if (names->pdata[i])
      ms_edit_set(edit, ms_table_role_column(table, MS_ROLE_NAME), first + i, names->pdata[i]);
    if (parents[i])
      ms_edit_set(edit, ms_table_role_column(table, MS_ROLE_PARENT), first + i, parents[i]);
  }
  return range_of_new_rows(table, first, count);
}

MsRange *ms_edit_duplicate_lines(MsEdit *edit, MsView *view) {
  g_autoptr(MsRange) range = ms_range_new_selected(view);
  MsPlace list = ms_view_list(view);
  MsRow next = row_below(view, ms_range_row(range, range->rows->len - 1));
  MsRange *copies = ms_edit_duplicate_rows(edit, range);
  if (list.column)
    ms_edit_list_rows(edit, list, ms_range_rows(copies), copies->rows->len, next);
  return copies;
}

MsRange *ms_edit_continue_rows(MsEdit *edit, const MsRange *range, guint count) {
  MsTable *table = range->table;
  guint n_seeds = range->rows->len;
  guint position = position_after(table, ms_range_rows(range), n_seeds);
  MsRow first = insert_beside(edit, table, ms_range_row(range, n_seeds - 1), position, count);
  g_autoptr(MsRange) whole = range_of_new_rows(table, first, count);
  g_array_prepend_vals(whole->rows, ms_range_rows(range), n_seeds);
  for (guint c = 0; c < ms_table_n_columns(table); c++)
    if (ms_column_n_filled(ms_table_column(table, c)) > 0)
      g_ptr_array_add(whole->columns, ms_table_column(table, c));
  ms_edit_fill_onward(edit, whole, n_seeds);
  return range_of_new_rows(table, first, count);
}

/* The nearest row above or below the selection that it can change places with. */
static MsRow find_neighbour(MsView *view, const MsRange *range, bool down) {
  const MsTable *table = range->table;
  MsRow parent = ms_row_parent(table, ms_range_row(range, 0));
  guint line = ms_view_line(view, ms_range_row(range, down ? range->rows->len - 1 : 0));
  while (down ? ++line < ms_view_n_lines(view) : line-- > 0) {
    MsRow row = ms_view_row(view, line);
    if (!is_in_family_order(view) || ms_row_parent(table, row) == parent)
      return row;
  }
  return MS_NO_ROW;
}

void ms_edit_shift_selected_rows(MsEdit *edit, MsView *view, bool down) {
  g_autoptr(MsRange) range = ms_range_new_selected(view);
  bool descending = false;
  if (ms_view_sort_field(view, &descending)) {
    ms_edit_refuse(edit, MS_ERROR_INVALID, _("Rows cannot be moved while the sheet is sorted"));
    return;
  }
  MsRow neighbour = range->rows->len > 0 ? find_neighbour(view, range, down) : MS_NO_ROW;
  if (neighbour == MS_NO_ROW)
    return;
  if (ms_view_list(view).column) {
    ms_edit_move_listed_rows(edit, ms_view_list(view), ms_range_rows(range), range->rows->len,
                             down ? row_below(view, neighbour) : neighbour);
    return;
  }
  g_autoptr(GArray) shared = ms_table_dup_shared_names(range->table);
  ms_edit_move_rows(edit, range->table, ms_range_rows(range), range->rows->len,
                    ms_row_position(range->table, neighbour) + down);
  ms_edit_check_name_owners(edit, range->table, shared);
}

void ms_edit_color_selection(MsEdit *edit, MsView *view, MsCellColor color) {
  g_autoptr(MsRange) range = ms_range_new_selected(view);
  guint n_columns = 0;
  for (guint f = 0; f < ms_view_n_fields(view); f++)
    n_columns += ms_view_field(view, f)->column != NULL;
  for (guint i = 0; i < range->rows->len; i++) {
    MsRow row = ms_range_row(range, i);
    guint n_selected = 0;
    for (guint c = 0; c < range->columns->len; c++)
      n_selected += ms_range_has(range, range->columns->pdata[c], row);
    if (n_selected == n_columns)
      ms_edit_color(edit, range->table, NULL, row, color);
    for (guint c = 0; n_selected < n_columns && c < range->columns->len; c++)
      if (ms_range_has(range, range->columns->pdata[c], row))
        ms_edit_color(edit, range->table, range->columns->pdata[c], row, color);
  }
}
