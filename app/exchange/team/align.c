#include "exchange/team/align.h"

#include "formula/name.h"

#include <string.h>

enum {
  WINDOW = 256,    /* changed rows are compared each with each, this many at a time */
  ALIKE = 1000,    /* the score of two rows whose cells are all equal */
  SAME_PLACE = 20, /* added for two rows that lie between the same neighbours */
};

/* A row that is still to be paired. */
typedef struct {
  MsRow row;
  MsRow after;          /* the nearest paired row above it, as a row of the old table */
  guint hash;           /* of all its cells */
  const guint32 *cells; /* the hash of each; 0 when blank */
} Entry;

typedef struct {
  Entry *entries;
  guint length;
} Run;

typedef struct {
  const MsTable *table;
  const MsColumn *key; /* the name, or the owner */
  GPtrArray *columns;  /* the others that both sides have */
  MsRow *partners;
  GHashTable *new_keys; /* what each renamed owner is called on the new side; may be NULL */
} Side;

typedef struct {
  Side old, new;
  bool *doubtful;
  bool place_suffices; /* whether rows in the same place pair up however little they share */
  MsPool *pool;
} Aligner;

static void pair(const Aligner *aligner, MsRow old_row, MsRow new_row) {
  aligner->old.partners[old_row] = new_row;
  aligner->new.partners[new_row] = old_row;
}

/* The rows that have no partner yet, with their cells hashed. */
static Run read_run(const Aligner *aligner, const Side *side, const GArray *rows) {
  Run run = {ms_pool_alloc(aligner->pool, rows->len * sizeof(Entry))};
  for (guint i = 0; i < rows->len; i++) {
    Entry entry = {g_array_index(rows, MsRow, i)};
    if (side->partners[entry.row] != MS_NO_ROW)
      continue;
    guint32 *cells = ms_pool_alloc(aligner->pool, side->columns->len * sizeof(guint32));
    for (guint c = 0; c < side->columns->len; c++) {
      const char *text = ms_cell_text(side->columns->pdata[c], entry.row);
      cells[c] = text ? g_str_hash(text) * 2654435761U << 1 | 1 : 0;
      entry.hash = (entry.hash ^ entry.hash >> 15 ^ cells[c]) * 16777619U + 1;
    }
    entry.cells = cells;
    run.entries[run.length++] = entry;
  }
  return run;
}

/* Drops the entries that have found a partner, and notes the place of each that is left. */
static void keep_unpaired(const Aligner *aligner, const Side *side, const GArray *rows, Run *run) {
  MsRow after = MS_NO_ROW;
  guint kept = 0;
  for (guint i = 0, next = 0; next < run->length; i++) {
    MsRow row = g_array_index(rows, MsRow, i), partner = side->partners[row];
    if (partner != MS_NO_ROW)
      after = side == &aligner->old ? row : partner;
    if (run->entries[next].row != row)
      continue;
    run->entries[next].after = after;
    if (partner == MS_NO_ROW)
      run->entries[kept++] = run->entries[next];
    next++;
  }
  run->length = kept;
}

typedef struct {
  guint counts[2];
  const Entry *last[2];
} Tally;

static bool same_cells(const Aligner *aligner, const Entry *a, const Entry *b) {
  return memcmp(a->cells, b->cells, aligner->old.columns->len * sizeof(guint32)) == 0;
}

/* Pairs the rows whose content occurs once on each side, wherever they have moved. */
static void pair_unique(const Aligner *aligner, Run old, Run new) {
  g_autoptr(GHashTable) tallies = g_hash_table_new(NULL, NULL);
  for (guint side = 0; side < 2; side++) {
    Run run = side ? new : old;
    for (const Entry *entry = run.entries; entry < run.entries + run.length; entry++) {
      Tally *tally = g_hash_table_lookup(tallies, GUINT_TO_POINTER(entry->hash));
      if (!tally) {
        tally = memset(ms_pool_alloc(aligner->pool, sizeof(Tally)), 0, sizeof(Tally));
        g_hash_table_insert(tallies, GUINT_TO_POINTER(entry->hash), tally);
      }
      tally->counts[side]++;
      tally->last[side] = entry;
    }
  }
  for (const Entry *entry = old.entries; entry < old.entries + old.length; entry++) {
    const Tally *tally = g_hash_table_lookup(tallies, GUINT_TO_POINTER(entry->hash));
    if (tally->counts[0] == 1 && tally->counts[1] == 1 &&
        same_cells(aligner, entry, tally->last[1]))
      pair(aligner, entry->row, tally->last[1]->row);
  }
}

