/* What the benchmarks share: a clock, a line of output and a large sheet. */
#pragma once

#include "model/cell.h"

/* Milliseconds of processor time used by this thread. */
double ms_bench_now(void);

/* Sorts `times`. */
double ms_bench_median(double *times, guint count);

/* Prints one figure, in a column with the others. */
void ms_bench_report(const char *work, double milliseconds);

/* Breeds m0, m1 and so on, in one family with seven children to a parent. Of the `n_columns`, the
 * first are name, parent, level, hp and damage, and the rest are the user's whole numbers, stat6
 * and so on. The root is complete. In other rows hp is inherited, and `filled` is the share of the
 * other cells that are typed. */
MsDocument *ms_bench_breeds(guint n_rows, guint n_columns, double filled);
