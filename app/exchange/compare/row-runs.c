#include "exchange/compare/buckets-private.h"
#include "exchange/compare/row-runs-private.h"

enum {
  WHOLE = 1000,    /* the share of two rows whose cells are all equal */
  SAME_PLACE = 20, /* added for two rows that lie below the same neighbour */
  BANDS = 4,       /* rows that differ in fewer cells than this agree in a whole band of columns */
  /* So many rows are compared each with each: at a time, of those that share a band, and at most.
   */
  WINDOW = 256,
  MAX_SHARING = 16,
  MAX_SEARCHED = 2048,
};

MsLikeness ms_compare_cells(const guint32 *old, const guint32 *new, guint n_cells) {
  MsLikeness likeness = {0};
  for (guint c = 0; c < n_cells; c++) {
    likeness.filled += (old[c] | new[c]) != 0;
    likeness.equal += (old[c] == new[c]) & (old[c] != 0);
  }
  return likeness;
}

static const MsRunEntry *entry_at(const MsRowRuns *self, MsAge age, guint index) {
  return &g_array_index(self->entries[age], MsRunEntry, index);
}

/* Their share of equal cells, plus 1; or 0 if they may not pair up. Rows of one owner, and rows
 * without cells, need only a hint. Others need most of their cells. */
static guint rate(const MsRowRuns *self, const MsRunEntry *old, const MsRunEntry *new,
                  bool has_hint) {
  MsLikeness likeness = ms_compare_cells(old->cells, new->cells, self->n_cells);
  if (likeness.equal * 2 <= likeness.filled &&
      !(has_hint && (self->same_key || likeness.filled == 0)))
    return 0;
  return 1 + (likeness.filled ? WHOLE * likeness.equal / likeness.filled : WHOLE);
}

/* Rows that share under a third of their cells are a guess in any case. */
static void pair(const MsRowRuns *self, const MsRunEntry *old, const MsRunEntry *new,
                 bool is_guess) {
  MsLikeness likeness = ms_compare_cells(old->cells, new->cells, self->n_cells);
  ms_alignment_set(self->rows, old->row, new->row);
  self->rows->doubtful[old->row] = is_guess || likeness.equal * 3 < likeness.filled;
}

/* A common reference, or among renamed rows a common end of their names. */
static bool have_hint(const MsRowRuns *self, const MsRunEntry *old, const MsRunEntry *new) {
  for (guint c = 0; self->same_key && c < self->n_cells; c++)
    if (self->refers[c] && old->cells[c] != 0 && old->cells[c] == new->cells[c])
      return true;
  return !self->same_key && old->tail == new->tail;
}

static void offer(MsBestFit *best, guint fit, guint index) {
  if (fit > best->fit)
    *best = (MsBestFit){fit, index};
  else if (fit > 0 && fit == best->fit && index != best->index)
    best->is_tied = true;
}

static void offer_pair(const MsRowRuns *self, MsPass pass, MsBestFit *fits, guint i, guint j) {
  const MsRunEntry *old = entry_at(self, MS_OLD, i), *new = entry_at(self, MS_NEW, j);
  if (pass == MS_PASS_EQUAL && old->hash != new->hash)
    return;
  bool has_hint = have_hint(self, old, new);
  guint share = rate(self, old, new, has_hint || pass == MS_PASS_EQUAL);
  guint fit = pass == MS_PASS_EQUAL ? share > WHOLE : 2 * share + (share > 0 && has_hint);
  offer(&fits[i], fit, j);
  offer(&fits[self->entries[MS_OLD]->len + j], fit, i);
}

/* The band after the last is the whole row. Twins are told apart there by their names. */
static guint hash_band(const MsRowRuns *self, MsPass pass, const MsRunEntry *entry, guint band) {
  guint hash = band < BANDS ? 0 : entry->hash ^ (pass == MS_PASS_EQUAL ? 0 : entry->tail);
  for (guint c = band; band < BANDS && c < self->n_cells; c += BANDS)
    hash = hash * 16777619U + entry->cells[c];
  return hash;
}

/* A band that many rows share says nothing. */
static void offer_by_band(const MsRowRuns *self, MsPass pass, MsBestFit *fits, guint band) {
  g_auto(MsBuckets) bands =
      ms_buckets_new(NULL, NULL, self->entries[MS_OLD]->len, self->entries[MS_NEW]->len);
  for (MsAge age = 0; age < MS_N_AGES; age++)
    for (guint i = 0; i < self->entries[age]->len; i++)
      ms_buckets_prepend(
          &bands, GUINT_TO_POINTER(hash_band(self, pass, entry_at(self, age, i), band)), age, i);
  for (const MsBucket *same = bands.all; same < bands.end; same++)
    for (guint i = same->first[MS_OLD]; i != MS_UNPAIRED && same->count[MS_OLD] <= MAX_SHARING;
         i = bands.next[MS_OLD][i])
      for (guint j = same->first[MS_NEW]; j != MS_UNPAIRED; j = bands.next[MS_NEW][j])
        offer_pair(self, pass, fits, i, j);
}

/* The old entries' fits, and then the new ones'. Of runs that are longer than `most`, only rows
 * that share a band are compared. */
