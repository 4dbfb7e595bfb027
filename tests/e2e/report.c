/* What the report and its windows show, read from their widgets. */
#include "balance/duel.h"
#include "ui/report/analyses.h"
#include "ui/report/figure-tile.h"
#include "ui/report/report-view.h"
#include "widgets.h"

#include <adwaita.h>

typedef struct {
  MsDocument *document;
  MsWorkspace *workspace;
  GtkWidget *window, *report;
} Fixture;

static void open_report(Fixture *fixture, MsDocument *document, const char *table,
                        const char *row) {
  fixture->document = document;
  fixture->workspace = ms_workspace_new(document);
  fixture->report = ms_report_view_new(fixture->workspace);
  fixture->window = g_object_new(GTK_TYPE_WINDOW, "child", fixture->report, NULL);
  g_autoptr(MsMatchup) matchup = ms_test_matchup(document, table, row);
  ms_report_view_set_matchup(MS_REPORT_VIEW(fixture->report), matchup);
  gtk_window_present(GTK_WINDOW(fixture->window));
}

/* Nothing may keep the document alive, whatever was still running. */
static void tear_down(Fixture *fixture, gconstpointer data) {
  gtk_window_destroy(GTK_WINDOW(fixture->window));
  g_object_unref(fixture->workspace);
  while (g_main_context_iteration(NULL, false))
    continue;
  g_assert_cmpuint(g_list_model_get_n_items(gtk_window_get_toplevels()), ==, 0);
  g_assert_finalize_object(fixture->document);
}

static GtkWidget *ask(Fixture *fixture, const char *action) {
  g_assert_true(gtk_widget_activate_action(fixture->report, action, NULL));
  return ms_test_newest_window();
}

static void test_follows_edits(Fixture *fixture, gconstpointer data) {
  open_report(fixture, ms_test_posts(), "breeds", "pole");
  ms_test_wait_to_see(fixture->report, "14.0 s");
  g_assert_true(ms_test_shows(fixture->report, "gainst p"));
  g_assert_true(ms_test_shows(fixture->report, "What This Does Not Know"));
  ms_test_type(fixture->document, "breeds", "post", "hp", "100");
  ms_test_wait_to_see(fixture->report, "18.0 s");
  g_assert_true(ms_test_shows(fixture->report, "▲ +4.0"));
  ms_test_type(fixture->document, "breeds", "post", "target_seconds", "2..4");
  ms_test_wait_to_see(fixture->report, "⚠ 2..4");
  ms_test_type(fixture->document, "players", "p", "damage", "0");
  ms_test_wait_to_see(fixture->report, ms_timeout_reason_describe(MS_TIMEOUT_HARMLESS));
  ms_test_type(fixture->document, "players", "p", "name", "<b>&");
  ms_test_wait_to_see(fixture->report, "gainst <b>&");
}

static void test_another_row_starts_without_figures(Fixture *fixture, gconstpointer data) {
  open_report(fixture, ms_test_posts(), "breeds", "pole");
  ms_test_type(fixture->document, "breeds", "pole", "hp", "100");
  ms_test_wait_to_see(fixture->report, "18.0 s");
  g_autoptr(MsMatchup) post = ms_test_matchup(fixture->document, "breeds", "post");
  ms_report_view_set_matchup(MS_REPORT_VIEW(fixture->report), post);
  g_assert_false(ms_test_shows(fixture->report, "18.0"));
  g_assert_false(ms_test_shows(fixture->report, "What This Does Not Know"));
  ms_test_wait_to_see(fixture->report, "14.0 s");
  g_assert_true(ms_test_shows(fixture->report, "What This Does Not Know"));
}

static void note_number(guint64 *noted, guint64 number) {
  *noted = number;
}

static void test_replays_a_flipped_fight(Fixture *fixture, gconstpointer data) {
  open_report(fixture, ms_test_duel(), "encounters", "e");
  ms_test_wait_to_see(fixture->report, "10000 fights");
  g_autoptr(MsBatch) before = ms_test_batch(fixture->document, 1, 100);
  ms_test_type(fixture->document, "breeds", "m", "hp", "60");
  g_autoptr(MsBatch) after = ms_test_batch(fixture->document, 1, 100);
  ms_test_wait_to_see(fixture->report, "since the last edit");
  guint64 number = G_MAXUINT64;
  g_signal_connect_swapped(fixture->report, "replay", G_CALLBACK(note_number), &number);
  gtk_widget_activate_action(fixture->report, "report.watch-flipped", NULL);
  g_assert_cmpuint(number, <, 100);
  g_assert_cmpint(before->records[number].result, ==, MS_RESULT_WIN);
  g_assert_cmpint(after->records[number].result, ==, MS_RESULT_LOSS);
}

