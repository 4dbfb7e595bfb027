#include "exchange/compare/pairing.h"

#include "base/name.h"
#include "model/new-builtins.h"

/* A renamed column is recognised by this many of its first rows. It has most of its old cells or,
 * in its old place, half of those that it types: an export fills in the inherited ones. */
enum { SAMPLED_ROWS = 1000 };

static bool holds_same_cells(const MsTablePair *pair, const MsColumn *old, const MsColumn *new) {
  guint filled = 0, typed = 0, equal = 0;
  for (guint i = 0; i < MIN(ms_table_n_rows(pair->new_table), SAMPLED_ROWS); i++) {
    MsRow row = ms_table_row(pair->new_table, i), old_row = pair->rows->old_rows[row];
    if (old_row == MS_NO_ROW)
      continue;
    const char *before = ms_cell_text(old, old_row), *after = ms_cell_text(new, row);
    filled += before || after;
    typed += after != NULL;
    equal += before && g_strcmp0(before, after) == 0;
  }
  bool has_its_place = ms_column_index(old) == ms_column_index(new);
  if (filled == 0)
    return has_its_place && ms_column_n_filled(old) == ms_column_n_filled(new);
  return equal * 2 > filled || (has_its_place && equal > 0 && equal * 2 >= typed);
}

static void join_columns(const MsTablePair *pair, MsColumn *old, MsColumn *new) {
  pair->old_columns[ms_column_index(new)] = old;
  pair->new_columns[ms_column_index(old)] = new;
}

/* A built-in column that nobody has typed in did not turn into the user's namesake, nor from it. */
static bool is_same_column(const MsColumn *old, const MsColumn *new) {
  return ms_column_is_users(old) == ms_column_is_users(new) ||
         !(ms_column_is_unused(old) || ms_column_is_unused(new));
}

static void pair_columns(MsTablePair *pair) {
  guint n_old = ms_table_n_columns(pair->old_table), n_new = ms_table_n_columns(pair->new_table);
  pair->old_columns = g_new0(MsColumn *, n_new);
  pair->new_columns = g_new0(MsColumn *, n_old);
  for (guint n = 0; n < n_new; n++) {
    MsColumn *new = ms_table_column(pair->new_table, n);
    MsColumn *old = ms_table_find_column(pair->old_table, ms_column_name(new));
    if (old && is_same_column(old, new))
      join_columns(pair, old, new);
  }
  for (guint n = 0; n < n_new; n++) {
    MsColumn *new = ms_table_column(pair->new_table, n);
    for (guint o = 0; o < n_old && !pair->old_columns[n]; o++) {
      MsColumn *old = ms_table_column(pair->old_table, o);
      if (!pair->new_columns[o] && ms_column_is_users(old) && ms_column_is_users(new) &&
          ms_column_spec(old)->type == ms_column_spec(new)->type &&
          holds_same_cells(pair, old, new))
        join_columns(pair, old, new);
    }
  }
}

static bool is_renamed_table(const MsTable *old, const MsTable *new) {
  guint rows = 0, columns = 0;
  for (guint i = 0; i < ms_table_n_columns(new); i++)
    columns += ms_table_find_column(old, ms_column_name(ms_table_column(new, i))) != NULL;
  if (ms_table_n_columns(old) != ms_table_n_columns(new) &&
      columns != MIN(ms_table_n_columns(old), ms_table_n_columns(new)))
    return false;
  for (guint i = 0; i < ms_table_n_rows(new); i++) {
    const char *name = ms_row_name(new, ms_table_row(new, i));
    rows += name && ms_table_find_row(old, name) != MS_NO_ROW;
  }
  return rows * 2 > MAX(ms_table_n_rows(old), ms_table_n_rows(new));
}

static MsTable *find_old_table(MsDocument *old_document, const MsTable *new,
                               const GPtrArray *pairs) {
  MsTable *named = ms_document_find_twin(old_document, new);
  for (guint i = MS_TABLE_USER; !named && i < ms_document_n_tables(old_document); i++) {
    MsTable *old = ms_document_table(old_document, i);
    if (!ms_document_find_twin(ms_table_document(new), old) && !ms_find_pair(pairs, old) &&
        is_renamed_table(old, new))
      return old;
  }
  return named;
}

static void pair_free(gpointer data) {
  MsTablePair *pair = data;
  g_clear_pointer(&pair->rows, ms_alignment_free);
  g_free(pair->old_columns);
  g_free(pair->new_columns);
  g_free(pair);
}

/* Reads a table's cells as typed, so that it need not be resolved. */
typedef struct {
  MsRowReader reader;
  GPtrArray *columns;
} TypedReader;

static const char *read_typed(const MsRowReader *reader, guint column, MsRow row) {
  const TypedReader *self = (const TypedReader *)reader;
  return ms_cell_text(self->columns->pdata[column], row);
}