/* How well two rows fit; 0 when they may not be paired. */
static guint score(const Aligner *aligner, const Entry *old, const Entry *new) {
  guint filled = 0, equal = 0;
  for (guint c = 0; c < aligner->old.columns->len; c++) {
    filled += (old->cells[c] | new->cells[c]) != 0;
    equal += old->cells[c] == new->cells[c] && old->cells[c] != 0;
  }
  bool same_place = old->after == new->after;
  if (equal * 2 <= filled && !(same_place && (aligner->place_suffices || filled == 0)))
    return 0;
  return (filled ? ALIKE * equal / filled : ALIKE) + (same_place ? SAME_PLACE : 0);
}

/* The best total score of old[i..] against new[j..], for every i and j. */
typedef struct {
  Run old, new;
  guint *best;
} Grid;

static guint *best_from(const Grid *grid, guint i, guint j) {
  return &grid->best[i * (grid->new.length + 1) + j];
}

static void fill_grid(const Aligner *aligner, const Grid *grid) {
  for (guint i = grid->old.length; i-- > 0;) {
    for (guint j = grid->new.length; j-- > 0;) {
      guint paired = score(aligner, &grid->old.entries[i], &grid->new.entries[j]) +
                     *best_from(grid, i + 1, j + 1);
      guint skipped = MAX(*best_from(grid, i + 1, j), *best_from(grid, i, j + 1));
      *best_from(grid, i, j) = MAX(paired, skipped);
    }
  }
}

/* Pairs the leading rows of both runs in order, for the best total score, and drops them. */
static void pair_window(const Aligner *aligner, Run *old, Run *new) {
  Grid grid = {{old->entries, MIN(old->length, WINDOW)}, {new->entries, MIN(new->length, WINDOW)}};
  g_autofree guint *best = g_new0(guint, (gsize)(grid.old.length + 1) * (grid.new.length + 1));
  grid.best = best;
  fill_grid(aligner, &grid);

  /* The far half of a window is decided again, with what lies beyond it in view. */
  guint end = old->length > WINDOW || new->length > WINDOW ? WINDOW / 2 : WINDOW;
  guint i = 0, j = 0;
  while (i < MIN(grid.old.length, end) && j < MIN(grid.new.length, end)) {
    guint here = *best_from(&grid, i, j), fit = score(aligner, &old->entries[i], &new->entries[j]);
    bool may_skip_old = here == *best_from(&grid, i + 1, j);
    bool may_skip_new = here == *best_from(&grid, i, j + 1);
    if (fit > 0 && here == fit + *best_from(&grid, i + 1, j + 1)) {
      /* Renamed and changed at once, it may as well be a new row that resembles a deleted one. */
      bool fit_is_partial = !same_cells(aligner, &old->entries[i], &new->entries[j]);
      aligner->doubtful[old->entries[i].row] =
          may_skip_old || may_skip_new || (!aligner->place_suffices && fit_is_partial);
      pair(aligner, old->entries[i++].row, new->entries[j++].row);
    } else if (may_skip_old && (!may_skip_new || old->length - i >= new->length - j)) {
      i++;
    } else {
      j++;
    }
  }
  *old = (Run){old->entries + i, old->length - i};
  *new = (Run){new->entries + j, new->length - j};
}

static bool pair_if_identical(const Aligner *aligner, Run old, Run new) {
  if (old.length != new.length)
    return false;
  for (guint i = 0; i < old.length; i++)
    if (!same_cells(aligner, &old.entries[i], &new.entries[i]))
      return false;
  for (guint i = 0; i < old.length; i++)
    pair(aligner, old.entries[i].row, new.entries[i].row);
  return true;
}

static void align_sequences(const Aligner *aligner, const GArray *old_rows,
                            const GArray *new_rows) {
  ms_pool_reset(aligner->pool);
  Run old = read_run(aligner, &aligner->old, old_rows);
  Run new = read_run(aligner, &aligner->new, new_rows);
  if (old.length == 0 || new.length == 0 || pair_if_identical(aligner, old, new))
    return;
  pair_unique(aligner, old, new);
  keep_unpaired(aligner, &aligner->old, old_rows, &old);
  keep_unpaired(aligner, &aligner->new, new_rows, &new);
  while (old.length > 0 && new.length > 0)
    pair_window(aligner, &old, &new);
}

static const char *key_of(const Side *side, MsRow row) {
  const char *text = ms_cell_text(side->key, row);
  const char *renamed = text && side->new_keys ? g_hash_table_lookup(side->new_keys, text) : NULL;
  if (renamed)
    return renamed;
  return text ? text : "";
}

/* Each key, with the rows that have it and no partner. */
static GHashTable *group_rows(const Side *side) {
  GHashTable *groups =
      g_hash_table_new_full(ms_name_hash, ms_name_equal, NULL, (GDestroyNotify)g_array_unref);
  for (guint i = 0; i < ms_table_n_rows(side->table); i++) {
    MsRow row = ms_table_row(side->table, i);
    if (side->partners[row] != MS_NO_ROW)
      continue;
    GArray *rows = g_hash_table_lookup(groups, key_of(side, row));
    if (!rows) {
      rows = g_array_new(FALSE, FALSE, sizeof(MsRow));
      g_hash_table_insert(groups, (char *)key_of(side, row), rows);
    }
    g_array_append_val(rows, row);
  }
  return groups;
}