static void test_an_answer_goes_out_of_date(Fixture *fixture, gconstpointer data) {
  open_report(fixture, ms_test_posts(), "breeds", "post");
  ms_test_wait_to_see(fixture->report, "14.0 s");
  GtkWidget *window = ask(fixture, "report.sensitivity");
  ms_test_wait_to_see(window, "Time to kill is 14.0 s");
  g_assert_false(ms_test_shows(window, "has changed"));
  ms_test_type(fixture->document, "breeds", "post", "hp", "100");
  ms_test_wait_to_see(window, "has changed");
}

static void test_an_answer_follows_the_opponent(Fixture *fixture, gconstpointer data) {
  open_report(fixture, ms_test_posts(), "breeds", "post");
  ms_test_type(fixture->document, "players", "p", "damage", "=level*10");
  ms_test_type(fixture->document, "breeds", "post", "level", "4");
  ms_test_wait_to_see(fixture->report, "gainst p at level 1");
  GtkWidget *window = ask(fixture, "report.sensitivity");
  ms_test_wait_to_see(window, "Time to kill is 14.0 s");
  ms_workspace_set_match_level(fixture->workspace, true);
  ms_test_wait_to_see(window, "Time to kill is 2.0 s");
  g_assert_true(ms_test_shows(window, "post against p at level 4"));
}

static void test_shows_the_figures_that_matter(Fixture *fixture, gconstpointer data) {
  open_report(fixture, ms_test_posts(), "breeds", "post");
  ms_test_type(fixture->document, "breeds", "post", "target_hp_lost", "20..40");
  ms_test_wait_to_see(fixture->report, "⚠ 20..40");
  /* There is time for three hits of 10. */
  ms_test_type(fixture->document, "breeds", "post", "time_limit", "5");
  ms_test_wait_to_see(fixture->report, "Monsters’ HP left");
  g_assert_true(ms_test_shows(fixture->report, "50.0"));
}

/* The monster strikes first in each of four rounds, and the player drains it all back. */
static void test_healing_shows_the_damage_taken(Fixture *fixture, gconstpointer data) {
  open_report(fixture,
              ms_test_document("game", "timing\nturns", "breeds", "name|hp|damage|speed\nm|40|3|9",
                               "players", "name|hp|damage|speed\np|100|10|1", "passives",
                               "name|effects\ndrain|sip", "effects",
                               "name|on|do|to|amount\nsip|hit|heal|self|9", NULL),
              "breeds", "m");
  ms_test_wait_to_see(fixture->report, "88.0");
  g_assert_false(ms_test_shows(fixture->report, "Damage taken"));
  ms_test_type(fixture->document, "players", "p", "passives", "drain");
  ms_test_wait_to_see(fixture->report, "Damage taken");
  ms_test_type(fixture->document, "breeds", "m", "damage", "5");
  ms_test_wait_to_see(fixture->report, "▲ +8.0");
}

static void test_a_party_in_turns(Fixture *fixture, gconstpointer data) {
  open_report(
      fixture,
      ms_test_document("game", "timing|ties\nturns|players", "breeds", "name|hp|damage\nm|80|1",
                       "players",
                       "name|members|hp|damage|skills\nboth|a; b|||\na||50|10|raise\nb||50|10|",
                       "skills", "name|target\nraise|fallen", NULL),
      "breeds", "m");
  ms_test_wait_to_see(fixture->report, "Survives");
  g_assert_true(ms_test_shows(fixture->report, "Skills Never Used"));
  g_assert_false(ms_test_shows(fixture->report, "Uptimes"));
  ms_test_wait_to_see(ask(fixture, "report.sensitivity"), "Rounds to win is 4.0");
  ms_test_type(fixture->document, "players", "both", "members", "b");
  ms_test_wait_to_see(fixture->report, "▲ +4.0");
  g_assert_false(ms_test_shows(fixture->report, "Survives"));
  g_assert_false(ms_test_shows(fixture->report, "Skills Never Used"));
}

static GtkWidget *find_camera(GtkWidget *widget) {
  GtkWidget *found = GTK_IS_MENU_BUTTON(widget) && gtk_widget_has_css_class(widget, "not-pictured")
                         ? widget
                         : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = find_camera(child);
  return found;
}