/* Fills in a reader of each age, for the columns that both tables have and either uses. */
static MsRowMatch begin_match(const MsTablePair *pair, TypedReader *readers, bool finds_rivals) {
  const MsTable *const tables[] = {pair->old_table, pair->new_table};
  for (MsAge age = 0; age < MS_N_AGES; age++) {
    readers[age] = (TypedReader){
        {ms_table_n_rows(tables[age]), ms_table_rows(tables[age]), read_typed}, g_ptr_array_new()};
    g_ptr_array_add(readers[age].columns, ms_table_key_column(tables[age]));
  }
  for (guint i = 0; i < ms_table_n_columns(pair->new_table); i++) {
    MsColumn *column = ms_table_column(pair->new_table, i);
    MsColumn *old_column = ms_table_find_column(pair->old_table, ms_column_name(column));
    if (old_column && column != ms_table_key_column(pair->new_table) &&
        ms_column_n_filled(old_column) + ms_column_n_filled(column) > 0) {
      g_ptr_array_add(readers[MS_OLD].columns, old_column);
      g_ptr_array_add(readers[MS_NEW].columns, column);
    }
  }
  return (MsRowMatch){{&readers[MS_OLD].reader, &readers[MS_NEW].reader},
                      readers[MS_NEW].columns,
                      pair->rows,
                      .finds_rivals = finds_rivals};
}

MsRow *ms_row_map_new(const MsTable *table) {
  return ms_unpaired_new(table ? ms_table_row_limit(table) : 0);
}

void ms_pair_rows(const GPtrArray *pairs, bool finds_rivals) {
  g_autofree MsRowMatch *matches = g_new(MsRowMatch, pairs->len);
  g_autofree TypedReader *readers = g_new(TypedReader, (gsize)pairs->len * MS_N_AGES);
  TypedReader *end = readers;
  guint count = 0;
  for (guint i = 0; i < pairs->len; i++) {
    if (((const MsTablePair *)pairs->pdata[i])->rows) {
      matches[count++] = begin_match(pairs->pdata[i], end, finds_rivals);
      end += MS_N_AGES;
    }
  }
  ms_match_rows(matches, count);
  for (TypedReader *reader = readers; reader < end; reader++)
    g_ptr_array_unref(reader->columns);
  for (guint i = 0; i < pairs->len; i++)
    if (((const MsTablePair *)pairs->pdata[i])->rows)
      pair_columns(pairs->pdata[i]);
}

static void add_pair(GPtrArray *pairs, MsTable *old, MsTable *new) {
  MsTablePair pair = {old, new, pairs};
  if (old && new)
    pair.rows = ms_alignment_new(ms_table_row_limit(old), ms_table_row_limit(new));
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

static bool is_renamed_in(const MsTablePair *pair, const char *before, const char *after) {
  MsRow old = pair && pair->rows ? ms_table_find_row(pair->old_table, before) : MS_NO_ROW;
  MsRow row = old == MS_NO_ROW || pair->rows->doubtful[old] ? MS_NO_ROW : pair->rows->new_rows[old];
  return row != MS_NO_ROW && row == ms_table_find_row(pair->new_table, after);
}

bool ms_pair_follows_renames(const MsTablePair *pair, const MsColumn *column, const char *before,
                             const char *after) {
  if (!before || !after)
    return false;
  const MsTablePair *target = ms_find_pair(pair->all, ms_column_named_table(column));
  /* What a formula has in quotes may be the name of any table's row. */
  bool is_formula = ms_type_is_formula(ms_column_spec(column)->type, after);
  if (!target && !is_formula)
    return false;
  g_auto(GStrv) olds = g_strsplit(before, is_formula ? "\"" : ";", -1);
  g_auto(GStrv) news = g_strsplit(after, is_formula ? "\"" : ";", -1);
  bool follows = g_strv_length(olds) == g_strv_length(news);
  for (guint i = 0; follows && olds[i]; i++) {
    follows = g_str_equal(olds[i], news[i]) || is_renamed_in(target, olds[i], news[i]);
    for (guint t = 0; !follows && is_formula && i % 2 == 1 && t < pair->all->len; t++)
      follows = is_renamed_in(pair->all->pdata[t], olds[i], news[i]);
  }
  return follows;
}

bool ms_pair_changes_row(const MsTablePair *pair, MsRow old_row) {
  MsRow row = pair->rows->new_rows[old_row];
  for (guint c = 0; c < ms_table_n_columns(pair->new_table); c++) {
    const MsColumn *column = ms_table_column(pair->new_table, c), *base = pair->old_columns[c];
    const char *before = base ? ms_cell_text(base, old_row) : NULL;
    const char *after = ms_cell_text(column, row);
    if (g_strcmp0(before, after) != 0 && !ms_pair_follows_renames(pair, column, before, after))
      return true;
  }
  return false;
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
