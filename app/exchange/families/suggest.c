/* Rows that share a word of their name, or the value of one column, are a candidate family. The
 * best candidate is taken, its rows leave the others, and so on. A candidate is rated by the cells
 * that it saves beyond what one parent over all its siblings would, or that one parent would always
 * win. */
#include "base/name.h"
#include "exchange/families/factor.h"
#include "model/cell.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

enum { MAX_IDEAS = 40, MAX_SEED_COLUMNS = 16, MIN_ROWS = 3, LONGEST_LABEL = 40 };

typedef struct {
  const MsColumn *column;
  guint32 *ids; /* by sibling: equal texts have equal ids, and a blank has 0 */
  guint32 n_ids;
  guint32 common; /* what nearly all of them hold, or 0 */
} Values;

typedef struct {
  char *label;     /* may be NULL */
  GArray *members; /* guint: indexes of siblings */
  gint gain;
  guint rated_at; /* the number of families taken by then */
} Candidate;

typedef struct {
  const MsTable *table;
  const GArray *siblings; /* MsRow */
  GArray *columns;        /* Values */
  guint *counts;          /* by id; all zero between uses */
  bool *taken;            /* by sibling */
  GPtrArray *candidates;
} Search;

static MsRow sibling(const Search *self, guint index) {
  return g_array_index(self->siblings, MsRow, index);
}

static void number_values(Search *self, const MsColumn *column) {
  g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
  Values values = {column, g_new0(guint32, self->siblings->len), 1};
  for (guint i = 0; i < self->siblings->len; i++) {
    const char *text = ms_cell_text(column, sibling(self, i));
    guint32 id = text ? GPOINTER_TO_UINT(g_hash_table_lookup(ids, text)) : 0;
    if (text && !id)
      g_hash_table_insert(ids, (gpointer)text, GUINT_TO_POINTER(id = values.n_ids++));
    values.ids[i] = id;
    if (++self->counts[id] > self->counts[values.common])
      values.common = id;
  }
  if (self->counts[values.common] * 3 < self->siblings->len * 2)
    values.common = 0;
  memset(self->counts, 0, values.n_ids * sizeof(guint));
  g_array_append_val(self->columns, values);
}

static gint rate_column(const Search *self, const Values *values, const GArray *members) {
  const guint *member = (const guint *)members->data;
  guint most = 0;
  for (guint i = 0; i < members->len; i++) {
    guint32 id = values->ids[member[i]];
    guint count = ++self->counts[id];
    most = id && count > most ? count : most;
  }
  gint n_blank = (gint)self->counts[0];
  gint saved = MAX(0, (gint)most - 1 - n_blank);
  gint saved_anyway = values->common ? (gint)self->counts[values->common] - n_blank : 0;
  for (guint i = 0; i < members->len; i++)
    self->counts[values->ids[member[i]]] = 0;
  /* The family may sit under that one parent too, so it never does worse. */
  return MAX(0, saved - MAX(0, saved_anyway));
}

static void rate(const Search *self, Candidate *candidate) {
  GArray *members = candidate->members;
  guint kept = 0;
  for (guint i = 0; i < members->len; i++)
    if (!self->taken[g_array_index(members, guint, i)])
      g_array_index(members, guint, kept++) = g_array_index(members, guint, i);
  g_array_set_size(members, kept);
  /* The one value that made the candidate proves nothing. */
  candidate->gain = -(gint)kept;
  for (guint i = 0; kept >= MIN_ROWS && i < self->columns->len; i++)
    candidate->gain += rate_column(self, &g_array_index(self->columns, Values, i), members);
}

static void free_candidate(gpointer data) {
  Candidate *candidate = data;
  g_free(candidate->label);
  g_array_unref(candidate->members);
  g_free(candidate);
}

static Candidate *add_candidate(Search *self, char *label) {
  Candidate *candidate = g_new0(Candidate, 1);
  candidate->label = label;
  candidate->members = g_array_new(false, false, sizeof(guint));
  g_ptr_array_add(self->candidates, candidate);
  return candidate;
}

static GStrv dup_words(const Search *self, guint index) {
  const char *name = ms_row_name(self->table, sibling(self, index));
  return g_strsplit_set(name ? name : "", " _-,()/0123456789", -1);
}

static void seed_from_names(Search *self) {
  g_autoptr(GHashTable) by_word = g_hash_table_new(ms_name_hash, ms_name_equal);
  for (guint i = 0; i < self->siblings->len; i++) {
    g_auto(GStrv) words = dup_words(self, i);
    for (char **word = words; *word; word++) {
      if (!**word)
        continue;
      Candidate *candidate = g_hash_table_lookup(by_word, *word);
      if (!candidate) {
        candidate = add_candidate(self, g_strdup(*word));
        g_hash_table_insert(by_word, candidate->label, candidate);
      }
      GArray *members = candidate->members;
      if (members->len == 0 || g_array_index(members, guint, members->len - 1) != i)
        g_array_append_val(members, i);
    }
  }
}

