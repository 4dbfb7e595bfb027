#include "bench/support.h"

#include "model/edit.h"

#include <stdio.h>
#include <time.h>

double ms_bench_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double ms_bench_median(double *times, guint count) {
  qsort(times, count, sizeof *times, compare_times);
  return times[count / 2];
}

void ms_bench_report(const char *work, double milliseconds) {
  printf("%-64s %9.3f ms\n", work, milliseconds);
  fflush(stdout);
}

static void set_number(MsEdit *edit, MsColumn *column, MsRow row, const char *prefix,
                       guint number) {
  char text[32];
  g_snprintf(text, sizeof text, "%s%u", prefix, number);
  ms_edit_set(edit, column, row, text);
}

MsDocument *ms_bench_breeds(guint n_rows, guint n_columns, double filled) {
  static const char *const BUILT_IN[] = {"name", "parent", "hp", "level", "damage"};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  MsDocument *document = ms_document_new();
  MsTable *table = ms_document_table(document, MS_TABLE_BREEDS);
  MsEdit *edit = ms_edit_begin_load(document);
  ms_edit_insert_rows(edit, table, 0, n_rows);
  for (guint c = 0; c < n_columns; c++) {
    g_autofree char *name = g_strdup_printf("stat%u", c + 1);
    MsColumn *column = c < G_N_ELEMENTS(BUILT_IN)
                           ? ms_table_find_column(table, BUILT_IN[c])
                           : ms_edit_add_column(edit, table, &(MsColumnSpec){name, MS_TYPE_INT});
    for (MsRow row = 0; row < n_rows; row++) {
      if (c == 0)
        set_number(edit, column, row, "m", row);
      else if (c == 1 && row > 0)
        set_number(edit, column, row, "m", (row - 1) / 7);
      else if (c > 1 && (row == 0 || (c > 2 && g_rand_double(random) < filled)))
        set_number(edit, column, row, "", g_rand_int_range(random, 1, 1000));
    }
  }
  ms_edit_commit(edit, NULL);
  return document;
}