static int copied_height(GtkWidget *window) {
  gtk_test_widget_wait_for_draw(window);
  g_assert_true(gtk_widget_activate_action(find_camera(window), "picture.copy", NULL));
  g_auto(GValue) value = G_VALUE_INIT;
  g_value_init(&value, GDK_TYPE_TEXTURE);
  g_assert_true(gdk_content_provider_get_value(
      gdk_clipboard_get_content(gtk_widget_get_clipboard(window)), &value, NULL));
  return gdk_texture_get_height(g_value_get_object(&value));
}

static void test_a_picture_holds_what_is_out_of_sight(Fixture *fixture, gconstpointer data) {
  enum { N_BREEDS = 60, LINE = 26, SCALE = 2 };
  g_autoptr(GString) breeds = g_string_new("name|hp|damage");
  for (guint i = 0; i < N_BREEDS; i++)
    g_string_append_printf(breeds, "\nb%u|1|0", i);
  open_report(fixture, ms_test_document("breeds", breeds->str, NULL), "breeds", "b0");
  ms_test_wait_to_see(fixture->report, "fights");
  g_assert_cmpint(copied_height(fixture->window), >, 100);
  g_assert_true(ms_test_shows(fixture->report, "Solve…"));
  GtkWidget *window = ask(fixture, "report.sweep");
  while (!gtk_widget_is_sensitive(find_camera(window)))
    g_main_context_iteration(NULL, true);
  g_assert_cmpint(copied_height(window), >, N_BREEDS * LINE * SCALE);
  g_assert_cmpint(gtk_widget_get_height(window), <, N_BREEDS * LINE);
}

static bool has_choice(GtkWidget *widget, const char *text) {
  GListModel *model =
      GTK_IS_DROP_DOWN(widget) ? gtk_drop_down_get_model(GTK_DROP_DOWN(widget)) : NULL;
  bool found = false;
  for (guint i = 0; model && i < g_list_model_get_n_items(model); i++)
    found |= strstr(gtk_string_list_get_string(GTK_STRING_LIST(model), i), text) != NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = has_choice(child, text);
  return found;
}

static void test_solve_follows_edits(Fixture *fixture, gconstpointer data) {
  open_report(fixture, ms_test_posts(), "breeds", "post");
  ms_test_type(fixture->document, "breeds", "post", "hp", "=40*2");
  ms_workspace_go_to(fixture->workspace,
                     (MsPlace){ms_document_table(fixture->document, MS_TABLE_BREEDS),
                               ms_test_column(fixture->document, "breeds", "hp"),
                               ms_test_row(fixture->document, "breeds", "post")});
  ms_test_wait_to_see(fixture->report, "fights");
  GtkWidget *window = ask(fixture, "report.solve");
  ms_test_wait_to_see(window, "post");
  ms_test_type(fixture->document, "breeds", "post", "name", "pillar");
  ms_test_type(fixture->document, "game", "#1", "timing", "rounds");
  g_assert_true(has_choice(window, "pillar"));
  g_assert_true(has_choice(window, "Rounds to win"));
  g_assert_true(has_choice(window, "40"));
  ms_test_type(fixture->document, "breeds", "pillar", "hp", "=37*2");
  g_assert_true(has_choice(window, "37"));
  g_assert_false(has_choice(window, "40"));
}

static void test_solve_says_why_there_is_no_fight(Fixture *fixture, gconstpointer data) {
  open_report(fixture, ms_test_posts(), "breeds", "post");
  ms_test_type(fixture->document, "breeds", "post", "hp", "=nonsense");
  g_autoptr(MsMatchup) matchup = ms_test_matchup(fixture->document, "breeds", "post");
  g_autoptr(GError) error = NULL;
  g_assert_null(ms_snapshot_build(fixture->document, matchup, &error));
  g_assert_nonnull(strstr(error->message, "post"));
  ms_test_wait_to_see(ask(fixture, "report.solve"), error->message);
}

/* Half of the fights take 14 s and a quarter each 4 s and 44 s, so the mean is 19 s. */
static void test_says_that_only_the_mean_is_on_target(Fixture *fixture, gconstpointer data) {
  open_report(fixture,
              ms_test_document("breeds", "name|hp|speed\na|50|0\nb|150|0\nc|450|0", "players",
                               "name|hp|damage|range\np|9|10|50", "encounters",
                               "name|pick|total|target_seconds\ne|one|=none|15..30", "slots",
                               "encounter|breed|weight\ne|a|1\ne|b|2\ne|c|1", NULL),
              "encounters", "e");
  ms_test_wait_to_see(fixture->report,
                      "The mean meets the target of 15..30, but 75% of the wins come sooner.");
  ms_test_type(fixture->document, "encounters", "e", "target_seconds", "10..30");
  ms_test_type(fixture->document, "slots", "#2", "weight", "6");
  ms_test_wait_to_see(fixture->report, "10..30");
  g_assert_false(ms_test_shows(fixture->report, "The mean meets"));
}

