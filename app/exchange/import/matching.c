#include "exchange/import/key-pairs.h"
#include "exchange/import/update.h"
#include "formula/name.h"
#include "model/cell.h"
#include "model/rename.h"

#include <glib/gi18n.h>

const char *ms_update_base_cell(const MsUpdate *update, guint column, guint row) {
  if (!update->base_rows || update->base_rows[row] == MS_UNPAIRED ||
      update->base_columns[column] == MS_UNPAIRED)
    return NULL;
  return ms_raw_cell(update->sheet->raw->baseline, update->base_rows[row] + 1,
                     update->base_columns[column]);
}

bool ms_update_is_untouched(const MsUpdate *update, guint column, guint row) {
  const char *base = ms_update_base_cell(update, column, row);
  if (!base)
    return false;
  const MsImportColumn *source = update->sheet->columns->pdata[column];
  return g_str_equal(base, ms_sheet_raw_cell(update->sheet, source->index, row));
}

/* The column that tells rows apart: the name, or else the owner. */
static MsRole key_role(const MsUpdate *update) {
  return ms_table_role_column(update->table, MS_ROLE_NAME) ? MS_ROLE_NAME : MS_ROLE_OWNER;
}

static GPtrArray *dup_table_keys(const MsUpdate *update) {
  const MsColumn *column = ms_table_role_column(update->table, key_role(update));
  GPtrArray *keys = g_ptr_array_new();
  for (guint i = 0; i < ms_table_n_rows(update->table); i++) {
    const char *text = ms_cell_text(column, ms_table_row(update->table, i));
    g_ptr_array_add(keys, (gpointer)(text ? text : ""));
  }
  return keys;
}

static GPtrArray *dup_sheet_keys(const MsUpdate *update) {
  const MsImportColumn *column = ms_sheet_find_role(update->sheet, key_role(update));
  GPtrArray *keys = g_ptr_array_new();
  for (guint row = 0; row < ms_sheet_n_rows(update->sheet); row++)
    g_ptr_array_add(keys, (gpointer)(column ? ms_sheet_cell(update->sheet, column, row) : ""));
  return keys;
}

static void delete_rows(MsUpdate *update, const GArray *rows) {
  update->sheet->outcome.n_deleted = rows->len;
  if (rows->len > 0)
    ms_edit_delete_rows(update->edit, update->table, (const MsRow *)rows->data, rows->len);
}

/* A sheet that has any of an owner's rows has them all. */
static void delete_surplus(MsUpdate *update, const GPtrArray *present, const GPtrArray *incoming,
                           const guint *partners) {
  g_autoptr(GHashTable) owners = g_hash_table_new(ms_name_hash, ms_name_equal);
  for (guint i = 0; i < incoming->len; i++)
    g_hash_table_add(owners, incoming->pdata[i]);
  g_autofree guint *inverse = ms_pairs_invert(partners, incoming->len, present->len);
  g_autoptr(GArray) surplus = g_array_new(false, false, sizeof(MsRow));
  for (guint i = 0; i < present->len; i++)
    if (inverse[i] == MS_UNPAIRED && g_hash_table_contains(owners, present->pdata[i]))
      g_array_append_val(surplus, ms_table_rows(update->table)[i]);
  delete_rows(update, surplus);
}

static void match_by_key(MsUpdate *update) {
  g_autoptr(GPtrArray) present = dup_table_keys(update);
  g_autoptr(GPtrArray) incoming = dup_sheet_keys(update);
  g_autofree guint *partners = ms_pair_by_key(present, incoming);
  for (guint row = 0; row < incoming->len; row++) {
    update->is_new[row] = partners[row] == MS_UNPAIRED;
    if (!update->is_new[row])
      update->rows[row] = ms_table_row(update->table, partners[row]);
  }
  if (key_role(update) == MS_ROLE_OWNER)
    delete_surplus(update, present, incoming, partners);
}

static void find_base_columns(MsUpdate *update) {
  const MsRawSheet *baseline = update->sheet->raw->baseline;
  g_autoptr(GPtrArray) before = g_ptr_array_new();
  g_autoptr(GPtrArray) now = g_ptr_array_new();
  for (guint i = 0; i < baseline->width; i++)
    g_ptr_array_add(before, (gpointer)ms_raw_cell(baseline, 0, i));
  for (guint i = 0; i < update->sheet->columns->len; i++)
    g_ptr_array_add(now, ((MsImportColumn *)update->sheet->columns->pdata[i])->header);
  update->base_columns = ms_pair_by_key(before, now);
}

typedef enum { IN_SHEET, IN_BASELINE, IN_TABLE } Side;

