#include "base/name.h"
#include "exchange/import/update-private.h"
#include "model/new-builtins.h"

#include <glib/gi18n.h>

enum { LISTED_NAMES = 5 };

static void delete_rows(const MsUpdate *update, const GArray *rows) {
  update->sheet->outcome.n_deleted = rows->len;
  if (rows->len > 0)
    ms_edit_delete_rows(update->edit, update->table, (const MsRow *)rows->data, rows->len);
}

static GHashTable *dup_key_set(const MsSheetPlan *sheet) {
  GHashTable *keys = g_hash_table_new(ms_name_hash, ms_name_equal);
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++)
    g_hash_table_add(keys, (char *)ms_sheet_key(sheet, row));
  return keys;
}

static bool is_changed_in_file(const MsUpdate *update, guint row) {
  for (guint i = 0; i < update->sheet->columns->len; i++) {
    const MsImportColumn *column = update->sheet->columns->pdata[i];
    if (column->target && ms_update_cell_change(update, i, row) != MS_CELL_UNTOUCHED)
      return true;
  }
  return false;
}

static char *dup_line_label(const MsUpdate *update, guint row) {
  return g_strdup_printf(_("Line %u (%s)"), ms_sheet_raw_row(update->sheet, row)->line,
                         ms_sheet_key(update->sheet, row));
}

static void note_guess(const MsUpdate *update, guint row) {
  const MsSheetBase *base = update->base;
  guint base_row = base->rows->old_rows[row];
  if (!(base->rows->doubtful[base_row] ||
        base->pair->rows->doubtful[ms_base_old_row(base, base_row)]) ||
      base->pair->rows->rivals[ms_base_old_row(base, base_row)] != MS_NO_ROW ||
      !is_changed_in_file(update, row))
    return;
  g_autofree char *line = dup_line_label(update, row);
  g_autofree char *label = update->is_renamed[row]
                               ? g_strdup(ms_base_key(base, base_row))
                               : ms_row_dup_label(update->table, update->rows[row]);
  ms_notes_add(update->sheet->outcome.notes, MS_NOTE_WARNING,
               _("%s was taken to be “%s”, which fits it best but may be another row. Check the "
                 "result."),
               line, label);
}

/* What makes rows that the base lacks the same one: the name, or else all that they hold. With no
 * base at all, the owner is enough. Either `row` is MS_UNPAIRED or `ours` is MS_NO_ROW. */
static char *dup_identity(const MsUpdate *update, guint row, MsRow ours) {
  if (ms_table_has_one_row(update->table))
    return g_strdup("");
  if (update->sheet->key || !update->base) {
    const char *key = ours == MS_NO_ROW ? ms_sheet_key(update->sheet, row)
                                        : ms_cell_text(ms_table_key_column(update->table), ours);
    return g_strdup(key ? key : "");
  }
  GString *identity = g_string_new(NULL);
  for (guint i = 0; i < update->sheet->columns->len; i++) {
    const char *usual =
        update->targets[i] ? ms_column_spec(update->targets[i])->default_text : NULL;
    /* The sheet may hold a default's result, where the project is blank. */
    if (!update->targets[i] || (usual && *usual == '='))
      continue;
    const char *text =
        ours == MS_NO_ROW ? ms_update_cell(update, i, row) : ms_cell_text(update->targets[i], ours);
    g_string_append_printf(identity, "%s\x1f", text && g_strcmp0(text, usual) != 0 ? text : "");
  }
  return g_string_free(identity, false);
}

/* Pairs the sheet's new rows with those of the project that the base does not know. */
static void join_additions(MsUpdate *update, const MsSheetBase *base) {
  g_autoptr(GPtrArray) theirs = g_ptr_array_new_with_free_func(g_free);
  for (guint row = 0; row < ms_sheet_n_rows(update->sheet); row++)
    g_ptr_array_add(theirs, update->is_new[row] ? dup_identity(update, row, MS_NO_ROW) : NULL);
  g_autofree bool *is_known = g_new0(bool, ms_table_row_limit(update->table));
  for (guint base_row = 0; base && base_row < base->n_rows; base_row++)
    if (ms_update_our_row(update, base_row) != MS_NO_ROW)
      is_known[ms_update_our_row(update, base_row)] = true;
  g_autoptr(GPtrArray) ours = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < ms_table_n_rows(update->table); i++) {
    MsRow row = ms_table_row(update->table, i);
    g_ptr_array_add(ours, is_known[row] ? NULL : dup_identity(update, MS_UNPAIRED, row));
  }
  g_autoptr(MsAlignment) twins = ms_pair_by_key(ours, theirs);
  for (guint row = 0; row < theirs->len; row++) {
    update->is_new[row] &= twins->old_rows[row] == MS_UNPAIRED;
    if (twins->old_rows[row] != MS_UNPAIRED)
      update->rows[row] = ms_table_row(update->table, twins->old_rows[row]);
  }
  if (base || update->sheet->key)
    return;
  /* A sheet that has any of an owner's rows has them all. */
  g_autoptr(GHashTable) owners = dup_key_set(update->sheet);
  g_autoptr(GArray) surplus = g_array_new(false, false, sizeof(MsRow));
  for (guint i = 0; i < ours->len; i++)
    if (twins->new_rows[i] == MS_UNPAIRED && g_hash_table_contains(owners, ours->pdata[i]))
      g_array_append_val(surplus, ms_table_rows(update->table)[i]);
  delete_rows(update, surplus);
}