static MsBestFit *dup_best_fits(const MsRowRuns *self, MsPass pass, guint64 most) {
  guint n_old = self->entries[MS_OLD]->len, n_new = self->entries[MS_NEW]->len;
  MsBestFit *fits = g_new0(MsBestFit, (gsize)n_old + n_new);
  if ((guint64)n_old * n_new <= most * most) {
    for (guint i = 0; i < n_old; i++)
      for (guint j = 0; j < n_new; j++)
        offer_pair(self, pass, fits, i, j);
  } else {
    for (guint band = pass == MS_PASS_EQUAL ? BANDS : 0; band <= BANDS; band++)
      offer_by_band(self, pass, fits, band);
  }
  return fits;
}

MsBestFit *ms_runs_dup_best_fits(const MsRowRuns *self) {
  return dup_best_fits(self, MS_PASS_BEST_FIT, MAX_SEARCHED);
}

static bool pair_best_fits(const MsRowRuns *self, MsPass pass) {
  g_autofree MsBestFit *fits =
      dup_best_fits(self, pass, pass == MS_PASS_EQUAL ? MAX_SHARING : WINDOW);
  bool found = false;
  for (guint i = 0; i < self->entries[MS_OLD]->len; i++) {
    const MsBestFit *back = &fits[self->entries[MS_OLD]->len + fits[i].index];
    if (fits[i].fit > 0 && !fits[i].is_tied && !back->is_tied && back->index == i) {
      pair(self, entry_at(self, MS_OLD, i), entry_at(self, MS_NEW, fits[i].index), false);
      found = true;
    }
  }
  return found;
}

static guint rate_in_order(const MsRowRuns *self, const MsRunEntry *old, const MsRunEntry *new) {
  guint share = rate(self, old, new, old->after == new->after);
  return share + (share > 0 && old->after == new->after ? SAME_PLACE : 0);
}

/* The leading entries of two runs, and the best total of old[i..] against new[j..] for every i and
 * j. */
typedef struct {
  const MsRunEntry *old, *new;
  guint n_old, n_new;
  guint *best;
} Grid;

static guint *best_from(const Grid *grid, guint i, guint j) {
  return &grid->best[i * (grid->n_new + 1) + j];
}

static void fill_grid(const MsRowRuns *self, const Grid *grid) {
  for (guint i = grid->n_old; i-- > 0;) {
    for (guint j = grid->n_new; j-- > 0;) {
      guint paired =
          rate_in_order(self, &grid->old[i], &grid->new[j]) + *best_from(grid, i + 1, j + 1);
      guint skipped = MAX(*best_from(grid, i + 1, j), *best_from(grid, i, j + 1));
      *best_from(grid, i, j) = MAX(paired, skipped);
    }
  }
}

/* Pairs the entries from `at` on, for the best total, and moves `at` past those that it decides. */
static void pair_window(const MsRowRuns *self, guint *at) {
  guint n_old = self->entries[MS_OLD]->len - at[MS_OLD];
  guint n_new = self->entries[MS_NEW]->len - at[MS_NEW];
  g_autofree guint *best =
      g_new0(guint, (gsize)(MIN(n_old, WINDOW) + 1) * (MIN(n_new, WINDOW) + 1));
  Grid grid = {entry_at(self, MS_OLD, at[MS_OLD]), entry_at(self, MS_NEW, at[MS_NEW]),
               MIN(n_old, WINDOW), MIN(n_new, WINDOW), best};
  fill_grid(self, &grid);

  /* The far half of a window is decided again, with what lies beyond it in view. */
  guint end = n_old > WINDOW || n_new > WINDOW ? WINDOW / 2 : WINDOW;
  guint i = 0, j = 0;
  while (i < MIN(n_old, end) && j < MIN(n_new, end)) {
    const MsRunEntry *left = &grid.old[i], *right = &grid.new[j];
    guint here = *best_from(&grid, i, j), fit = rate_in_order(self, left, right);
    bool may_skip_old = here == *best_from(&grid, i + 1, j);
    bool may_skip_new = here == *best_from(&grid, i, j + 1);
    if (fit > 0 && here == fit + *best_from(&grid, i + 1, j + 1)) {
      /* A renamed row that is left had rivals, so only its place can speak for it. */
      bool has_moved = !self->same_key && left->after != right->after;
      pair(self, left, right, may_skip_old || may_skip_new || has_moved);
      i++;
      j++;
    } else if (may_skip_old && (!may_skip_new || n_old - i >= n_new - j)) {
      i++;
    } else {
      j++;
    }
  }
  at[MS_OLD] += i;
  at[MS_NEW] += j;
}

/* Such runs need no search, however long they are. */
static bool are_identical(const MsRowRuns *self) {
  bool same = self->entries[MS_OLD]->len == self->entries[MS_NEW]->len;
  for (guint i = 0; same && i < self->entries[MS_OLD]->len; i++)
    same = rate_in_order(self, entry_at(self, MS_OLD, i), entry_at(self, MS_NEW, i)) >
           WHOLE + SAME_PLACE;
  return same;
}

static void pair_in_order(const MsRowRuns *self) {
  guint n_old = self->entries[MS_OLD]->len, n_new = self->entries[MS_NEW]->len;
  if (are_identical(self)) {
    for (guint i = 0; i < n_old; i++)
      pair(self, entry_at(self, MS_OLD, i), entry_at(self, MS_NEW, i), false);
  } else {
    for (guint at[] = {0, 0}; at[MS_OLD] < n_old && at[MS_NEW] < n_new;)
      pair_window(self, at);
  }
}

bool ms_runs_pair(const MsRowRuns *self, MsPass pass) {
  if (pass != MS_PASS_IN_ORDER)
    return pair_best_fits(self, pass);
  pair_in_order(self);
  return false;
}
