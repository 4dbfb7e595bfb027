/* Which row of the project each line of a file has become. The project's list of former names gives
 * the facts, and the matcher pairs the rows that it does not settle. */
#include "base/name.h"
#include "exchange/import/earlier.h"
#include "model/former-names.h"
#include "model/rename.h"

/* The index of the first event since the export, or else since the sheet was imported. A list that
 * lacks the export's mark has been undone or merged since, and says nothing. */
static guint find_start(const MsEarlier *earlier, const MsSheetPlan *sheet, const GArray *events) {
  for (guint start = events->len; start > 0; start--) {
    const MsNameEvent *event = &g_array_index(events, MsNameEvent, start - 1);
    if (earlier->exported ? event->mark == earlier->names_mark
                          : event->kind == MS_FILE_IMPORTED &&
                                ms_name_equal(event->subject, ms_sheet_file(sheet)->name))
      return start;
  }
  return earlier->exported && earlier->names_mark != 0 ? events->len : 0;
}

/* Gives a table and its columns their present names. A name that is taken is refused, and its
 * table or column is then known by its content. */
static void follow_columns(MsTable *table, const GArray *events, guint start) {
  for (guint i = start; i < events->len; i++) {
    const MsNameEvent *event = &g_array_index(events, MsNameEvent, i);
    MsColumn *column = ms_table_find_column(table, event->from.name);
    if (!ms_name_equal(event->subject, ms_table_name(table)) ||
        !(event->kind == MS_TABLE_RENAMED || (event->kind == MS_COLUMN_RENAMED && column)))
      continue;
    MsEdit *edit = ms_edit_begin(ms_table_document(table), "");
    if (event->kind == MS_TABLE_RENAMED)
      ms_edit_rename_table(edit, table, event->to.name);
    else
      ms_edit_rename_column(edit, column, event->to.name);
    ms_edit_commit(edit, NULL);
  }
}

typedef struct {
  const MsTablePair *pair;
  GHashTable *by_name; /* each name to the file's rows that have it, in order; MS_NO_ROW stands for
                          a row of that name which is not the file's */
} Follower;

static GArray *rows_called(const Follower *self, const char *name) {
  GArray *rows = g_hash_table_lookup(self->by_name, name);
  if (!rows) {
    rows = g_array_new(false, false, sizeof(MsRow));
    g_hash_table_insert(self->by_name, (char *)name, rows);
  }
  return rows;
}

/* Returns the row that had the name. A deleted row stays listed under it, so that a row which takes
 * the name again, as after Cut and Paste, counts as the same one. */
static MsRow remove_name(const Follower *self, const MsNamesake *from, bool is_deleted) {
  GArray *rows = rows_called(self, from->name);
  if (rows->len != from->count || from->rank >= from->count)
    return MS_NO_ROW;
  MsRow old = g_array_index(rows, MsRow, from->rank);
  if (!is_deleted || rows->len > 1 || !*from->name)
    g_array_remove_index(rows, from->rank);
  if (old != MS_NO_ROW && is_deleted)
    ms_alignment_set(self->pair->rows, old, MS_NO_ROW);
  return old;
}

static void add_name(const Follower *self, const MsNamesake *to, MsRow old) {
  GArray *rows = rows_called(self, to->name);
  guint most = ms_table_n_rows(self->pair->old_table) + ms_table_n_rows(self->pair->new_table);
  if (to->rank >= to->count || to->count > most)
    return;
  if (rows->len + 1 == to->count) {
    g_array_insert_val(rows, to->rank, old);
  } else if (old != MS_NO_ROW) {
    if (rows->len != to->count)
      g_array_set_size(rows, 0);
    while (rows->len < to->count)
      g_array_append_vals(rows, &(MsRow){MS_NO_ROW}, 1);
    g_array_index(rows, MsRow, to->rank) = old;
  }
}

static void pair_by_last_name(gpointer name, gpointer called, gpointer follower) {
  const Follower *self = follower;
  const GArray *rows = called;
  MsRow old = rows->len == 1 ? g_array_index(rows, MsRow, 0) : MS_NO_ROW;
  MsRow row = old == MS_NO_ROW ? old : ms_table_find_row(self->pair->new_table, name);
  if (row != MS_NO_ROW)
    ms_alignment_set(self->pair->rows, old, row);
}

static Follower new_follower(const MsTablePair *pair) {
  return (Follower){pair, g_hash_table_new_full(ms_name_hash, ms_name_equal, NULL,
                                                (GDestroyNotify)g_array_unref)};
}

/* Ends the follower. `table` is the name that its table had at `start`. */
static void follow_rows(Follower *self, const char *table, const GArray *events, guint start) {
  for (guint i = start; i < events->len; i++) {
    const MsNameEvent *event = &g_array_index(events, MsNameEvent, i);
    if (!ms_name_equal(event->subject, table))
      continue;
    if (event->kind == MS_TABLE_RENAMED)
      table = event->to.name;
    else if (event->kind == MS_ROW_DELETED)
      remove_name(self, &event->from, true);
    else if (event->kind == MS_ROW_RENAMED)
      add_name(self, &event->to, remove_name(self, &event->from, false));
  }
  g_hash_table_foreach(self->by_name, pair_by_last_name, self);
  g_hash_table_unref(self->by_name);
}

