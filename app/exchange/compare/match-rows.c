/* Renaming a row rewrites the cells that name it, so a renamed family has no row left as it was.
 * Cells are therefore compared with each name standing for its pair of rows. While that pair is
 * unknown, all such names count as equal, so a renamed row is judged once every name is settled. */
#include "base/name.h"
#include "exchange/compare/buckets-private.h"
#include "exchange/compare/row-runs-private.h"

#include <string.h>

/* Each round settles more names, neighbours and ties, which the next one builds on. */
enum { ROUNDS = 4, ANY_NAME = 1 };

/* What is left of an old row. */
typedef enum {
  KEPT_ITS_KEY, /* or it is known for a fact */
  KEPT_CELLS,   /* all, and they are several */
  KEPT_LITTLE,  /* all, but there is at most one */
  KEPT_PART,    /* so it may as well be a new row that resembles a deleted one */
} Kept;

typedef struct Table Table;
struct Table {
  const MsRowMatch *match;
  MsAlignment *rows;
  bool is_named;
  bool has_renames;      /* some name may not mean the same row in both versions */
  const Table **targets; /* by column, the table whose rows it names; may be NULL */
  bool *refers;          /* by column: it holds one name */
  MsBuckets keys; /* of the rows' positions; the counts leave out what facts and names settle */
  Kept *kept;     /* by old position */
};

typedef struct {
  Table *tables, *end;
  bool names_are_settled;
  GArray *entries[MS_N_AGES]; /* of the runs in hand */
  MsPool *pool;               /* their cells */
} Matcher;

static const char *read_cell(const Table *table, MsAge age, guint column, MsRow row) {
  const MsRowReader *reader = table->match->readers[age];
  return reader->read(reader, column, row);
}

static guint n_rows(const Table *table, MsAge age) {
  return table->match->readers[age]->n_rows;
}

static MsRow row_at(const Table *table, MsAge age, guint position) {
  const MsRow *rows = table->match->readers[age]->rows;
  return rows && position != MS_UNPAIRED ? rows[position] : position;
}

static guint n_cells(const Table *table) {
  return table->match->columns->len - 1;
}

/* Whether it has no partner yet, and is not known to be gone. */
static bool is_open(const Table *table, MsAge age, MsRow row) {
  return ms_alignment_partner(table->rows, age, row) == MS_NO_ROW &&
         (age == MS_NEW || table->rows->doubtful[row]);
}

/* The new name of the row that `name` means, or NULL if that row has no partner. Either version may
 * use either name: in a spreadsheet, references do not follow a rename. */
static const char *follow(const Table *target, MsAge age, const char *name) {
  const MsBucket *named =
      target && target->has_renames ? g_hash_table_lookup(target->keys.by_key, name) : NULL;
  if (!named)
    return name;
  MsAge meant = named->first[age] == MS_UNPAIRED ? !age : age;
  MsRow partner =
      ms_alignment_partner(target->rows, meant, row_at(target, meant, named->first[meant]));
  if (partner == MS_NO_ROW)
    return NULL;
  return meant == MS_NEW ? name : read_cell(target, MS_NEW, 0, partner);
}

static guint hash_name(const Matcher *self, const char *name, const char *followed) {
  return followed || self->names_are_settled ? ms_name_hash(followed ? followed : name) : ANY_NAME;
}

/* What a formula has in quotes may be the name of any table's row. */
static guint hash_quoted(const Matcher *self, MsAge age, const char *text) {
  for (const Table *table = self->tables; table < self->end; table++) {
    const char *followed = follow(table, age, text);
    if (g_strcmp0(followed, text) != 0)
      return hash_name(self, text, followed);
  }
  return ms_name_hash(text);
}

static guint hash_cell(const Matcher *self, const Table *target, MsAge age, const char *text) {
  bool has_quotes = *text == '=' && strchr(text, '"');
  if (!has_quotes && !(target && strchr(text, ';')))
    return target ? hash_name(self, text, follow(target, age, text)) : g_str_hash(text);
  g_auto(GStrv) parts = g_strsplit(text, has_quotes ? "\"" : ";", -1);
  guint hash = 0;
  for (guint i = 0; parts[i]; i++)
    hash = hash * 31 + (!has_quotes ? hash_name(self, parts[i], follow(target, age, parts[i]))
                        : i % 2     ? hash_quoted(self, age, parts[i])
                                    : g_str_hash(parts[i]));
  return hash;
}

/* The number that ends a name, or else its last word. */
static const char *find_tail(const char *name) {
  const char *end = name + strlen(name), *tail = end;
  while (tail > name && g_ascii_isdigit(tail[-1]))
    tail--;
  if (tail == end)
    while (tail > name && !strchr(" _", tail[-1]))
      tail--;
  return tail;
}