static void note_addition(const MsUpdate *update, guint row) {
  const MsSheetPlan *sheet = update->sheet;
  bool is_deleted_here = update->base->rows->old_rows[row] != MS_UNPAIRED;
  if (!is_deleted_here &&
      (!sheet->key || ms_table_find_row(update->table, ms_sheet_key(sheet, row)) == MS_NO_ROW))
    return;
  g_autofree char *line = dup_line_label(update, row);
  ms_notes_add(sheet->outcome.notes, MS_NOTE_WARNING,
               is_deleted_here
                   ? _("%s changes a row that the project no longer has, and was added.")
                   : _("%s is new, but another row has that name. Rename one of them."),
               line);
}

static void list_name(GString *names, guint index, const char *name) {
  if (index <= LISTED_NAMES)
    g_string_append_printf(names, "%s%s", index > 0 ? ", " : "", index < LISTED_NAMES ? name : "…");
}

/* A row that is gone from the file is deleted only if it has no name, and the file is a workbook
 * of ours or still has a row of its owner. Other files may hold only a part of their table. */
static void handle_removed_rows(const MsUpdate *update) {
  const MsSheetBase *base = update->base;
  GArray *notes = update->sheet->outcome.notes;
  g_autoptr(GHashTable) owners = update->sheet->key ? NULL : dup_key_set(update->sheet);
  g_autoptr(GArray) removed = g_array_new(false, false, sizeof(MsRow));
  g_autoptr(GString) names = g_string_new(NULL);
  /* A file cannot have removed a built-in row that is newer than the file. */
  g_autoptr(GArray) unused = ms_table_dup_unused_rows(update->table);
  g_autofree bool *is_unused = ms_rows_dup_mask(update->table, (MsRow *)unused->data, unused->len);
  guint n_kept = 0;
  for (guint base_row = 0; base_row < base->n_rows; base_row++) {
    MsRow row = ms_update_our_row(update, base_row);
    if (base->rows->new_rows[base_row] != MS_UNPAIRED || row == MS_NO_ROW || is_unused[row])
      continue;
    g_autofree char *label = ms_row_dup_label(update->table, row);
    if (!owners || !(update->sheet->raw->baseline ||
                     g_hash_table_contains(owners, ms_base_key(base, base_row))))
      list_name(names, n_kept++, label);
    else if (ms_pair_changes_row(base->pair, ms_base_old_row(base, base_row)))
      ms_notes_add(notes, MS_NOTE_WARNING,
                   _("“%s” is gone from the file, but the project has changed it, so it stays."),
                   label);
    else
      g_array_append_val(removed, row);
  }
  /* Its host says the same, or it only lists the items that drop. */
  const MsSheetPlan *host = update->sheet->host;
  if (n_kept > 0 && !(host && (host->table == update->sheet->table ||
                               ms_table_kind(update->table) == MS_TABLE_ITEMS)))
    ms_notes_add(notes, MS_NOTE_WARNING,
                 ngettext("%u row is gone from the file, and stays in the project: %s.",
                          "%u rows are gone from the file, and stay in the project: %s.", n_kept),
                 n_kept, names->str);
  delete_rows(update, removed);
}

static void match_through_base(MsUpdate *update) {
  guint n_rows = ms_sheet_n_rows(update->sheet), n_deleted = 0;
  g_autoptr(GString) deleted = g_string_new(NULL);
  for (guint row = 0; row < n_rows; row++) {
    guint base_row = update->base->rows->old_rows[row];
    update->rows[row] = ms_update_our_row(update, base_row);
    /* A row that the project deleted is added again if the file changed it. */
    if (update->rows[row] != MS_NO_ROW)
      note_guess(update, row);
    else if (base_row == MS_UNPAIRED || is_changed_in_file(update, row))
      update->is_new[row] = true;
    else
      list_name(deleted, n_deleted++, ms_sheet_key(update->sheet, row));
  }
  if (n_deleted > 0)
    ms_notes_add(update->sheet->outcome.notes, MS_NOTE_INFO,
                 ngettext("%u row that the project has deleted stays deleted: %s.",
                          "%u rows that the project has deleted stay deleted: %s.", n_deleted),
                 n_deleted, deleted->str);
  join_additions(update, update->base);
  for (guint row = 0; row < n_rows; row++)
    if (update->is_new[row])
      note_addition(update, row);
  handle_removed_rows(update);
}