/* Each row's name; or, in a table without names, all that it holds. */
static GPtrArray *dup_identities(const MsUpdate *update, Side side) {
  const MsSheetPlan *sheet = update->sheet;
  const guint counts[] = {ms_sheet_n_rows(sheet), ms_raw_n_rows(sheet->raw->baseline) - 1,
                          ms_table_n_rows(update->table)};
  GPtrArray *identities = g_ptr_array_new_with_free_func(g_free);
  for (guint row = 0; row < counts[side]; row++) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < sheet->columns->len; i++) {
      const MsImportColumn *column = sheet->columns->pdata[i];
      if (!update->targets[i] || update->base_columns[i] == MS_UNPAIRED ||
          (sheet->key && column != sheet->key))
        continue;
      if (side == IN_SHEET)
        g_string_append(text, ms_sheet_raw_cell(sheet, column->index, row));
      else if (side == IN_BASELINE)
        g_string_append(text, ms_raw_cell(sheet->raw->baseline, row + 1, update->base_columns[i]));
      else
        ms_value_append(ms_cell_value(update->targets[i], ms_table_row(update->table, row)), text);
      g_string_append_c(text, ';');
    }
    g_ptr_array_add(identities, g_string_free(text, false));
  }
  return identities;
}

static guint count_touched(const MsUpdate *update, guint row) {
  guint n_touched = 0;
  for (guint i = 0; i < update->sheet->columns->len; i++) {
    bool is_filled = *ms_sheet_cell(update->sheet, update->sheet->columns->pdata[i], row);
    bool is_known = update->base_columns[i] != MS_UNPAIRED;
    n_touched += is_known ? !ms_update_is_untouched(update, i, row) : is_filled;
  }
  return n_touched;
}

/* A row in another's place under a new name is that row, if little else changed. */
static void follow_rename(MsUpdate *update, guint row) {
  const char *name = ms_sheet_cell(update->sheet, update->sheet->key, row);
  if (count_touched(update, row) > 2 || update->rows[row] == MS_NO_ROW) {
    update->base_rows[row] = MS_UNPAIRED;
    update->rows[row] = MS_NO_ROW;
  } else if (*name && ms_table_find_row(update->table, name) == MS_NO_ROW) {
    ms_notes_add(update->sheet->outcome.notes, MS_NOTE_INFO, _("“%s” is now called “%s”."),
                 ms_row_name(update->table, update->rows[row]), name);
    ms_edit_rename_row(update->edit, update->table, update->rows[row], name);
  }
}

static void settle_unmatched(MsUpdate *update) {
  const MsSheetPlan *sheet = update->sheet;
  g_autoptr(GArray) lost = g_array_new(false, false, sizeof(guint));
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    if (update->base_rows[row] == MS_UNPAIRED) {
      if (sheet->key)
        update->rows[row] = ms_table_find_row(update->table, ms_sheet_cell(sheet, sheet->key, row));
      update->is_new[row] = update->rows[row] == MS_NO_ROW;
    } else if (update->rows[row] == MS_NO_ROW && count_touched(update, row) > 0) {
      /* Their change is kept, in a row of its own. */
      g_array_append_val(lost, ms_sheet_raw_row(sheet, row)->line);
      update->is_new[row] = true;
    }
  }
  g_autofree char *lines = ms_lines_dup_text(lost);
  if (lost->len > 0)
    ms_notes_add(sheet->outcome.notes, MS_NOTE_WARNING,
                 _("These lines changed rows that the project no longer has, and were added: %s."),
                 lines);
}

static void settle_removed(MsUpdate *update, const guint *positions, guint n_base) {
  g_autofree guint *kept =
      ms_pairs_invert(update->base_rows, ms_sheet_n_rows(update->sheet), n_base);
  g_autoptr(GArray) removed = g_array_new(false, false, sizeof(MsRow));
  for (guint i = 0; i < n_base; i++)
    if (kept[i] == MS_UNPAIRED && positions[i] != MS_UNPAIRED)
      g_array_append_val(removed, ms_table_rows(update->table)[positions[i]]);
  if (!update->sheet->key)
    delete_rows(update, removed);
  else if (removed->len > 0)
    ms_notes_add(update->sheet->outcome.notes, MS_NOTE_WARNING,
                 ngettext("%u row is gone from the workbook, and stays in the project.",
                          "%u rows are gone from the workbook, and stay in the project.",
                          removed->len),
                 removed->len);
}

static void match_through_baseline(MsUpdate *update) {
  find_base_columns(update);
  g_autoptr(GPtrArray) theirs = dup_identities(update, IN_SHEET);
  g_autoptr(GPtrArray) base = dup_identities(update, IN_BASELINE);
  g_autoptr(GPtrArray) ours = dup_identities(update, IN_TABLE);
  bool named = update->sheet->key;
  g_autofree guint *positions =
      named ? ms_pair_by_key(ours, base) : ms_pair_by_key_and_place(ours, base);
  update->base_rows = ms_pair_by_key_and_place(base, theirs);
  for (guint row = 0; row < theirs->len; row++) {
    guint partner = update->base_rows[row];
    if (partner == MS_UNPAIRED)
      continue;
    if (positions[partner] != MS_UNPAIRED)
      update->rows[row] = ms_table_row(update->table, positions[partner]);
    if (named && !ms_name_equal(base->pdata[partner], theirs->pdata[row]))
      follow_rename(update, row);
  }
  settle_unmatched(update);
  settle_removed(update, positions, base->len);
}

void ms_update_match_rows(MsUpdate *update) {
  if (update->sheet->raw->baseline && ms_table_n_stored_rows(update->table) > 0)
    match_through_baseline(update);
  else
    match_by_key(update);
}
