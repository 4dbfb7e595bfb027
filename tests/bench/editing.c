/* Times one edit that many rows inherit, until its values and problems are known. With the path of
 * calc_inherit.py as its argument, it also times LibreOffice Calc. */
#include "bench/support.h"
#include "model/problem.h"
#include "model/rename.h"

#include <jansson.h>
#include <stdio.h>

enum { N_RUNS = 9 };

static MsColumn *column_of(MsDocument *document, const char *name) {
  return ms_table_find_column(ms_document_table(document, MS_TABLE_BREEDS), name);
}

static void settle(MsEdit *edit) {
  MsDocument *document = ms_edit_document(edit);
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_document_problems(document);
}

/* Types `prefix` and a new number into the root, then adds up the hp column as Calc's run does. */
static double time_typing(MsDocument *document, const char *column, const char *prefix) {
  const MsColumn *hp = column_of(document, "hp");
  guint n_rows = ms_table_n_rows(ms_column_table(hp));
  double times[N_RUNS];
  ms_document_problems(document);
  for (guint run = 0; run < N_RUNS; run++) {
    g_autofree char *text = g_strdup_printf("%s%u", prefix, 101 + run);
    double start = ms_bench_now();
    MsEdit *edit = ms_edit_begin(document, "Type");
    ms_edit_type(edit, column_of(document, column), 0, text);
    settle(edit);
    gint64 sum = 0;
    for (MsRow row = 0; row < n_rows; row++)
      sum += ms_cell_value(hp, row).integer;
    times[run] = ms_bench_now() - start;
    g_assert_true(*prefix || sum == (gint64)(101 + run) * n_rows);
  }
  return ms_bench_median(times, N_RUNS);
}

static double time_calc(const char *script) {
  g_autofree char *output = NULL;
  g_autoptr(GError) error = NULL;
  g_spawn_sync(NULL, (char *[]){(char *)script, NULL}, NULL, 0, NULL, NULL, &output, NULL, NULL,
               &error);
  g_assert_no_error(error);
  json_auto_t *result = json_loads(output, 0, NULL);
  g_assert_nonnull(result);
  return json_number_value(json_object_get(result, "edit_ms"));
}

static void time_inheritance(const char *calc_script) {
  g_autoptr(MsDocument) document = ms_bench_breeds(10000, 12, 0.2);
  double plain = time_typing(document, "hp", "");
  double formula = time_typing(document, "hp", "=level*12+");
  ms_bench_report("A value that 10,000 rows inherit", plain);
  ms_bench_report("A formula that 10,000 rows inherit", formula);
  if (!calc_script)
    return;
  double calc = time_calc(calc_script);
  ms_bench_report("The value in LibreOffice Calc", calc);
  printf("Calc takes %.0f times as long as the value, and %.0f times as long as the formula.\n",
         calc / plain, calc / formula);
}

int main(int argc, char **argv) {
  time_inheritance(argc > 1 ? argv[1] : NULL);
  return 0;
}
