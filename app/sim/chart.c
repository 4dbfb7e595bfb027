#include "sim/chart.h"

#include "formula/name.h"
#include "sim/hash.h"

struct MsChart {
  MsPool *pool;
  GHashTable *columns; /* name to index */
  GHashTable *rows;    /* name to the index of its first value */
  GArray *values;
  guint n_columns;
  guint64 hash;
};

gpointer ms_pool_freeze(MsPool *pool, gconstpointer data, gsize size) {
  return size ? memcpy(ms_pool_alloc(pool, size), data, size) : NULL;
}

const char *ms_text_freeze(const char *text, MsPool *pool) {
  return ms_pool_copy_text(pool, text, strlen(text));
}

MsValue ms_value_freeze(MsValue value, MsPool *pool) {
  if (value.kind == MS_VALUE_TEXT) {
    value.text = ms_text_freeze(value.text, pool);
  } else if (value.kind == MS_VALUE_ROLL) {
    value.roll = ms_pool_freeze(pool, value.roll, sizeof *value.roll);
  } else if (value.kind == MS_VALUE_BAND) {
    value.band = ms_pool_freeze(pool, value.band, sizeof *value.band);
  } else if (value.kind == MS_VALUE_LIST) {
    MsList *list = ms_list_new(pool, value.list->length);
    for (guint i = 0; i < list->length; i++)
      list->items[i] = ms_text_freeze(value.list->items[i], pool);
    value.list = list;
  }
  return value;
}

MsChart *ms_chart_new(void) {
  MsChart *chart = g_atomic_rc_box_new0(MsChart);
  chart->pool = ms_pool_new();
  chart->columns = g_hash_table_new(ms_name_hash, ms_name_equal);
  chart->rows = g_hash_table_new(ms_name_hash, ms_name_equal);
  chart->values = g_array_new(FALSE, FALSE, sizeof(MsValue));
  return chart;
}

MsChart *ms_chart_ref(MsChart *chart) {
  return g_atomic_rc_box_acquire(chart);
}

static void clear(gpointer data) {
  MsChart *chart = data;
  g_array_unref(chart->values);
  g_hash_table_unref(chart->rows);
  g_hash_table_unref(chart->columns);
  ms_pool_free(chart->pool);
}

void ms_chart_unref(MsChart *chart) {
  g_atomic_rc_box_release_full(chart, clear);
}

static void add_name(MsChart *chart, GHashTable *names, const char *name, guint index) {
  g_hash_table_insert(names, (gpointer)ms_text_freeze(name, chart->pool),
                      ms_pool_freeze(chart->pool, &index, sizeof index));
  chart->hash = ms_mix_text(chart->hash, name);
}

void ms_chart_add_column(MsChart *chart, const char *name) {
  add_name(chart, chart->columns, name, chart->n_columns++);
}

void ms_chart_add_row(MsChart *chart, const char *name, const MsValue *values) {
  add_name(chart, chart->rows, name, chart->values->len);
  for (guint i = 0; i < chart->n_columns; i++) {
    MsValue value = ms_value_freeze(values[i], chart->pool);
    g_array_append_val(chart->values, value);
    chart->hash = ms_mix_value(chart->hash, value);
  }
}

guint64 ms_chart_hash(const MsChart *chart) {
  return chart->hash;
}

const MsValue *ms_chart_values(const MsChart *chart, guint *n_values) {
  *n_values = chart->values->len;
  return (const MsValue *)chart->values->data;
}

MsFaultKind ms_chart_look_up(const MsChart *chart, const char *row, const char *column,
                             MsValue *value) {
  const guint *first = g_hash_table_lookup(chart->rows, row);
  if (!first)
    return MS_FAULT_NO_ROW;
  const guint *offset = g_hash_table_lookup(chart->columns, column);
  if (!offset)
    return MS_FAULT_NO_COLUMN;
  *value = g_array_index(chart->values, MsValue, *first + *offset);
  return MS_FAULT_NONE;
}
