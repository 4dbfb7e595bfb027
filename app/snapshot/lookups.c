/* Freezing a table is the one part of a build that grows with the project, so it is done once for
 * all the snapshots that are built until the table may have changed. */
#include "snapshot/builder.h"

typedef struct {
  GHashTable *lookups; /* MsTable to MsLookup */
  guint64 stamp;
} Cache;

static void cache_free(gpointer data) {
  Cache *cache = data;
  g_hash_table_unref(cache->lookups);
  g_free(cache);
}

/* The user's tables depend on each other, and on the names in the tables that they refer to. */
static guint64 last_change(MsDocument *document) {
  guint64 last = 0;
  for (guint t = MS_TABLE_USER; t < ms_document_n_tables(document); t++) {
    const MsTable *table = ms_document_table(document, t);
    last = MAX(last, ms_table_revision(table));
    for (guint c = 0; c < ms_table_n_columns(table); c++) {
      const MsTable *target = ms_column_target(ms_table_column(table, c));
      last = MAX(last, target ? ms_table_revision(target) : 0);
    }
  }
  return last + ms_document_n_tables(document) * G_GUINT64_CONSTANT(0x10000000000);
}

static MsLookup *freeze_table(const MsTable *table) {
  MsLookup *lookup = ms_lookup_new();
  guint n_columns = ms_table_n_columns(table);
  g_autofree MsValue *values = g_new(MsValue, n_columns);
  for (guint c = 0; c < n_columns; c++)
    ms_lookup_add_column(lookup, ms_column_name(ms_table_column(table, c)));
  for (guint position = 0; position < ms_table_n_rows(table); position++) {
    MsRow row = ms_table_row(table, position);
    const char *name = ms_row_name(table, row);
    if (!name || ms_table_find_row(table, name) != row)
      continue;
    for (guint c = 0; c < n_columns; c++)
      values[c] = ms_cell_value(ms_table_column(table, c), row);
    ms_lookup_add_row(lookup, name, values);
  }
  return lookup;
}

MsLookup *ms_document_lookup(MsDocument *document, const char *table) {
  static const char KEY[] = "ms-snapshot-lookups";
  Cache *cache = g_object_get_data(G_OBJECT(document), KEY);
  guint64 stamp = last_change(document);
  if (!cache || cache->stamp != stamp) {
    cache = g_new(Cache, 1);
    *cache =
        (Cache){g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ms_lookup_unref), stamp};
    g_object_set_data_full(G_OBJECT(document), KEY, cache, cache_free);
  }
  MsTable *found = ms_document_find_table(document, table);
  if (!g_hash_table_contains(cache->lookups, found))
    g_hash_table_insert(cache->lookups, found, freeze_table(found));
  return g_hash_table_lookup(cache->lookups, found);
}