/* NULL unless the value could name a family, as "undead" could. One that fills several columns of
 * its row, as the "attack" of a list of moves does, is not what the row is. */
static char *dup_label(const Search *self, const MsColumn *column, MsRow row) {
  const char *text = ms_cell_text(column, row);
  MsType type = ms_column_spec(column)->type;
  bool is_words = type == MS_TYPE_TEXT || type == MS_TYPE_REF || type == MS_TYPE_CHOICE;
  if (!is_words || !g_unichar_isalpha(g_utf8_get_char(text)) || strpbrk(text, ";,\n") ||
      strlen(text) > LONGEST_LABEL || ms_table_find_column(self->table, text))
    return NULL;
  for (guint i = 0; i < self->columns->len; i++) {
    const MsColumn *other = g_array_index(self->columns, Values, i).column;
    if (other != column && g_strcmp0(ms_cell_text(other, row), text) == 0)
      return NULL;
  }
  return g_strdup(text);
}

static void seed_from_column(Search *self, const Values *values) {
  g_autofree Candidate **by_id = g_new0(Candidate *, values->n_ids);
  for (guint i = 0; i < self->siblings->len; i++) {
    guint32 id = values->ids[i];
    if (id && !by_id[id])
      by_id[id] = add_candidate(self, dup_label(self, values->column, sibling(self, i)));
    if (id)
      g_array_append_val(by_id[id]->members, i);
  }
}

/* Words tell what a monster is more often than numbers do, so their columns go first. */
static void seed_from_columns(Search *self) {
  guint n_seeds = 0;
  for (guint pass = 0; pass < 2; pass++) {
    for (guint i = 0; i < self->columns->len && n_seeds < MAX_SEED_COLUMNS; i++) {
      const Values *values = &g_array_index(self->columns, Values, i);
      MsType type = ms_column_spec(values->column)->type;
      bool is_number = ms_type_is_numeric(type) || type == MS_TYPE_BOOL || type == MS_TYPE_ROLL;
      if (is_number == (pass == 1) && values->n_ids > 2 &&
          values->n_ids <= self->siblings->len / 2 + 1) {
        seed_from_column(self, values);
        n_seeds++;
      }
    }
  }
}

/* The word that the most members' names have, if more than `least` have it; else NULL. */
static char *dup_shared_word(const Search *self, const GArray *members, guint least) {
  g_autoptr(GHashTable) counts = g_hash_table_new_full(ms_name_hash, ms_name_equal, g_free, NULL);
  char *commonest = NULL;
  for (guint i = 0; i < members->len; i++) {
    g_auto(GStrv) words = dup_words(self, g_array_index(members, guint, i));
    for (char **word = words; *word; word++) {
      guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, *word)) + 1;
      g_hash_table_insert(counts, g_strdup(*word), GUINT_TO_POINTER(count));
      if (**word && count > least) {
        least = count;
        g_free(commonest);
        commonest = g_strdup(*word);
      }
    }
  }
  return commonest;
}

/* After a word that most members' names have, or what made them a candidate, or a word that some of
 * them share, or the first of them. */
static char *dup_family_name(const Search *self, const Candidate *candidate) {
  const GArray *members = candidate->members;
  g_autofree char *word = dup_shared_word(
      self, members, candidate->label ? members->len / 2 : MAX(members->len / 4, 1));
  const char *stem = word ? word : candidate->label;
  if (!stem)
    stem = ms_row_name(self->table, sibling(self, g_array_index(members, guint, 0)));
  /* Translators: the name of a new parent row, such as "slime base". */
  return g_strdup_printf(_("%s base"), stem ? stem : _("common"));
}

static void add_idea(const Search *self, const Candidate *candidate, GPtrArray *ideas) {
  MsFamilyIdea *idea = g_new(MsFamilyIdea, 1);
  *idea =
      (MsFamilyIdea){dup_family_name(self, candidate), g_array_new(false, false, sizeof(MsRow))};
  for (guint i = 0; i < candidate->members->len; i++) {
    guint member = g_array_index(candidate->members, guint, i);
    g_array_append_val(idea->rows, g_array_index(self->siblings, MsRow, member));
    self->taken[member] = true;
  }
  g_autoptr(MsFactoring) factoring =
      ms_factoring_new(self->table, (const MsRow *)idea->rows->data, idea->rows->len);
  idea->n_saved = factoring->n_saved;
  g_ptr_array_add(ideas, idea);
}

/* Small, close families are the ones that a designer recognises. */
static double merit(const Candidate *candidate) {
  return candidate->gain <= 0 ? 0 : candidate->gain / sqrt(candidate->members->len);
}