static void keep_text(char **kept, const char *text) {
  g_free(*kept);
  *kept = g_strdup(text);
}

static void test_an_undo_in_another_table_is_named(Fixture *fixture, gconstpointer data) {
  open_report(fixture, ms_test_posts(), "breeds", "post");
  g_autofree char *told = NULL;
  g_signal_connect_swapped(fixture->workspace, "message", G_CALLBACK(keep_text), &told);
  MsEdit *edit = ms_edit_begin(fixture->document, "Solve p · hp");
  ms_edit_set(edit, ms_test_column(fixture->document, "players", "hp"),
              ms_test_row(fixture->document, "players", "p"), "5");
  g_assert_true(ms_edit_commit(edit, NULL));
  ms_workspace_undo(fixture->workspace);
  g_assert_cmpstr(told, ==, "Undid “Solve p · hp”");
  g_clear_pointer(&told, g_free);
  ms_workspace_redo(fixture->workspace);
  g_assert_null(told);
}

static void test_runs_are_cleared(Fixture *fixture, gconstpointer data) {
  open_report(fixture,
              ms_test_document("game", "timing\nturns", "breeds", "name|hp\nm|10", "encounters",
                               "name|pick\ne|all", "slots", "encounter|breed\ne|m", "runs",
                               "name\nr", "stages", "run|encounter\nr|e", NULL),
              "runs", "r");
  ms_test_wait_to_see(fixture->report, "Clear rate");
  const char *const actions[] = {"report.sweep", "report.solve", "report.sensitivity"};
  for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
    GtkWidget *window = ask(fixture, actions[i]);
    ms_test_wait_to_see(window, i < 2 ? "Clear rate" : "Rounds to clear");
    g_assert_false(ms_test_shows(window, "Win rate"));
    gtk_window_destroy(GTK_WINDOW(window));
  }
}

static void test_closing_in_the_middle_of_work(Fixture *fixture, gconstpointer data) {
  open_report(fixture, ms_test_duel(), "encounters", "e");
  ms_test_wait_to_see(fixture->report, "fights");
  ask(fixture, "report.sweep");
  ask(fixture, "report.sensitivity");
  ms_test_wait_to_see(ask(fixture, "report.solve"), "fresh seeds");
  ask(fixture, "report.solve");
  ms_test_type(fixture->document, "breeds", "m", "hp", "60");
  g_main_context_iteration(NULL, false);
}

static void test_a_change_that_rounds_to_zero(void) {
  g_autofree char *tiny = ms_change_dup_marked(MS_MEASURE_SECONDS, ms_estimate_exact(-0.004));
  g_assert_cmpstr(tiny, ==, "no change");
  g_autofree char *small = ms_change_dup_marked(MS_MEASURE_SECONDS, ms_estimate_exact(-0.006));
  g_assert_cmpstr(small, ==, "▼ −0.01");
}

static GtkLabel *find_label(GtkWidget *widget, const char *text) {
  GtkLabel *found = GTK_IS_LABEL(widget) && g_str_equal(gtk_label_get_text(GTK_LABEL(widget)), text)
                        ? GTK_LABEL(widget)
                        : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = find_label(child, text);
  return found;
}

