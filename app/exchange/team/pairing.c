#include "exchange/team/pairing.h"

#include "formula/name.h"

/* A renamed column is recognised by this many of its first rows. */
enum { SAMPLED_ROWS = 1000 };

static bool holds_same_cells(const MsTablePair *pair, const MsColumn *old, const MsColumn *new) {
  guint filled = 0, equal = 0;
  for (guint i = 0; i < MIN(ms_table_n_rows(pair->new_table), SAMPLED_ROWS); i++) {
    MsRow row = ms_table_row(pair->new_table, i), old_row = pair->rows->old_rows[row];
    if (old_row == MS_NO_ROW)
      continue;
    const char *before = ms_cell_text(old, old_row), *after = ms_cell_text(new, row);
    filled += before || after;
    equal += before && g_strcmp0(before, after) == 0;
  }
  if (filled == 0)
    return ms_column_index(old) == ms_column_index(new) &&
           ms_column_n_filled(old) == ms_column_n_filled(new);
  return equal * 2 > filled;
}

static void join_columns(const MsTablePair *pair, MsColumn *old, MsColumn *new) {
  pair->old_columns[ms_column_index(new)] = old;
  pair->new_columns[ms_column_index(old)] = new;
}

static void pair_columns(MsTablePair *pair) {
  guint n_old = ms_table_n_columns(pair->old_table), n_new = ms_table_n_columns(pair->new_table);
  pair->old_columns = g_new0(MsColumn *, n_new);
  pair->new_columns = g_new0(MsColumn *, n_old);
  for (guint n = 0; n < n_new; n++) {
    MsColumn *new = ms_table_column(pair->new_table, n);
    MsColumn *old = ms_table_find_column(pair->old_table, ms_column_name(new));
    if (old)
      join_columns(pair, old, new);
  }
  for (guint n = 0; n < n_new; n++) {
    MsColumn *new = ms_table_column(pair->new_table, n);
    for (guint o = 0; o < n_old && !pair->old_columns[n]; o++) {
      MsColumn *old = ms_table_column(pair->old_table, o);
      if (!pair->new_columns[o] && ms_column_spec(old)->type == ms_column_spec(new)->type &&
          holds_same_cells(pair, old, new))
        join_columns(pair, old, new);
    }
  }
}

static bool is_renamed_table(const MsTable *old, const MsTable *new) {
  guint rows = 0, columns = 0;
  for (guint i = 0; i < ms_table_n_columns(new); i++)
    columns += ms_table_find_column(old, ms_column_name(ms_table_column(new, i))) != NULL;
  if (columns != MIN(ms_table_n_columns(old), ms_table_n_columns(new)))
    return false;
  for (guint i = 0; i < ms_table_n_rows(new); i++) {
    const char *name = ms_row_name(new, ms_table_row(new, i));
    rows += name && ms_table_find_row(old, name) != MS_NO_ROW;
  }
  return rows * 2 > MAX(ms_table_n_rows(old), ms_table_n_rows(new));
}

static MsTable *find_old_table(MsDocument *old_document, const MsTable *new,
                               const GPtrArray *pairs) {
  MsTable *named = ms_document_find_table(old_document, ms_table_name(new));
  for (guint i = MS_TABLE_USER; !named && i < ms_document_n_tables(old_document); i++) {
    MsTable *old = ms_document_table(old_document, i);
    if (!ms_document_find_table(ms_table_document(new), ms_table_name(old)) &&
        !ms_find_pair(pairs, old) && is_renamed_table(old, new))
      return old;
  }
  return named;
}

static void pair_free(gpointer data) {
  MsTablePair *pair = data;
  ms_alignment_free(pair->rows);
  g_free(pair->old_columns);
  g_free(pair->new_columns);
  g_free(pair);
}

/* Owners come before what they own, so theirs is among the pairs already. */
static GHashTable *find_renamed_owners(const GPtrArray *pairs, const MsTable *table) {
  const MsColumn *owner = ms_table_role_column(table, MS_ROLE_OWNER);
  if (!owner)
    return NULL;
  const MsTablePair *owners = ms_find_pair(
      pairs, ms_document_find_table(ms_table_document(table), ms_column_spec(owner)->of));
  const MsColumn *old_names = ms_table_role_column(owners->old_table, MS_ROLE_NAME);
  const MsColumn *new_names = ms_table_role_column(owners->new_table, MS_ROLE_NAME);
  GHashTable *renamed = g_hash_table_new(ms_name_hash, ms_name_equal);
  for (guint i = 0; i < ms_table_n_rows(owners->old_table); i++) {
    MsRow old = ms_table_row(owners->old_table, i), new = owners->rows->new_rows[old];
    const char *before = ms_cell_text(old_names, old);
    const char *after = new == MS_NO_ROW ? NULL : ms_cell_text(new_names, new);
    if (before && after && !ms_name_equal(before, after) &&
        ms_table_find_row(owners->new_table, before) == MS_NO_ROW)
      g_hash_table_insert(renamed, (char *)before, (char *)after);
  }
  return renamed;
}

static void add_pair(GPtrArray *pairs, MsTable *old, MsTable *new) {
  MsTablePair pair = {old, new};
  if (old && new) {
    g_autoptr(GHashTable) renamed_owners = find_renamed_owners(pairs, new);
    pair.rows = ms_align_rows(old, new, renamed_owners);
    pair_columns(&pair);
  }
  g_ptr_array_add(pairs, g_memdup2(&pair, sizeof pair));
}

GPtrArray *ms_pair_tables(MsDocument *old_document, MsDocument *new_document) {
  GPtrArray *pairs = g_ptr_array_new_with_free_func(pair_free);
  for (guint i = 0; i < ms_document_n_tables(new_document); i++) {
    MsTable *new = ms_document_table(new_document, i);
    add_pair(pairs, find_old_table(old_document, new, pairs), new);
  }
  for (guint i = MS_TABLE_USER; i < ms_document_n_tables(old_document); i++)
    if (!ms_find_pair(pairs, ms_document_table(old_document, i)))
      add_pair(pairs, ms_document_table(old_document, i), NULL);
  return pairs;
}

const MsTablePair *ms_find_pair(const GPtrArray *pairs, const MsTable *table) {
  for (guint i = 0; table && i < pairs->len; i++) {
    const MsTablePair *pair = pairs->pdata[i];
    if (pair->old_table == table || pair->new_table == table)
      return pair;
  }
  return NULL;
}

bool ms_specs_agree(const MsColumnSpec *a, const MsColumnSpec *b) {
  return a->type == b->type && g_strcmp0(a->default_text, b->default_text) == 0 &&
         g_strcmp0(a->min, b->min) == 0 && g_strcmp0(a->max, b->max) == 0 &&
         g_strcmp0(a->of, b->of) == 0;
}

char *ms_spec_dup_summary(const MsColumnSpec *spec) {
  /* Spelt as the headers of columns.csv. */
  const char *const parts[][2] = {
      {"of", spec->of}, {"default", spec->default_text}, {"min", spec->min}, {"max", spec->max}};
  GString *summary = g_string_new(ms_type_name(spec->type));
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    if (parts[i][1])
      g_string_append_printf(summary, ", %s %s", parts[i][0], parts[i][1]);
  return g_string_free(summary, FALSE);
}
