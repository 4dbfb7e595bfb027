/* The rows whose names may be what a misspelt one means. A slip leaves either the start or the end
 * of a name as it was, so in a large table these are its neighbours when the names are sorted from
 * the front and from the back. That keeps a sheet full of unknown names from costing rows
 * squared. */
#include "model/document-private.h"

enum { NEIGHBOURS = 24, ALWAYS_ALL = 400 };

typedef struct {
  const char *name;
  guint length;
  MsRow row;
} Entry;

static int compare_starts(const void *a, const void *b) {
  return g_ascii_strcasecmp(((const Entry *)a)->name, ((const Entry *)b)->name);
}

static int compare_ends(const void *first, const void *second) {
  const Entry *a = first;
  const Entry *b = second;
  for (guint i = 1; i <= MIN(a->length, b->length); i++) {
    int order = (guchar)g_ascii_tolower(a->name[a->length - i]) -
                (guchar)g_ascii_tolower(b->name[b->length - i]);
    if (order != 0)
      return order;
  }
  return (int)a->length - (int)b->length;
}

static const GCompareFunc ORDERS[] = {compare_starts, compare_ends};

static void sort_names(MsTable *table) {
  MsResolvedTable *resolved = &table->resolved;
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  for (guint i = 0; i < ms_table_n_rows(table); i++) {
    const char *name = ms_row_name(table, ms_table_row(table, i));
    Entry entry = {name, name ? strlen(name) : 0, ms_table_row(table, i)};
    if (name)
      g_array_append_val(entries, entry);
  }
  for (guint i = 0; i < G_N_ELEMENTS(ORDERS); i++) {
    g_clear_pointer(&resolved->sorted_names[i], g_array_unref);
    resolved->sorted_names[i] = g_array_copy(entries);
    g_array_sort(resolved->sorted_names[i], ORDERS[i]);
  }
  resolved->sorted_at = table->roles[MS_ROLE_NAME]->resolved.changed_at;
}

static void add_neighbours(const GArray *sorted, GCompareFunc compare, const Entry *wanted,
                           GArray *rows) {
  const Entry *entries = (const Entry *)sorted->data;
  guint low = 0;
  for (guint high = sorted->len; low < high;) {
    guint middle = (low + high) / 2;
    if (compare(&entries[middle], wanted) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  for (guint i = low - MIN(low, NEIGHBOURS); i < MIN(low + NEIGHBOURS, sorted->len); i++)
    g_array_append_val(rows, entries[i].row);
}

GArray *ms_table_dup_likenesses(MsTable *table, const char *name) {
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(MsRow));
  if (ms_table_n_rows(table) <= ALWAYS_ALL)
    return g_array_append_vals(rows, ms_table_rows(table), ms_table_n_rows(table));
  if (table->resolved.sorted_at != table->roles[MS_ROLE_NAME]->resolved.changed_at)
    sort_names(table);
  for (guint i = 0; i < G_N_ELEMENTS(ORDERS); i++)
    add_neighbours(table->resolved.sorted_names[i], ORDERS[i], &(Entry){name, strlen(name)}, rows);
  return rows;
}
