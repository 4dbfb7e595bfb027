/* What a key costs the main thread in the whole window, from the press to the painted frame. Takes
 * the numbers of rows and of columns. window.py runs it on a private desktop. */
#include "ui/shell/window.h"
#include "bench/support.h"
#include "store/project.h"
#include "ui/grid/grid.h"
#include "ui/inspector/field-list.h"
#include "ui/shell/application.h"

#include <math.h>
#include <stdio.h>

enum { N_RUNS = 41, BREATH_US = 150000 };

typedef struct {
  GtkWindow *window;
  GtkWidget *grid;
} Bench;

/* Returns the longest turn of the main loop, which is the most that a key could have waited. */
static double run_for(gint64 microseconds) {
  double longest = 0;
  for (gint64 end = g_get_monotonic_time() + microseconds; g_get_monotonic_time() < end;) {
    double start = ms_bench_now();
    if (!g_main_context_iteration(NULL, FALSE))
      g_usleep(500);
    longest = fmax(longest, ms_bench_now() - start);
  }
  return longest;
}

static void wait_for_paint(const Bench *bench) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(bench->window));
  gint64 frame = gdk_frame_clock_get_frame_counter(clock);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_PAINT);
  while (gdk_frame_clock_get_frame_counter(clock) == frame)
    g_main_context_iteration(NULL, TRUE);
}

static bool offer_key(GtkWidget *widget, guint key) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  gboolean taken = FALSE;
  for (guint i = 0; i < g_list_model_get_n_items(controllers) && !taken; i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_KEY(controller))
      g_signal_emit_by_name(controller, "key-pressed", key, 0, 0, &taken);
  }
  return taken;
}

/* The window sees a key first, as it does a real one. */
static void press(const Bench *bench, guint key) {
  g_assert_true(offer_key(GTK_WIDGET(bench->window), key) || offer_key(bench->grid, key));
}

static void type(const Bench *bench, const char *text) {
  offer_key(GTK_WIDGET(bench->window), gdk_unicode_to_keyval(*text));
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
  double later_times[N_RUNS];
  run_for(BREATH_US);
  for (guint run = 0; run < N_RUNS; run++) {
    double start = ms_bench_now();
    act(bench, run);
    wait_for_paint(bench);
    times[run] = ms_bench_now() - start;
    own_times[run] = grid_drawn_at - start;
    later_times[run] = run_for(BREATH_US);
  }
  ms_bench_report(work, ms_bench_median(times, N_RUNS));
  ms_bench_report("    at worst", times[N_RUNS - 1]);
  ms_bench_report("    before rendering", ms_bench_median(own_times, N_RUNS));
  ms_bench_report("    longest turn of the main loop afterwards",
                  ms_bench_median(later_times, N_RUNS));
}

static void activate(const Bench *bench, const char *action, GVariant *argument) {
  g_assert_true(gtk_widget_activate_action_variant(bench->grid, action, argument));
}

static MsPanel *form;

/* The form follows in a frame of its own, which is counted here as the key's. */
static void step_with_form(const Bench *bench, guint run) {
  step(bench, run);
  ms_panel_flush(form);
}

static void cross_selection_with_form(const Bench *bench, guint run) {
  press(bench, GDK_KEY_Return);
  ms_panel_flush(form);
}

static void step_in_form(const Bench *bench, guint run) {
  press(&(Bench){bench->window, GTK_WIDGET(form)}, run / 20 % 2 ? GDK_KEY_Up : GDK_KEY_Down);
  ms_panel_flush(form);
}

static void measure_form(const Bench *bench) {
  gtk_widget_grab_focus(bench->grid);
  activate(bench, "editor.show-form", NULL);
  run_for(G_USEC_PER_SEC);
  activate(bench, "editor.next-pane", NULL);
  form = MS_PANEL(gtk_widget_get_ancestor(gtk_window_get_focus(bench->window), MS_TYPE_FIELD_LIST));
  gtk_widget_grab_focus(bench->grid);
  measure(bench, "  An arrow key, with the form", step_with_form);
  ms_view_select_whole_columns(ms_workspace_view(ms_panel_workspace(form)));
  measure(bench, "  Enter in a whole column, with the form", cross_selection_with_form);
  gtk_widget_grab_focus(GTK_WIDGET(form));
  measure(bench, "  An arrow key in the form, with every row selected", step_in_form);
}

static void sort(const Bench *bench, guint run) {
  activate(bench, "grid.sort", g_variant_new_int32(run % 2 ? 1 : -1));
}

static void filter(const Bench *bench, guint run) {
  g_autofree char *text = g_strdup_printf("level > %u and stat9 < 500", 20 + run);
  activate(bench, "view.filter-by", g_variant_new_string(text));
}

static void paste_or_undo(const Bench *bench, guint run) {
  activate(bench, run % 2 ? "win.undo" : "sheet.paste", NULL);
}

/* As many cells as the sheet has rows, ten to a line. */
static void fill_clipboard(const Bench *bench, guint n_cells) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 1; i <= n_cells; i++)
    g_string_append_printf(text, "%u%c", 1 + i % 997, i % 10 ? '\t' : '\n');
  gdk_clipboard_set_text(gtk_widget_get_clipboard(bench->grid), text->str);
}

/* By the clock, until the title shows no unsaved edit. */
static void measure_saving(const Bench *bench, const char *saved_title) {
  enum { N_SAVES = 7 };
  double times[N_SAVES];
  double longest_turn = 0;
  for (guint run = 0; run < N_SAVES; run++) {
    commit_number(bench, run);
    run_for(G_USEC_PER_SEC);
    gint64 start = g_get_monotonic_time();
    double turn = ms_bench_now();
    activate(bench, "win.save", NULL);
    do {
      g_main_context_iteration(NULL, TRUE);
      longest_turn = MAX(longest_turn, ms_bench_now() - turn);
      turn = ms_bench_now();
    } while (!g_str_equal(gtk_window_get_title(bench->window), saved_title));
    times[run] = (double)(g_get_monotonic_time() - start) / 1e3;
  }
  ms_bench_report("  Save (by the clock)", ms_bench_median(times, N_SAVES));
  ms_bench_report("    at worst", times[N_SAVES - 1]);
  ms_bench_report("    longest turn of the main loop meanwhile", longest_turn);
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
  guint n_rows = g_ascii_strtoull(argv[1], NULL, 10);
  save_sheet(path, n_rows, g_ascii_strtoull(argv[2], NULL, 10));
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

  g_autofree char *saved_title = g_strdup(gtk_window_get_title(bench.window));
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
  measure_saving(&bench, saved_title);
  fill_clipboard(&bench, n_rows);
  measure(&bench, "  Paste as many cells as there are rows, or undo that", paste_or_undo);
  press(&bench, GDK_KEY_Right);
  measure(&bench, "  Sort by a number", sort);
  measure(&bench, "  Filter by a formula", filter);
  activate(&bench, "view.filter-by", g_variant_new_string(""));
  measure_form(&bench);
  return 0;
}