/* Losing rows seldom raises a rating, so only the leader is rated again. */
static void take_candidates(Search *self, GPtrArray *ideas) {
  g_autoptr(GPtrArray) hopeful = g_ptr_array_new();
  for (guint i = 0; i < self->candidates->len; i++) {
    rate(self, self->candidates->pdata[i]);
    if (merit(self->candidates->pdata[i]) > 0)
      g_ptr_array_add(hopeful, self->candidates->pdata[i]);
  }
  for (guint n_taken = 0, n_tries = 0; n_taken < MAX_IDEAS && n_tries < MAX_IDEAS * 100;
       n_tries++) {
    Candidate *best = NULL;
    for (guint i = 0; i < hopeful->len; i++)
      if (merit(hopeful->pdata[i]) > (best ? merit(best) : 0))
        best = hopeful->pdata[i];
    if (!best)
      break;
    if (best->rated_at == n_taken) {
      add_idea(self, best, ideas);
      n_taken++;
    }
    rate(self, best);
    best->rated_at = n_taken;
  }
}

static void clear_values(gpointer values) {
  g_free(((Values *)values)->ids);
}

static void search_siblings(const MsTable *table, const GArray *siblings, GPtrArray *ideas) {
  g_autoptr(GArray) columns = g_array_new(false, false, sizeof(Values));
  g_array_set_clear_func(columns, clear_values);
  g_autofree guint *counts = g_new0(guint, siblings->len + 1);
  g_autofree bool *taken = g_new0(bool, siblings->len);
  g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(free_candidate);
  Search search = {table, siblings, columns, counts, taken, candidates};
  for (guint i = 0; i < ms_table_n_columns(table); i++) {
    const MsColumn *column = ms_table_column(table, i);
    if (ms_column_spec(column)->role == MS_ROLE_VALUE && ms_column_n_filled(column) > 1)
      number_values(&search, column);
  }
  seed_from_names(&search);
  seed_from_columns(&search);
  take_candidates(&search, ideas);

  /* Translators: begins the name of a parent of rows that share nothing else: "common base". */
  Candidate *rest = add_candidate(&search, g_strdup(_("common")));
  for (guint i = 0; i < siblings->len; i++)
    if (!taken[i])
      g_array_append_val(rest->members, i);
  if (rest->members->len >= MIN_ROWS)
    add_idea(&search, rest, ideas);
}

static void free_idea(gpointer data) {
  MsFamilyIdea *idea = data;
  g_free(idea->name);
  g_array_unref(idea->rows);
  g_free(idea);
}

static gint compare_ideas(gconstpointer a, gconstpointer b) {
  return (*(MsFamilyIdea *const *)b)->n_saved - (*(MsFamilyIdea *const *)a)->n_saved;
}

static gint compare_sizes(gconstpointer a, gconstpointer b) {
  return (gint)(*(GArray *const *)b)->len - (gint)(*(GArray *const *)a)->len;
}

static void make_names_free(const MsTable *table, GPtrArray *ideas) {
  g_autoptr(GHashTable) used = g_hash_table_new(ms_name_hash, ms_name_equal);
  for (guint i = 0; i < ideas->len; i++) {
    MsFamilyIdea *idea = ideas->pdata[i];
    g_autofree char *base = idea->name;
    idea->name = g_strdup(base);
    for (guint number = 2; g_hash_table_contains(used, idea->name) ||
                           ms_table_find_row(table, idea->name) != MS_NO_ROW;
         number++) {
      g_free(idea->name);
      idea->name = g_strdup_printf("%s %u", base, number);
    }
    g_hash_table_add(used, idea->name);
  }
}

GPtrArray *ms_suggest_families(const MsTable *table) {
  enum { ENOUGH = 200 };
  GPtrArray *ideas = g_ptr_array_new_with_free_func(free_idea);
  const MsColumn *parents = ms_table_role_column(table, MS_ROLE_PARENT);
  g_autoptr(GHashTable) by_parent = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint i = 0; parents && i < ms_table_n_rows(table); i++) {
    MsRow row = ms_table_row(table, i);
    gpointer parent = GUINT_TO_POINTER(ms_row_parent(table, row));
    if (!g_hash_table_contains(by_parent, parent)) {
      g_ptr_array_add(groups, g_array_new(false, false, sizeof(MsRow)));
      g_hash_table_insert(by_parent, parent, groups->pdata[groups->len - 1]);
    }
    if (ms_cell_value(parents, row).kind != MS_VALUE_ERROR)
      g_array_append_val(g_hash_table_lookup(by_parent, parent), row);
  }
  g_ptr_array_sort(groups, compare_sizes);
  for (guint i = 0; i < groups->len && ideas->len < ENOUGH; i++)
    if (((GArray *)groups->pdata[i])->len >= MIN_ROWS)
      search_siblings(table, groups->pdata[i], ideas);

  g_ptr_array_sort(ideas, compare_ideas);
  guint n_kept = 0;
  while (n_kept < MIN(ideas->len, MAX_IDEAS + 1) &&
         ((MsFamilyIdea *)ideas->pdata[n_kept])->n_saved > 0)
    n_kept++;
  g_ptr_array_set_size(ideas, (gint)n_kept);
  make_names_free(table, ideas);
  return ideas;
}
