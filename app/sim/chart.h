/* One of the user's tables, frozen for lookup(). Snapshots share it, by reference. */
#pragma once

#include "formula/formula.h"

typedef struct MsChart MsChart;

MsChart *ms_chart_new(void);
MsChart *ms_chart_ref(MsChart *chart);
void ms_chart_unref(MsChart *chart);

/* Add every column, and then each row with one value a column. All of it is copied. */
void ms_chart_add_column(MsChart *chart, const char *name);
void ms_chart_add_row(MsChart *chart, const char *name, const MsValue *values);

guint64 ms_chart_hash(const MsChart *chart);
const MsValue *ms_chart_values(const MsChart *chart, guint *n_values);

/* As MsScope.lookup. */
MsFaultKind ms_chart_look_up(const MsChart *chart, const char *row, const char *column,
                             MsValue *value);

/* A value with everything that it points to copied into `pool`. */
MsValue ms_value_freeze(MsValue value, MsPool *pool);
const char *ms_text_freeze(const char *text, MsPool *pool);
gpointer ms_pool_freeze(MsPool *pool, gconstpointer data, gsize size);