/* Any of the lines that have a row's name may be the copy. That is harmless only if the first gets
 * the row, and changes nothing there. */
static void refuse_repeated_names(const MsUpdate *update) {
  const MsSheetPlan *sheet = update->sheet;
  g_autoptr(GHashTable) added = g_hash_table_new(ms_name_hash, ms_name_equal); /* each row plus 1 */
  for (guint row = ms_sheet_n_rows(sheet); row-- > 0;)
    if (update->is_new[row] && *ms_sheet_key(sheet, row))
      g_hash_table_insert(added, (char *)ms_sheet_key(sheet, row), GUINT_TO_POINTER(row + 1));
  for (guint row = 0; g_hash_table_size(added) > 0 && row < ms_sheet_n_rows(sheet); row++) {
    guint other = GPOINTER_TO_UINT(g_hash_table_lookup(added, ms_sheet_key(sheet, row))) - 1;
    if (other == MS_UNPAIRED || update->rows[row] == MS_NO_ROW ||
        (row < other && !is_changed_in_file(update, row)))
      continue;
    ms_edit_refuse(
        update->edit, MS_ERROR_INVALID,
        _("Lines %u and %u are both called “%s”, so it is not known which of them is that row. Rename or delete one."),
        ms_sheet_raw_row(sheet, MIN(row, other))->line,
        ms_sheet_raw_row(sheet, MAX(row, other))->line, ms_sheet_key(sheet, row));
    return;
  }
}

void ms_update_match_rows(MsUpdate *update) {
  bool had_rows = ms_table_n_rows(update->table) > 0;
  if (update->base && !ms_table_has_one_row(update->table)) {
    match_through_base(update);
  } else {
    for (guint row = 0; row < ms_sheet_n_rows(update->sheet); row++)
      update->is_new[row] = true;
    if (had_rows)
      join_additions(update, NULL);
  }
  if (had_rows && update->before && update->sheet->key && !update->sheet->options->replace)
    refuse_repeated_names(update);
}

/* The owners whose rows the sheet has in another order than the base. */
static GHashTable *dup_reordered_owners(const MsUpdate *update) {
  GHashTable *owners = g_hash_table_new(ms_name_hash, ms_name_equal);
  g_autoptr(GHashTable) lasts = g_hash_table_new(ms_name_hash, ms_name_equal);
  MsTableKind kind = ms_table_kind(update->table);
  for (guint row = 0; row < ms_sheet_n_rows(update->sheet); row++) {
    guint base_row = update->base->rows->old_rows[row];
    char *owner = (char *)ms_sheet_key(update->sheet, row);
    if (base_row == MS_UNPAIRED)
      continue;
    if (base_row < GPOINTER_TO_UINT(g_hash_table_lookup(lasts, owner)) &&
        g_hash_table_add(owners, owner) && update->sheet->raw->baseline &&
        (kind == MS_TABLE_STEPS || kind == MS_TABLE_TRANSITIONS))
      ms_notes_add(
          update->sheet->outcome.notes, MS_NOTE_WARNING,
          _("The workbook has the rows of “%s” in another order. The project keeps its own."),
          owner);
    g_hash_table_insert(lasts, owner, GUINT_TO_POINTER(base_row));
  }
  return owners;
}

/* Rows without names take the file's order, but not a workbook's, which people sort to read it.
 */
void ms_update_order_rows(const MsUpdate *update) {
  if (!update->base || update->sheet->key)
    return;
  g_autoptr(GHashTable) owners = dup_reordered_owners(update);
  if (update->sheet->raw->baseline || g_hash_table_size(owners) == 0)
    return;
  g_autoptr(GArray) moved = g_array_new(false, false, sizeof(MsRow));
  for (guint row = 0; row < ms_sheet_n_rows(update->sheet); row++)
    if (update->rows[row] != MS_NO_ROW &&
        g_hash_table_contains(owners, ms_sheet_key(update->sheet, row)))
      g_array_append_val(moved, update->rows[row]);
  guint n_rows = ms_table_n_rows(update->table);
  g_autofree bool *is_moved = ms_rows_dup_mask(update->table, (MsRow *)moved->data, moved->len);
  g_autofree MsRow *order = g_memdup2(ms_table_rows(update->table), n_rows * sizeof(MsRow));
  for (guint i = 0, next = 0; i < n_rows; i++)
    if (is_moved[order[i]])
      order[i] = g_array_index(moved, MsRow, next++);
  ms_edit_move_rows(update->edit, update->table, order, n_rows, n_rows);
  update->sheet->outcome.n_moved = moved->len;
}
