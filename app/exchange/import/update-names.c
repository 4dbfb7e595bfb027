#include "base/name.h"
#include "exchange/import/update-private.h"
#include "model/rename.h"

#include <glib/gi18n.h>
#include <string.h>

static MsRow if_present(const MsTable *table, MsRow row) {
  return row < ms_table_row_limit(table) && ms_row_exists(table, row) ? row : MS_NO_ROW;
}

MsRow ms_update_our_row(const MsUpdate *update, guint base_row) {
  return if_present(update->table, ms_base_our_row(update->base, base_row));
}

/* Says what becomes of their new name for a row, and returns whether the row takes it. */
static bool accept_name(const MsUpdate *update, MsRow ours, const char *was, const char *name,
                        GHashTable *taken) {
  GArray *notes = update->sheet->outcome.notes;
  MsRow holder = ms_table_find_row(update->table, name);
  g_autofree char *label = ms_row_dup_label(update->table, ours);
  if (g_str_equal(label, name))
    return false;
  if (!*name || strchr(name, ';') || ms_text_is_none(name) ||
      (holder != MS_NO_ROW && holder != ours) || !g_hash_table_add(taken, (char *)name)) {
    ms_notes_add(notes, MS_NOTE_WARNING,
                 _("“%s” keeps its name, since the file’s “%s” is taken or is no name."), label,
                 name);
    return false;
  }
  if (g_str_equal(label, was))
    ms_notes_add(notes, MS_NOTE_INFO, _("“%s” is now called “%s”."), label, name);
  else
    ms_notes_add(notes, MS_NOTE_WARNING,
                 _("The project renamed “%s” to “%s” too. The file’s “%s” replaces it."), was,
                 label, name);
  return true;
}

void ms_update_rename_rows(const MsUpdate *update) {
  const MsSheetBase *base = update->base;
  if (!base || !update->sheet->key)
    return;
  g_autoptr(GArray) rows = g_array_new(false, false, sizeof(MsRow));
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  g_autoptr(GHashTable) taken = g_hash_table_new(ms_name_hash, ms_name_equal);
  for (guint row = 0; row < ms_sheet_n_rows(update->sheet); row++) {
    MsRow ours = ms_update_our_row(update, base->rows->old_rows[row]);
    const char *name = ms_sheet_key(update->sheet, row);
    const char *was = ours == MS_NO_ROW ? name : ms_base_key(base, base->rows->old_rows[row]);
    if (!g_str_equal(name, was) && accept_name(update, ours, was, name, taken)) {
      update->is_renamed[row] = true;
      g_array_append_val(rows, ours);
      g_ptr_array_add(names, (char *)name);
    }
  }
  if (rows->len > 0)
    ms_edit_type_names_alone(update->edit, update->table, (const MsRow *)rows->data,
                             (const char *const *)names->pdata, rows->len);
}

/* Our row that a name of the sheet or of the base means, or MS_NO_ROW. */
static MsRow find_meant_row(const MsUpdate *update, const MsTablePair *pair, const char *name,
                            bool is_theirs) {
  for (guint i = 0; is_theirs && i < update->plan->bases->len; i++) {
    const MsSheetBase *named = update->plan->bases->pdata[i];
    guint row = named == named->sheet->base && named->pair->new_table == pair->new_table
                    ? GPOINTER_TO_UINT(g_hash_table_lookup(named->own_names, name))
                    : 0;
    if (row > 0)
      return ms_base_our_row(named, named->rows->old_rows[row - 1]);
  }
  MsRow old = ms_table_find_row(pair->old_table, name);
  return old == MS_NO_ROW ? MS_NO_ROW : pair->rows->new_rows[old];
}

/* One name or a list of them. */
static const char *translate(const MsUpdate *update, const MsColumn *column, const char *text,
                             bool is_theirs) {
  const MsTable *named = update->base && column ? ms_column_named_table(column) : NULL;
  if (!named || !*text || *text == '=')
    return text;
  const MsTablePair *pair = ms_find_pair(
      update->base->pair->all, ms_document_find_table(update->plan->project, ms_table_name(named)));
  g_auto(GStrv) items = g_strsplit(text, ";", -1);
  bool has_changed = false;
  for (char **item = items; pair && pair->rows && *item; item++) {
    MsRow row = if_present(named, find_meant_row(update, pair, g_strstrip(*item), is_theirs));
    const char *now = row == MS_NO_ROW ? NULL : ms_cell_text(ms_table_key_column(named), row);
    if (now && !ms_name_equal(now, *item)) {
      g_free(*item);
      *item = g_strdup(now);
      has_changed = true;
    }
  }
  g_autofree char *list = has_changed ? g_strjoinv("; ", items) : NULL;
  return list ? g_string_chunk_insert_const(update->texts, list) : text;
}

const char *ms_update_cell(const MsUpdate *update, guint column, guint row) {
  const char *text = ms_sheet_cell(update->sheet, update->sheet->columns->pdata[column], row);
  return update->base ? translate(update, update->targets[column], text, true) : text;
}

const char *ms_update_base_text(const MsUpdate *update, const MsColumn *column, const char *text) {
  return translate(update, column, text, false);
}

MsCellChange ms_update_cell_change(const MsUpdate *update, guint column, guint row) {
  const MsSheetBase *base = update->base;
  if (!ms_sheet_gives(update->sheet, update->sheet->columns->pdata[column], row) ||
      (base && ms_base_says_the_same(base, column, row)))
    return MS_CELL_UNTOUCHED;
  const char *before = base ? ms_base_cell(base, column, base->rows->old_rows[row]) : NULL;
  for (const MsSheetBase *other = base ? base->other : NULL; other && !before; other = other->other)
    if (ms_base_says_the_same(other, column, row))
      return MS_CELL_UNTOUCHED;
  if (!before)
    return base && !*ms_update_cell(update, column, row) ? MS_CELL_UNTOUCHED : MS_CELL_UNKNOWN;
  const MsColumn *target = update->targets[column];
  return target && ms_column_named_table(target) &&
                 ms_texts_agree(target, ms_update_base_text(update, target, before),
                                ms_update_cell(update, column, row))
             ? MS_CELL_UNTOUCHED
             : MS_CELL_CHANGED;
}
