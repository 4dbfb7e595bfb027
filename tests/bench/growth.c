/* bench-growth ROWS RUNS [SHAPE...]
 *
 * Times every chore without a window, until values and problems are known, on sheets of ROWS rows
 * and of ten times as many. The two sizes take turns, and each figure is the median of RUNS. */
#include "bench/chores.h"
#include "bench/shapes.h"
#include "bench/support.h"
#include "model/problem.h"

#include <stdio.h>

enum { SMALL, LARGE, N_SIZES, MAX_RUNS = 15 };

typedef struct {
  double doing, undoing;
} Times;

static Times time_chore(const MsChore *chore, const MsDesk *desk) {
  MsDocument *document = ms_table_document(desk->range->table);
  guint64 state = ms_document_state(document);
  ms_desk_tidy(desk);
  double start = ms_bench_now();
  if (chore->read) {
    chore->read(desk);
  } else {
    MsEdit *edit = ms_edit_begin(document, chore->name);
    chore->change(desk, edit);
    if (!ms_edit_commit(edit, NULL))
      return (Times){0}; /* the table is full */
    ms_document_problems(document);
  }
  double done = ms_bench_now();
  if (ms_document_state(document) != state)
    ms_document_undo(document);
  ms_document_problems(document);
  return (Times){done - start, ms_bench_now() - done};
}

static void report(const char *work, double times[N_SIZES][MAX_RUNS], guint n_runs) {
  double small = ms_bench_median(times[SMALL], n_runs);
  double large = ms_bench_median(times[LARGE], n_runs);
  if (large >= 0.1)
    printf("  %-44s %9.1f %9.1f ms %6.1f×\n", work, small, large, large / small);
  fflush(stdout);
}

static void time_shape(const MsShape *shape, guint n_rows, guint n_runs) {
  /* The largest sheet leaves room to insert a row. */
  guint n_large = MIN(n_rows * 10, MS_MAX_ROWS - 10);
  g_autoptr(MsDocument) small = shape->make(n_large / 10);
  g_autoptr(MsDocument) large = shape->make(n_large);
  g_autoptr(MsDesk) small_desk = ms_desk_new(small);
  g_autoptr(MsDesk) large_desk = ms_desk_new(large);
  printf("%s: %s; %u and %u rows\n", shape->name, shape->description,
         ms_table_n_rows(small_desk->range->table), ms_table_n_rows(large_desk->range->table));
  for (const MsChore *chore = ms_chores; chore->name; chore++) {
    double doing[N_SIZES][MAX_RUNS], undoing[N_SIZES][MAX_RUNS];
    for (guint run = 0; run < n_runs; run++) {
      for (guint size = 0; size < N_SIZES; size++) {
        Times times = time_chore(chore, size == SMALL ? small_desk : large_desk);
        doing[size][run] = times.doing;
        undoing[size][run] = times.undoing;
      }
    }
    report(chore->name, doing, n_runs);
    report("  and undo that", undoing, n_runs);
  }
}

int main(int argc, char **argv) {
  guint64 n_rows = 0, n_runs = 0;
  if (argc < 3 || !g_ascii_string_to_unsigned(argv[1], 10, 1000, MS_MAX_ROWS, &n_rows, NULL) ||
      !g_ascii_string_to_unsigned(argv[2], 10, 1, MAX_RUNS, &n_runs, NULL)) {
    g_printerr("Usage: bench-growth ROWS RUNS [SHAPE...]\n");
    return 2;
  }
  for (const MsShape *shape = ms_shapes; shape->name; shape++)
    if (argc == 3 || g_strv_contains((const char *const *)argv + 3, shape->name))
      time_shape(shape, n_rows, n_runs);
  return 0;
}