static void test_an_aim_is_never_cut(void) {
  g_autoptr(GtkWidget) tile = g_object_ref_sink(g_object_new(MS_TYPE_TILE, NULL));
  GtkWidget *window = g_object_new(GTK_TYPE_WINDOW, "child", tile, NULL);
  ms_tile_show(MS_TILE(tile), MS_MEASURE_HP_LOST_SHARE, (MsTiming){0}, NULL, &(MsBand){12.5, 17.5},
               false);
  gtk_window_present(GTK_WINDOW(window));
  GtkLabel *aim = find_label(tile, "(aim 12.5..17.5)");
  for (int width = 60; width <= 300; width += 20) {
    int height = 0;
    graphene_rect_t bounds;
    gtk_widget_measure(tile, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
    gtk_widget_allocate(tile, width, height, -1, NULL);
    g_assert_true(gtk_widget_compute_bounds(GTK_WIDGET(aim), tile, &bounds));
    g_assert_true(graphene_rect_contains_rect(&GRAPHENE_RECT_INIT(0, 0, width, height), &bounds));
    g_assert_false(pango_layout_is_ellipsized(gtk_label_get_layout(aim)));
  }
  gtk_window_destroy(GTK_WINDOW(window));
}

static void test_solve_leaves_the_goal_alone(Fixture *fixture, gconstpointer data) {
  open_report(fixture, ms_test_posts(), "breeds", "post");
  ms_test_type(fixture->document, "breeds", "post", "target_level", "3");
  ms_test_type(fixture->document, "breeds", "post", "target_seconds", "30..40");
  ms_workspace_go_to(fixture->workspace,
                     (MsPlace){ms_document_table(fixture->document, MS_TABLE_BREEDS),
                               ms_test_column(fixture->document, "breeds", "target_level"),
                               ms_test_row(fixture->document, "breeds", "post")});
  ms_test_wait_to_see(ask(fixture, "report.solve"), "Change post · hp from");
}

static void test_a_caution_leaves_the_name_whole(Fixture *fixture, gconstpointer data) {
  open_report(fixture,
              ms_test_document("breeds", "name|hp|range|target_seconds\nnecromancer|900|20|3..8",
                               "players", "name|hp|damage|range\np|1000|10|20", NULL),
              "breeds", "necromancer");
  ms_workspace_go_to(fixture->workspace,
                     (MsPlace){ms_document_table(fixture->document, MS_TABLE_BREEDS),
                               ms_test_column(fixture->document, "breeds", "hp"),
                               ms_test_row(fixture->document, "breeds", "necromancer")});
  ms_fit_window_present(fixture->report, fixture->workspace);
  GtkWidget *window = ms_test_newest_window();
  ms_test_wait_to_see(window, "is a drastic change");
  gtk_test_widget_wait_for_draw(window);
  PangoLayout *name = gtk_label_get_layout(find_label(window, "necromancer"));
  g_assert_cmpint(pango_layout_get_line_count(name), ==, 1);
}

int main(int argc, char **argv) {
  gtk_test_init(&argc, &argv, NULL);
  adw_init();
  g_test_add("/report/edits", Fixture, NULL, NULL, test_follows_edits, tear_down);
  g_test_add("/report/another-row", Fixture, NULL, NULL, test_another_row_starts_without_figures,
             tear_down);
  g_test_add("/report/healing", Fixture, NULL, NULL, test_healing_shows_the_damage_taken,
             tear_down);
  g_test_add("/report/party", Fixture, NULL, NULL, test_a_party_in_turns, tear_down);
  g_test_add("/report/flipped", Fixture, NULL, NULL, test_replays_a_flipped_fight, tear_down);
  g_test_add("/report/out-of-date", Fixture, NULL, NULL, test_an_answer_goes_out_of_date,
             tear_down);
  g_test_add("/report/opponent", Fixture, NULL, NULL, test_an_answer_follows_the_opponent,
             tear_down);
  g_test_add("/report/figures", Fixture, NULL, NULL, test_shows_the_figures_that_matter, tear_down);
  g_test_add("/report/picture", Fixture, NULL, NULL, test_a_picture_holds_what_is_out_of_sight,
             tear_down);
  g_test_add("/report/solve-no-fight", Fixture, NULL, NULL, test_solve_says_why_there_is_no_fight,
             tear_down);
  g_test_add("/report/time-spread", Fixture, NULL, NULL, test_says_that_only_the_mean_is_on_target,
             tear_down);
  g_test_add("/report/undo-named", Fixture, NULL, NULL, test_an_undo_in_another_table_is_named,
             tear_down);
  g_test_add("/report/solve-labels", Fixture, NULL, NULL, test_solve_follows_edits, tear_down);
  g_test_add("/report/solve-goal", Fixture, NULL, NULL, test_solve_leaves_the_goal_alone,
             tear_down);
  g_test_add_func("/report/aim-whole", test_an_aim_is_never_cut);
  g_test_add("/report/runs", Fixture, NULL, NULL, test_runs_are_cleared, tear_down);
  g_test_add("/report/closing", Fixture, NULL, NULL, test_closing_in_the_middle_of_work, tear_down);
  g_test_add_func("/report/tiny-change", test_a_change_that_rounds_to_zero);
  g_test_add("/report/fit-name", Fixture, NULL, NULL, test_a_caution_leaves_the_name_whole,
             tear_down);
  return g_test_run();
}
