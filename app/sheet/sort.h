/* Sorting rows by their values, in time that grows with their number and no faster. */
#pragma once

#include "formula/value.h"
#include "model/document.h"

/* Reorders `rows`, whose values are `values` and all of one column. Numbers sort as numbers, also
 * within text ("slime 2" before "slime 10"); case and accents are ignored. Ties keep their order.
 * Empty values and errors come last in both directions. */
void ms_sort_rows(MsRow *rows, const MsValue *values, guint count, bool descending);

/* Whether a cell with this value shows nothing to sort by. */
bool ms_value_is_blank(MsValue value);
