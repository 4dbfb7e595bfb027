/* What a key costs the main thread in the whole window, from the press to the painted frame. Takes
 * the numbers of rows and of columns. window.py runs it on a private desktop. */
#include "ui/shell/window.h"
#include "bench/support.h"
#include "store/project.h"
#include "ui/grid/grid.h"
#include "ui/shell/application.h"

#include <stdio.h>

enum { N_RUNS = 41, BREATH_US = 60000 };

typedef struct {
  GtkWindow *window;
  GtkWidget *grid;
} Bench;

static void run_for(gint64 microseconds) {
  gint64 end = g_get_monotonic_time() + microseconds;
  while (g_get_monotonic_time() < end)
    if (!g_main_context_iteration(NULL, FALSE))
      g_usleep(500);
}

static void wait_for_paint(const Bench *bench) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(bench->window));
  gint64 frame = gdk_frame_clock_get_frame_counter(clock);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_PAINT);
  while (gdk_frame_clock_get_frame_counter(clock) == frame)
    g_main_context_iteration(NULL, TRUE);
}

static void press(const Bench *bench, guint key) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(bench->grid);
  gboolean taken = FALSE;
  for (guint i = 0; i < g_list_model_get_n_items(controllers) && !taken; i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_KEY(controller))
      g_signal_emit_by_name(controller, "key-pressed", key, 0, 0, &taken);
  }
  g_assert_true(taken);
}

static void type(const Bench *bench, const char *text) {
  g_signal_emit_by_name(gtk_window_get_focus(bench->window), "insert-at-cursor", text);
}

static void page(const Bench *bench, guint run) {
  press(bench, run / 20 % 2 ? GDK_KEY_Page_Up : GDK_KEY_Page_Down);
}

static void step(const Bench *bench, guint run) {
  press(bench, run % 2 ? GDK_KEY_Up : GDK_KEY_Down);
}

static void add_digit(const Bench *bench, guint run) {
  type(bench, "1");
}

static void commit_number(const Bench *bench, guint run) {
  g_autofree char *text = g_strdup_printf("%u", 100 + run);
  type(bench, text);
  press(bench, GDK_KEY_Up);
}

/* Once the grid has said what to draw, the rest of a frame is GTK's: here the cairo renderer, and
 * on a designer's desktop the graphics card. */
static void (*draw_grid)(GtkWidget *, GtkSnapshot *);
static double grid_drawn_at;

static void draw_grid_timed(GtkWidget *grid, GtkSnapshot *snapshot) {
  draw_grid(grid, snapshot);
  grid_drawn_at = ms_bench_now();
}

static void measure(const Bench *bench, const char *work, void (*act)(const Bench *, guint)) {
  double times[N_RUNS];
  double own_times[N_RUNS];
  for (guint run = 0; run < N_RUNS; run++) {
    run_for(BREATH_US);
    double start = ms_bench_now();
    act(bench, run);
    wait_for_paint(bench);
    times[run] = ms_bench_now() - start;
    own_times[run] = grid_drawn_at - start;
  }
  ms_bench_report(work, ms_bench_median(times, N_RUNS));
  ms_bench_report("    at worst", times[N_RUNS - 1]);
  ms_bench_report("    before rendering", ms_bench_median(own_times, N_RUNS));
}

static void save_sheet(const char *path, guint n_rows, guint n_columns) {
  g_autoptr(MsDocument) document = ms_bench_breeds(n_rows, n_columns, 1);
  g_autoptr(MsOrigin) origin = ms_origin_new(path, MS_FORM_FILE);
  g_assert_true(ms_project_save(document, origin, NULL));
}

static GtkWidget *find_grid(GtkWindow *window) {
  GtkWidget *focus = gtk_window_get_focus(window);
  return focus ? gtk_widget_get_ancestor(focus, MS_TYPE_GRID) : NULL;
}

int main(int argc, char **argv) {
  g_assert_cmpint(argc, ==, 3);
  g_autofree char *path = g_build_filename(g_get_home_dir(), "bench" MS_PROJECT_SUFFIX, NULL);
  save_sheet(path, g_ascii_strtoull(argv[1], NULL, 10), g_ascii_strtoull(argv[2], NULL, 10));
  g_autoptr(GApplication) application = ms_application_new();
  g_assert_true(g_application_register(application, NULL, NULL));
  Bench bench = {GTK_WINDOW(ms_window_new(GTK_APPLICATION(application)))};
  gtk_window_maximize(bench.window);
  gtk_window_present(bench.window);
  run_for(G_USEC_PER_SEC);

  printf("%s rows of %s columns:\n", argv[1], argv[2]);
  gint64 start = g_get_monotonic_time();
  ms_window_open(MS_WINDOW(bench.window), path);
  while (!(bench.grid = find_grid(bench.window)))
    g_main_context_iteration(NULL, TRUE);
  wait_for_paint(&bench);
  ms_bench_report("  Open, to the first frame (by the clock)",
                  (double)(g_get_monotonic_time() - start) / 1e3);

  draw_grid = GTK_WIDGET_GET_CLASS(bench.grid)->snapshot;
  GTK_WIDGET_GET_CLASS(bench.grid)->snapshot = draw_grid_timed;
  measure(&bench, "  An arrow key", step);
  measure(&bench, "  Scroll a page", page);
  press(&bench, GDK_KEY_Page_Up);
  for (int i = 0; i < 3; i++)
    press(&bench, GDK_KEY_Right);
  measure(&bench, "  Type a digit", add_digit);
  press(&bench, GDK_KEY_Escape);
  measure(&bench, "  Commit an hp that every row inherits", commit_number);
  return 0;
}
