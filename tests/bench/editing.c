/* Times edits without a window, each until its values and problems are known. With the path of
 * calc_inherit.py as its argument, it also times LibreOffice Calc on the first. */
#include "bench/support.h"
#include "model/problem.h"
#include "model/rename.h"
#include "sheet/adjust.h"
#include "sheet/clip.h"
#include "sheet/family.h"
#include "sheet/find.h"
#include "sheet/rows.h"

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

static void report_since(const char *work, double *start) {
  ms_bench_report(work, ms_bench_now() - *start);
  *start = ms_bench_now();
}

static void time_undo(MsDocument *document, double *start) {
  ms_document_undo(document);
  ms_document_problems(document);
  report_since("    and undo that", start);
}

static void time_commands(MsDocument *document, MsView *view) {
  guint n_rows = ms_view_n_lines(view);
  guint hp = ms_view_field_index(view, ms_view_find_field(view, column_of(document, "hp")));
  ms_view_select(view, (MsSpot){0, hp}, (MsSpot){n_rows / 10 - 1, hp + 9});
  double start = ms_bench_now();
  g_autofree char *text = ms_view_dup_selected_text(view);
  report_since("  Copy a tenth of the rows, 10 columns wide", &start);

  ms_view_move_to(view, (MsSpot){n_rows / 2, hp});
  g_autoptr(MsClip) clip = ms_clip_new_from_text(text, NULL);
  MsEdit *edit = ms_edit_begin(document, "Paste");
  g_autoptr(MsRange) range = ms_edit_paste(edit, view, clip);
  settle(edit);
  report_since("  Paste them as text", &start);
  time_undo(document, &start);

  edit = ms_edit_begin(document, "Adjust");
  ms_edit_adjust(edit, range, (MsAdjustment){'*', 1.1});
  settle(edit);
  report_since("  Adjust them", &start);
  time_undo(document, &start);

  edit = ms_edit_begin(document, "Delete");
  ms_edit_remove_rows(edit, range->table, ms_range_rows(range), range->rows->len,
                      (MsRemoval){MS_NO_ROW, true});
  settle(edit);
  report_since("  Delete their rows, keeping the children's values", &start);
  time_undo(document, &start);

  edit = ms_edit_begin(document, "Insert");
  ms_range_free(ms_edit_insert_lines(edit, view, true));
  settle(edit);
  report_since("  Insert a row", &start);

  g_autoptr(MsSearch) search = ms_search_new("m999", 0);
  g_assert_cmpuint(ms_search_find(search, view, MS_FIND_NEXT).n_cells, >, 0);
  report_since("  Find, counting every match", &start);
}

static void time_arranging(MsDocument *document, MsView *view) {
  static const char *const SORTED[] = {"stat9", "name"};
  static const char *const FILTERS[] = {"level > 20 and stat9 < 500", "m99", "777"};
  for (guint i = 0; i < G_N_ELEMENTS(SORTED); i++) {
    g_autofree char *work = g_strconcat("  Sort by ", SORTED[i], NULL);
    double times[N_RUNS];
    for (guint run = 0; run < N_RUNS; run++) {
      double start = ms_bench_now();
      ms_view_sort(view, ms_view_find_field(view, column_of(document, SORTED[i])), true);
      times[run] = ms_bench_now() - start;
      ms_view_sort(view, NULL, false);
    }
    ms_bench_report(work, ms_bench_median(times, N_RUNS));
  }
  for (guint i = 0; i < G_N_ELEMENTS(FILTERS); i++) {
    g_autofree char *work = g_strconcat("  Filter by ", FILTERS[i], NULL);
    double start = ms_bench_now();
    g_assert_true(ms_view_set_filter(view, FILTERS[i], NULL));
    report_since(work, &start);
    ms_view_set_filter(view, NULL, NULL);
  }
}

static void time_large_sheet(guint n_rows) {
  printf("%u rows of 30 filled columns:\n", n_rows);
  g_autoptr(MsDocument) document = ms_bench_breeds(n_rows, 30, 1);
  double start = ms_bench_now();
  ms_document_problems(document);
  report_since("  Resolve and validate everything", &start);
  g_autoptr(MsView) view = ms_view_new(ms_document_table(document, MS_TABLE_BREEDS));
  ms_bench_report("  A value that every row inherits", time_typing(document, "hp", ""));
  time_arranging(document, view);
  time_commands(document, view);
  ms_bench_report("  A formula that every row inherits", time_typing(document, "hp", "=level*12+"));
  ms_bench_report("  Rename the root", time_typing(document, "name", "root "));
}

int main(int argc, char **argv) {
  time_inheritance(argc > 1 ? argv[1] : NULL);
  time_large_sheet(100000);
  time_large_sheet(MS_MAX_ROWS - 1);
  return 0;
}