/* An owner goes by its new name. */
static const char *key_of(const Table *table, MsAge age, MsRow row) {
  const char *text = read_cell(table, age, 0, row);
  const char *followed = text ? follow(table->targets[0], age, text) : "";
  return followed ? followed : text;
}

static void hash_entry(const Matcher *self, const Table *table, MsAge age, MsRunEntry *entry) {
  guint32 *cells = ms_pool_alloc(self->pool, n_cells(table) * sizeof(guint32));
  for (guint c = 0; c < n_cells(table); c++) {
    const char *text = read_cell(table, age, c + 1, entry->row);
    cells[c] = text ? hash_cell(self, table->targets[c + 1], age, text) * 2654435761U << 1 | 1 : 0;
    entry->hash = (entry->hash ^ entry->hash >> 15 ^ cells[c]) * 16777619U + 1;
  }
  entry->cells = cells;
  entry->tail = g_str_hash(find_tail(key_of(table, age, entry->row)));
}

static MsLikeness compare_rows(const Matcher *self, const Table *table, MsRow old, MsRow row) {
  MsRunEntry before = {old}, after = {row};
  hash_entry(self, table, MS_OLD, &before);
  hash_entry(self, table, MS_NEW, &after);
  return ms_compare_cells(before.cells, after.cells, n_cells(table));
}

/* Fails if either run is empty. */
static bool hash_runs(const Matcher *self, const Table *table) {
  if (self->entries[MS_OLD]->len == 0 || self->entries[MS_NEW]->len == 0)
    return false;
  for (MsAge age = 0; age < MS_N_AGES; age++)
    for (guint i = 0; i < self->entries[age]->len; i++)
      hash_entry(self, table, age, &g_array_index(self->entries[age], MsRunEntry, i));
  return true;
}

static MsRowRuns begin_runs(const Matcher *self, const Table *table, bool same_key) {
  ms_pool_reset(self->pool);
  return (MsRowRuns){
      table->rows,
      {g_array_set_size(self->entries[MS_OLD], 0), g_array_set_size(self->entries[MS_NEW], 0)},
      n_cells(table),
      table->refers + 1,
      same_key};
}

/* Whether the other version has rows of that key to pair up with. */
static bool is_shared(const MsBucket *key) {
  return key->count[MS_OLD] > 0 && key->count[MS_NEW] > 0;
}

/* Pairs the open rows that have `key` or, given NULL, the strays that are left. A row stays with an
 * owner that has rows in both versions. */
static bool pair_rows(const Matcher *self, const Table *table, const MsBucket *key, MsPass pass) {
  MsRowRuns runs = begin_runs(self, table, key != NULL);
  for (MsAge age = 0; age < MS_N_AGES; age++) {
    MsRow after = MS_NO_ROW;
    for (guint i = key ? key->first[age] : 0; i < n_rows(table, age);
         i = key ? table->keys.next[age][i] : i + 1) {
      MsRow row = row_at(table, age, i), partner = ms_alignment_partner(table->rows, age, row);
      if (partner != MS_NO_ROW)
        after = age == MS_OLD ? row : partner;
      if (!is_open(table, age, row) ||
          (!key && !table->is_named &&
           is_shared(g_hash_table_lookup(table->keys.by_key, key_of(table, age, row)))))
        continue;
      g_array_append_vals(runs.entries[age], &(MsRunEntry){row, after}, 1);
      if (!key && age == MS_OLD)
        table->kept[i] = KEPT_PART;
    }
  }
  return hash_runs(self, table) && ms_runs_pair(&runs, pass);
}

/* Gathers the rows by their keys, and pairs those that a name settles. */
static void read_keys(Table *table) {
  table->keys =
      ms_buckets_new(ms_name_hash, ms_name_equal, n_rows(table, MS_OLD), n_rows(table, MS_NEW));
  for (MsAge age = 0; age < MS_N_AGES; age++) {
    for (guint i = n_rows(table, age); i-- > 0;) {
      MsRow row = row_at(table, age, i);
      MsBucket *key = ms_buckets_prepend(&table->keys, key_of(table, age, row), age, i);
      key->count[age] -= !is_open(table, age, row);
    }
  }
  for (MsBucket *key = table->keys.all; table->is_named && key < table->keys.end; key++) {
    MsRow old = row_at(table, MS_OLD, key->first[MS_OLD]);
    MsRow row = row_at(table, MS_NEW, key->first[MS_NEW]);
    if (key->count[MS_OLD] == 1 && key->count[MS_NEW] == 1 && is_open(table, MS_OLD, old) &&
        is_open(table, MS_NEW, row) && *key_of(table, MS_OLD, old)) {
      ms_alignment_set(table->rows, old, row);
      key->count[MS_OLD] = key->count[MS_NEW] = 0;
    }
    table->has_renames |= old == MS_NO_ROW || row == MS_NO_ROW || table->rows->new_rows[old] != row;
  }
}