/* In table order, the rows that have a partner or whose key is none of `other_groups`. */
static GArray *list_strays(const Side *side, GHashTable *other_groups) {
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(MsRow));
  for (guint i = 0; i < ms_table_n_rows(side->table); i++) {
    MsRow row = ms_table_row(side->table, i);
    if (side->partners[row] != MS_NO_ROW || !g_hash_table_contains(other_groups, key_of(side, row)))
      g_array_append_val(rows, row);
  }
  return rows;
}

/* Goes by the names as typed, so that neither table need be resolved. */
static void pair_by_name(const Aligner *aligner) {
  const Side *old = &aligner->old, *new = &aligner->new;
  g_autoptr(GHashTable) positions = g_hash_table_new(ms_name_hash, ms_name_equal); /* from 1 */
  for (guint i = ms_table_n_rows(old->table); i > 0; i--)
    g_hash_table_insert(positions, (char *)key_of(old, ms_table_row(old->table, i - 1)),
                        GUINT_TO_POINTER(i));
  g_hash_table_remove(positions, "");
  for (guint i = 0; i < ms_table_n_rows(new->table); i++) {
    MsRow row = ms_table_row(new->table, i);
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(positions, key_of(new, row)));
    if (position > 0 && old->partners[ms_table_row(old->table, position - 1)] == MS_NO_ROW)
      pair(aligner, ms_table_row(old->table, position - 1), row);
  }
}

MsColumn *ms_table_key_column(const MsTable *table) {
  MsColumn *name = ms_table_role_column(table, MS_ROLE_NAME);
  return name ? name : ms_table_role_column(table, MS_ROLE_OWNER);
}

MsRow *ms_row_map_new(const MsTable *table) {
  guint limit = table ? ms_table_row_limit(table) : 0;
  MsRow *map = g_new(MsRow, limit);
  for (guint row = 0; row < limit; row++)
    map[row] = MS_NO_ROW;
  return map;
}

static Side make_side(const MsTable *table) {
  return (Side){table, ms_table_key_column(table), g_ptr_array_new(), ms_row_map_new(table)};
}

MsAlignment *ms_align_rows(const MsTable *old_table, const MsTable *new_table,
                           GHashTable *renamed_owners) {
  g_autoptr(MsPool) pool = ms_pool_new();
  Aligner aligner = {make_side(old_table), make_side(new_table),
                     g_new0(bool, ms_table_row_limit(old_table)), true, pool};
  aligner.old.new_keys = renamed_owners;
  for (guint i = 0; i < ms_table_n_columns(new_table); i++) {
    MsColumn *column = ms_table_column(new_table, i);
    MsColumn *old_column = ms_table_find_column(old_table, ms_column_name(column));
    if (old_column && column != aligner.new.key) {
      g_ptr_array_add(aligner.old.columns, old_column);
      g_ptr_array_add(aligner.new.columns, column);
    }
  }
  if (ms_table_role_column(old_table, MS_ROLE_NAME) &&
      ms_table_role_column(new_table, MS_ROLE_NAME))
    pair_by_name(&aligner);

  /* Then the rows of each owner, and those whose names are blank or repeated. */
  g_autoptr(GHashTable) old_groups = group_rows(&aligner.old);
  g_autoptr(GHashTable) new_groups = group_rows(&aligner.new);
  GHashTableIter iter;
  gpointer key, rows;
  for (g_hash_table_iter_init(&iter, old_groups); g_hash_table_iter_next(&iter, &key, &rows);)
    if (g_hash_table_contains(new_groups, key))
      align_sequences(&aligner, rows, g_hash_table_lookup(new_groups, key));

  /* What is left has been renamed, or its owner has, or it has no partner. */
  g_autoptr(GArray) old_strays = list_strays(&aligner.old, new_groups);
  g_autoptr(GArray) new_strays = list_strays(&aligner.new, old_groups);
  aligner.place_suffices = false;
  align_sequences(&aligner, old_strays, new_strays);

  g_ptr_array_unref(aligner.old.columns);
  g_ptr_array_unref(aligner.new.columns);
  MsAlignment alignment = {aligner.new.partners, aligner.old.partners, aligner.doubtful};
  return g_memdup2(&alignment, sizeof alignment);
}

void ms_alignment_free(MsAlignment *alignment) {
  if (!alignment)
    return;
  g_free(alignment->old_rows);
  g_free(alignment->new_rows);
  g_free(alignment->doubtful);
  g_free(alignment);
}