static void follow_sheet(const MsSheetPlan *sheet, const MsTablePair *pair, const GArray *events,
                         guint start) {
  Follower self = new_follower(pair);
  for (guint i = 0; i < ms_sheet_n_rows(sheet); i++) {
    MsRow old = g_array_index(sheet->outcome.rows, MsRow, i);
    g_autofree char *number = ms_sheet_dup_row_id(sheet, i);
    const char *name =
        g_hash_table_lookup((sheet->host ? sheet->host : sheet)->options->row_names, number);
    if (old != MS_NO_ROW && name && !*name)
      ms_alignment_set(pair->rows, old, MS_NO_ROW);
    else if (old != MS_NO_ROW)
      g_array_append_val(rows_called(&self, name ? name : ms_sheet_key(sheet, i)), old);
  }
  follow_rows(&self, ms_table_name(sheet->table), events, start);
}

/* `exported` is the pair's old table as it was exported, whose rows it has under the same ids. */
static void follow_export(const MsTable *exported, const MsTablePair *pair, const GArray *events,
                          guint start) {
  if (start == events->len || !pair->rows || !ms_table_role_column(exported, MS_ROLE_NAME))
    return;
  Follower self = new_follower(pair);
  for (guint i = 0; i < ms_table_n_rows(pair->old_table); i++) {
    MsRow old = ms_table_row(pair->old_table, i);
    const MsTable *namer = old < ms_table_row_limit(exported) ? exported : pair->old_table;
    const char *name = ms_cell_text(ms_table_key_column(namer), old);
    g_array_append_val(rows_called(&self, name ? name : ""), old);
  }
  follow_rows(&self, ms_table_name(exported), events, start);
}

/* An exported file may name the rows of tables that it does not hold. Each that has been renamed
 * gets a row under its old name, so that it is followed too. */
static void add_renamed_rows(MsDocument *document, const GArray *events, guint start) {
  g_autoptr(MsDocument) before = ms_document_copy(document);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(ms_name_hash, ms_name_equal, g_free, NULL);
  MsEdit *edit = ms_edit_begin(document, "");
  for (guint i = start; i < events->len; i++) {
    const MsNameEvent *event = &g_array_index(events, MsNameEvent, i);
    if (event->kind != MS_ROW_RENAMED ||
        !g_hash_table_add(seen, g_strjoin(";", event->subject, event->from.name, NULL)))
      continue;
    const MsTable *held = ms_document_find_table(before, event->subject);
    if (held && (ms_table_n_stored_rows(held) > 0 || !ms_table_role_column(held, MS_ROLE_NAME)))
      continue;
    MsTable *table = ms_document_find_table(document, event->subject);
    if (!table && ms_document_check_table_name(document, event->subject, NULL))
      table = ms_edit_add_table(edit, event->subject);
    if (table)
      ms_edit_set(edit, ms_table_key_column(table), ms_edit_insert_rows(edit, table, 0, 1),
                  event->from.name);
  }
  ms_edit_commit(edit, NULL);
}

void ms_earlier_pair(MsEarlier *earlier, MsDocument *project) {
  g_autoptr(GArray) events = ms_document_dup_name_events(project);
  guint n_sheets = earlier->plan && !earlier->exported ? earlier->plan->sheets->len : 0;
  guint since_export = earlier->exported ? find_start(earlier, NULL, events) : 0;
  if (earlier->exported == earlier->document) {
    add_renamed_rows(earlier->document, events, since_export);
    g_object_unref(earlier->exported);
    earlier->exported = ms_document_copy(earlier->document);
  }
  for (guint i = 0; earlier->exported && i < ms_document_n_tables(earlier->exported); i++)
    follow_columns(ms_document_table(earlier->document, i), events, since_export);
  for (guint i = 0; i < n_sheets; i++) {
    const MsSheetPlan *sheet = earlier->plan->sheets->pdata[i];
    if (sheet->source && sheet->table)
      follow_columns(sheet->outcome.table, events, find_start(earlier, sheet, events));
  }
  earlier->pairs = ms_pair_tables(earlier->document, project);
  for (guint i = 0; i < n_sheets; i++) {
    const MsSheetPlan *sheet = earlier->plan->sheets->pdata[i];
    const MsTablePair *pair = ms_find_pair(earlier->pairs, sheet->outcome.table);
    if (ms_sheet_file(sheet) && sheet->key && pair && pair->rows)
      follow_sheet(sheet, pair, events, find_start(earlier, sheet, events));
  }
  for (guint i = 0; earlier->exported && i < ms_document_n_tables(earlier->exported); i++)
    follow_export(ms_document_table(earlier->exported, i),
                  ms_find_pair(earlier->pairs, ms_document_table(earlier->document, i)), events,
                  since_export);
  ms_pair_rows(earlier->pairs, earlier->exported != NULL);
}