static bool pair_within_keys(const Matcher *self, const Table *table, MsPass pass) {
  bool found = false;
  for (const MsBucket *key = table->keys.all; key < table->keys.end; key++)
    found |= is_shared(key) && pair_rows(self, table, key, pass);
  return found;
}

static bool pair_strays(const Matcher *self, const Table *table, MsPass pass) {
  return (!table->is_named || (table->has_renames && !table->match->keeps_names)) &&
         pair_rows(self, table, NULL, pass);
}

/* The tables keep in step, since what one settles may tell apart the rows of another. */
static void run_passes(const Matcher *self, bool named,
                       bool (*pair)(const Matcher *, const Table *, MsPass)) {
  for (MsPass pass = 0; pass < MS_N_PASSES; pass++) {
    bool found = true;
    for (guint round = 0; found && round < ROUNDS; round++) {
      found = false;
      for (const Table *table = self->tables; table < self->end; table++)
        found |= table->is_named == named && pair(self, table, pass);
    }
  }
}

/* Notes what each row with a new key has kept. Two that share nothing after all are no pair. */
static void judge_strays(const Matcher *self, const Table *table) {
  for (guint i = 0; i < n_rows(table, MS_OLD); i++) {
    MsRow old = row_at(table, MS_OLD, i), row = table->rows->new_rows[old];
    if (table->kept[i] == KEPT_ITS_KEY || row == MS_NO_ROW)
      continue;
    ms_pool_reset(self->pool);
    MsLikeness likeness = compare_rows(self, table, old, row);
    if (likeness.equal == likeness.filled)
      table->kept[i] = likeness.equal > 1 ? KEPT_CELLS : KEPT_LITTLE;
    else if (likeness.equal == 0)
      ms_alignment_set(table->rows, MS_NO_ROW, row);
  }
}

/* Pairs the rows of the tables that have names, or of those that have none. */
static void pair_tables(Matcher *self, bool named) {
  for (Table *table = self->tables; table < self->end; table++)
    if (table->is_named == named)
      read_keys(table);
  run_passes(self, named, pair_within_keys);
  run_passes(self, named, pair_strays);
  self->names_are_settled = true;
  for (const Table *table = self->tables; table < self->end; table++)
    if (table->is_named == named)
      judge_strays(self, table);
}

/* The position of the first row of that name, or MS_UNPAIRED. */
static guint find_name(const Table *table, MsAge age, const char *name) {
  const MsBucket *named = name ? g_hash_table_lookup(table->keys.by_key, name) : NULL;
  return named ? named->first[age] : MS_UNPAIRED;
}

/* A row that was renamed and changed is no guess if a reference in a sure row has followed it. */
static void confirm_by_references(const Table *table, guint column) {
  const Table *target = table->targets[column];
  for (guint i = 0; i < n_rows(table, MS_OLD); i++) {
    MsRow old = row_at(table, MS_OLD, i), row = table->rows->new_rows[old];
    if (row == MS_NO_ROW || table->rows->doubtful[old] || table->kept[i] > KEPT_CELLS)
      continue;
    guint meant = find_name(target, MS_OLD, read_cell(table, MS_OLD, column, old));
    if (meant != MS_UNPAIRED && target->kept[meant] == KEPT_PART &&
        target->rows->new_rows[row_at(target, MS_OLD, meant)] ==
            row_at(target, MS_NEW,
                   find_name(target, MS_NEW, read_cell(table, MS_NEW, column, row))))
      target->kept[meant] = KEPT_LITTLE;
  }
}

static bool has_equal_texts(const Table *table, MsRow old, MsRow row) {
  for (guint c = 1; c <= n_cells(table); c++)
    if (g_strcmp0(read_cell(table, MS_OLD, c, old), read_cell(table, MS_NEW, c, row)) != 0)
      return false;
  return true;
}

/* A row that was renamed to make way for another reads as a changed row, beside an added row that
 * has all of its cells, or most of them where its namesake has not. It may be just that. */
static void find_rivals(const Matcher *self, const Table *table) {
  MsAlignment *rows = table->rows;
  MsRowRuns runs = begin_runs(self, table, false);
  GArray *changed = runs.entries[MS_OLD], *added = runs.entries[MS_NEW];
  for (guint i = 0; i < n_rows(table, MS_NEW); i++) {
    MsRow row = row_at(table, MS_NEW, i);
    if (is_open(table, MS_NEW, row) && *key_of(table, MS_NEW, row))
      g_array_append_vals(added, &(MsRunEntry){row}, 1);
  }
  for (guint i = 0; added->len > 0 && i < n_rows(table, MS_OLD); i++) {
    MsRow old = row_at(table, MS_OLD, i), row = rows->new_rows[old];
    if (row != MS_NO_ROW && *key_of(table, MS_NEW, row) && !has_equal_texts(table, old, row))
      g_array_append_vals(changed, &(MsRunEntry){old}, 1);
  }
  g_autofree MsBestFit *fits = hash_runs(self, table) ? ms_runs_dup_best_fits(&runs) : NULL;
  for (guint i = 0; fits && i < changed->len; i++) {
    if (fits[i].fit == 0)
      continue;
    MsRow old = g_array_index(changed, MsRunEntry, i).row;
    MsRow rival = g_array_index(added, MsRunEntry, fits[i].index).row;
    MsLikeness own = compare_rows(self, table, old, rows->new_rows[old]);
    MsLikeness other = compare_rows(self, table, old, rival);
    if (other.equal > 0 && own.equal < own.filled &&
        (other.equal == other.filled || own.equal * 2 <= own.filled)) {
      rows->rivals[old] = rival;
      rows->doubtful[old] = true;
    }
  }
}

static void mark_guesses(const Matcher *self) {
  for (const Table *table = self->tables; table < self->end; table++)
    for (guint c = 1; c <= n_cells(table); c++)
      if (table->refers[c] && table->targets[c] && table->targets[c]->has_renames)
        confirm_by_references(table, c);
  for (const Table *table = self->tables; table < self->end; table++) {
    for (guint i = 0; i < n_rows(table, MS_OLD); i++)
      table->rows->doubtful[row_at(table, MS_OLD, i)] |= table->kept[i] == KEPT_PART;
    if (table->is_named && table->match->finds_rivals)
      find_rivals(self, table);
  }
}

/* `tables` holds each Table by its MsTable. */
static void table_init(Table *table, const MsRowMatch *match, GHashTable *tables) {
  const GPtrArray *columns = match->columns;
  const MsTable *model = ms_column_table(columns->pdata[0]);
  *table = (Table){match,
                   match->rows,
                   ms_table_has_names(model),
                   .targets = g_new(const Table *, columns->len),
                   .refers = g_new(bool, columns->len),
                   .kept = g_new0(Kept, match->readers[MS_OLD]->n_rows)};
  for (guint c = 0; c < columns->len; c++) {
    table->targets[c] = g_hash_table_lookup(tables, ms_column_named_table(columns->pdata[c]));
    table->refers[c] = ms_column_spec(columns->pdata[c])->type == MS_TYPE_REF;
  }
  if (ms_table_has_one_row(model) && n_rows(table, MS_OLD) > 0 && n_rows(table, MS_NEW) > 0)
    ms_alignment_set(table->rows, row_at(table, MS_OLD, 0), row_at(table, MS_NEW, 0));
}

static void table_clear(Table *table) {
  ms_buckets_clear(&table->keys);
  g_free(table->targets);
  g_free(table->refers);
  g_free(table->kept);
}

void ms_match_rows(const MsRowMatch *matches, guint count) {
  if (count == 0)
    return;
  g_autofree Table *tables = g_new0(Table, count);
  g_autoptr(GHashTable) by_table = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < count; i++)
    g_hash_table_insert(by_table, ms_column_table(matches[i].columns->pdata[0]), &tables[i]);
  for (guint i = 0; i < count; i++)
    table_init(&tables[i], &matches[i], by_table);
  g_autoptr(GArray) olds = g_array_new(false, false, sizeof(MsRunEntry));
  g_autoptr(GArray) news = g_array_new(false, false, sizeof(MsRunEntry));
  g_autoptr(MsPool) pool = ms_pool_new();
  Matcher self = {tables, tables + count, .entries = {olds, news}, .pool = pool};
  pair_tables(&self, true);
  pair_tables(&self, false);
  mark_guesses(&self);
  for (guint i = 0; i < count; i++)
    table_clear(&tables[i]);
}

MsColumn *ms_table_key_column(const MsTable *table) {
  MsColumn *name = ms_table_role_column(table, MS_ROLE_NAME);
  MsColumn *owner = ms_table_role_column(table, MS_ROLE_OWNER);
  return name ? name : owner ? owner : ms_table_column(table, 0);
}
