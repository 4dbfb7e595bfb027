/* What a whole window shows, read from its widgets. */
#include "store/bundled.h"
#include "support/sheets.h"
#include "ui/dialogs/column-dialog.h"
#include "ui/dialogs/delete-rows-dialog.h"
#include "ui/grid/grid-private.h"
#include "ui/shell/application.h"
#include "ui/shell/window-private.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/popups.h"
#include "ui/widgets/settings.h"
#include "ui/widgets/theme.h"
#include "widgets.h"

#include <math.h>

/* Markup, a format and a mnemonic, then an end that survives any of them. */
#define END "zq"
#define NAME "<b>&%s_" END

static GtkApplication *application;

static void assert_whole(const char *text) {
  for (const char *end = text; end && (end = strstr(end, END)); end++) {
    g_autofree char *start = g_strndup(text, end - text + strlen(END));
    if (!g_str_has_suffix(start, NAME))
      g_error("a name was not kept as text in “%s”", text);
  }
}

static void assert_names_whole(GtkWidget *widget) {
  assert_whole(ms_widget_tooltip(widget));
  if (GTK_IS_LABEL(widget))
    assert_whole(gtk_label_get_text(GTK_LABEL(widget)));
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    assert_names_whole(child);
}

static void expect(gpointer window, const char *text) {
  g_test_message("expecting “%s”", text);
  ms_test_wait_to_see(window, text);
  assert_names_whole(window);
}

static void expect_dialog(const char *text) {
  GtkWidget *dialog = ms_test_newest_window();
  expect(dialog, text);
  gtk_window_close(GTK_WINDOW(dialog));
}

static GtkWidget *find(GtkWidget *widget, const char *type) {
  GtkWidget *found = g_str_equal(G_OBJECT_TYPE_NAME(widget), type) ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = find(child, type);
  return found;
}

static MsWindow *open_window(MsDocument *document, const char *name) {
  g_autoptr(MsOpenProject) opened = ms_open_project_new(document, name, false);
  return ms_window_show_project(ms_window_new(application), opened);
}

static void close_window(MsWindow *window) {
  window->discarding = true;
  gtk_window_close(GTK_WINDOW(window));
}

static MsDocument *new_named_document(void) {
  return ms_test_document(
      "breeds",
      "name|parent|hp|damage|patterns|" NAME ":int\n" NAME "||40|2|" NAME "|1\nooze|" NAME "||||",
      "players", "name|hp|damage\n" NAME "|500|10", "skills",
      "name|kind|radius|damage\n" NAME "|area|1|1", "patterns", "name\n" NAME, "steps",
      "pattern|skill|anchor\n" NAME "|" NAME "|target", "encounters", "name\n" NAME, "slots",
      "encounter|breed|weight\n" NAME "|" NAME "|100", NULL);
}

static void test_names_in_the_fight(void) {
  g_autoptr(MsDocument) document = new_named_document();
  MsWindow *window = open_window(document, NAME);
  expect(window->title, NAME);
  expect(window, "Results");
  GtkWidget *report = find(GTK_WIDGET(window), "MsReportView");
  expect(report, "gainst " NAME);
  static const char *const QUESTIONS[] = {"report.solve", "report.sensitivity"};
  for (guint i = 0; i < G_N_ELEMENTS(QUESTIONS); i++) {
    gtk_widget_activate_action(report, QUESTIONS[i], NULL);
    expect_dialog(NAME);
  }

  GtkWidget *log = find(GTK_WIDGET(window), "MsEventLog");
  gtk_stack_set_visible_child(GTK_STACK(gtk_widget_get_parent(log)), log);
  expect(log, NAME);

  GtkWidget *results = find(find(GTK_WIDGET(window), "MsResultsButton"), "GtkMenuButton");
  gtk_menu_button_popup(GTK_MENU_BUTTON(results));
  expect(gtk_menu_button_get_popover(GTK_MENU_BUTTON(results)), NAME);
  gtk_menu_button_popdown(GTK_MENU_BUTTON(results));

  ms_test_type(document, "breeds", NAME, "hp", NAME);
  expect(find(GTK_WIDGET(window), "MsArenaPanel"), NAME);
  close_window(window);
}

static void test_names_in_panels_and_dialogs(void) {
  g_autoptr(MsDocument) document = new_named_document();
  MsWindow *window = open_window(document, NAME);
  GtkWidget *widget = GTK_WIDGET(window);
  MsTable *breeds = ms_document_table(document, MS_TABLE_BREEDS);

  ms_workspace_tell(window->workspace, "toast %s", NAME);
  expect(window, "toast " NAME);
  gtk_widget_activate_action(widget, "editor.panel", "s", "uses");
  expect(window, "“" NAME "” is used");
  gtk_widget_activate_action(widget, "editor.go-to", NULL);
  gtk_editable_set_text(GTK_EDITABLE(find(find(widget, "MsGoTo"), "GtkEntry")), END);
  expect(find(widget, "MsGoTo"), NAME);

  ms_delete_rows_ask(widget, window->workspace, breeds, ms_table_rows(breeds), 1);
  expect_dialog("Delete “" NAME "”?");
  ms_column_dialog_delete(widget, window->workspace, ms_table_find_column(breeds, NAME));
  expect_dialog("Column “" NAME "”?");

  ms_test_type(document, "breeds", NAME, "hp", NAME);
  gtk_widget_activate_action(widget, "editor.next-problem", NULL);
  expect(find(widget, "MsProblemPanel"), NAME);
  gtk_widget_activate_action(widget, "win.export", "s", "json");
  expect_dialog(NAME);
  gtk_widget_activate_action(widget, "win.changes", NULL);
  expect_dialog(NAME);
  gtk_window_close(GTK_WINDOW(window));
  expect_dialog("“" NAME "” has unsaved edits");

  ms_workspace_show_table(window->workspace, ms_document_table(document, MS_TABLE_ENCOUNTERS));
  expect(window, "Total 100");
  close_window(window);
}

static void test_names_of_files(void) {
  g_autofree char *path = g_build_filename(g_get_home_dir(), NAME, NULL);
  g_assert_true(g_file_set_contents(path, "name,hp," NAME "\n" NAME ",5,1\n", -1, NULL));
  ms_settings_add_recent(path);
  MsWindow *window = ms_window_new(application);
  gtk_window_present(GTK_WINDOW(window));
  expect(window, NAME);
  expect(window, "~");
  ms_window_open(window, path);
  expect(ms_test_newest_window(), "added");
  expect_dialog(NAME);
  close_window(window);
}

static void test_messages_take_turns(void) {
  g_autoptr(MsDocument) document = ms_document_new();
  MsWindow *window = open_window(document, "i");
  ms_dialog_tell(GTK_WIDGET(window), "First", "");
  GtkWidget *first = ms_test_newest_window();
  ms_dialog_tell(GTK_WIDGET(window), "Second", "");
  ms_test_wait_to_see(first, "First");
  g_assert_false(gtk_widget_get_visible(ms_test_newest_window()));
  gtk_window_close(GTK_WINDOW(first));
  expect_dialog("Second");
  g_assert_false(ms_dialog_is_open(GTK_WIDGET(window)));
  close_window(window);
}

static void count_call(guint *count) {
  ++*count;
}

static void test_undo_takes_its_toast_away(void) {
  g_autoptr(MsDocument) document = new_named_document();
  MsWindow *window = open_window(document, "game");
  ms_test_type(document, "breeds", "ooze", "hp", "7");
  ms_workspace_tell(window->workspace, "Set a cell");
  expect(window, "Set a cell");
  guint dismissals = 0;
  g_signal_connect_swapped(window->toast, "dismissed", G_CALLBACK(count_call), &dismissals);
  gtk_widget_activate_action(GTK_WIDGET(window), "win.undo", NULL);
  g_assert_cmpuint(dismissals, ==, 1);
  gtk_widget_activate_action(GTK_WIDGET(window), "win.redo", NULL);
  close_window(window);
}

static guint count_badges(GtkWidget *widget) {
  guint count = gtk_widget_has_css_class(widget, "problem-badge") && gtk_widget_get_visible(widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    count += count_badges(child);
  return count;
}

static void test_a_missed_target_keeps_its_badge(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|target_seconds\nrat|10|90..99", "encounters", "name\nden", NULL);
  MsWindow *window = open_window(document, "game");
  gtk_widget_activate_action(GTK_WIDGET(window), "editor.panel", "s", "problems");
  expect(window, "sooner than the target");
  expect(window, "no slot that can spawn");
  GtkWidget *sidebar = find(GTK_WIDGET(window), "MsSidebar");
  ms_panel_flush(MS_PANEL(sidebar));
  g_assert_cmpuint(count_badges(sidebar), ==, 2);
  close_window(window);
}

static void test_a_form_closed_in_mid_typing(void) {
  g_autoptr(MsDocument) document = ms_document_new();
  MsWindow *window = open_window(document, "game");
  ms_table_dialog_add(GTK_WIDGET(window), window->workspace);
  GtkWidget *form = ms_test_newest_window();
  ms_test_wait_to_see(form, "lookup()");
  gtk_editable_set_text(GTK_EDITABLE(find(form, "AdwEntryRow")), "loot");
  g_assert_nonnull(g_main_context_find_source_by_funcs_user_data(NULL, &g_timeout_funcs, form));
  gtk_window_close(GTK_WINDOW(form));
  g_assert_null(g_main_context_find_source_by_funcs_user_data(NULL, &g_timeout_funcs, form));
  close_window(window);
}

static void test_a_list_closes_with_its_dialog(void) {
  g_autoptr(MsDocument) document = new_named_document();
  MsWindow *window = open_window(document, "game");
  MsTable *breeds = ms_document_table(document, MS_TABLE_BREEDS);
  ms_delete_rows_ask(GTK_WIDGET(window), window->workspace, breeds, ms_table_rows(breeds), 1);
  GtkWidget *dialog = ms_test_newest_window();
  ms_test_wait_to_see(dialog, "Replace with");
  g_autoptr(GtkWidget) list = g_object_ref(find(find(dialog, "GtkDropDown"), "GtkPopover"));
  gtk_popover_popup(GTK_POPOVER(list));
  g_assert_true(gtk_widget_get_visible(list));
  gtk_window_close(GTK_WINDOW(dialog));
  g_assert_false(gtk_widget_get_visible(list));
  close_window(window);
}

static int least_width(const char *text) {
  g_autoptr(GtkWidget) label =
      g_object_ref_sink(g_object_new(GTK_TYPE_LABEL, "label", "바뀔 글", "wrap", TRUE, NULL));
  gtk_label_set_text(GTK_LABEL(label), text);
  int width = 0;
  gtk_widget_measure(label, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  return width;
}

/* GTK shows no tooltip until the pointer moves within the widget. */
static void hover(GtkWidget *widget, int nudge) {
  GtkNative *window = gtk_widget_get_native(widget);
  double left, top, x, y;
  gtk_native_get_surface_transform(window, &left, &top);
  g_assert_true(gtk_widget_translate_coordinates(widget, GTK_WIDGET(window), nudge,
                                                 gtk_widget_get_height(widget) / 2.0, &x, &y));
  g_autofree char *command = g_strdup_printf(
      "xdotool getactivewindow mousemove --window %%1 %.0f %.0f", left + x, top + y);
  g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, NULL, NULL));
}

static GtkWidget *wait_for_tooltip(MsWindow *window, GtkWidget *widget) {
  for (int nudge = 0;; nudge++) {
    GtkWidget *tooltip = find(GTK_WIDGET(window), "GtkTooltipWindow");
    if (tooltip && gtk_widget_get_mapped(tooltip))
      return tooltip;
    g_assert_cmpint(nudge, <, 60);
    hover(widget, 4 + nudge % 2);
    gint64 end = g_get_monotonic_time() + G_TIME_SPAN_SECOND;
    while (g_get_monotonic_time() < end)
      if (!g_main_context_iteration(NULL, false))
        g_usleep(1000);
  }
}

static void count(guint *times) {
  ++*times;
}

static void test_a_tooltip_outlasts_new_results(void) {
  g_autoptr(MsDocument) document = ms_test_document(
      "breeds", "name|hp|damage\npost|80|1", "players", "name|hp|damage|range\np|500|10|100", NULL);
  MsWindow *window = open_window(document, "posts");
  GtkWidget *report = find(GTK_WIDGET(window), "MsReportView");
  ms_test_wait_to_see(report, "7.0 s");
  GtkWidget *tooltip = wait_for_tooltip(window, window->export_button);
  guint times_hidden = 0;
  g_signal_connect_swapped(tooltip, "unmap", G_CALLBACK(count), &times_hidden);
  ms_test_type(document, "breeds", "post", "hp", "120");
  ms_test_wait_to_see(report, "11.0 s");
  g_assert_cmpuint(times_hidden, ==, 0);
  g_signal_handlers_disconnect_by_data(tooltip, &times_hidden);
  close_window(window);
}

static void test_a_rare_long_parent_is_not_cut(void) {
  g_autoptr(GString) breeds = g_string_new("name|parent\nthe elder slime of the marsh|\n"
                                           "heir|the elder slime of the marsh\nrat|");
  for (int i = 0; i < 30; i++)
    g_string_append_printf(breeds, "\nrat %d|rat", i);
  g_autoptr(MsDocument) document = ms_test_document("breeds", breeds->str, NULL);
  g_autoptr(MsWorkspace) workspace = ms_workspace_new(document);
  GtkWidget *grid = ms_grid_new(workspace);
  GtkWidget *scrolled = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", grid, NULL);
  GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "child", scrolled, "default-width", 1400, NULL);
  gtk_window_present(window);
  gtk_test_widget_wait_for_draw(GTK_WIDGET(window));
  static const int ZOOMS[] = {120, 100};
  for (guint i = 0; i < G_N_ELEMENTS(ZOOMS); i++) {
    g_settings_set_int(ms_settings_get(), "zoom", ZOOMS[i]);
    gtk_test_widget_wait_for_draw(GTK_WIDGET(window));
    ms_grid_measure(MS_GRID(grid));
    g_assert_true(ms_grid_cell_fits(MS_GRID(grid), (MsSpot){.line = 1, .field = 1}));
  }
  gtk_window_destroy(window);
}

/* Enter takes the cursor to the next row before the grid is drawn again. */
static void test_a_typed_name_is_not_cut(void) {
  g_autoptr(MsDocument) document =
      ms_test_document("breeds", "name|parent\nrat|\nheir|rat\nbat|", NULL);
  g_autoptr(MsWorkspace) workspace = ms_workspace_new(document);
  GtkWidget *grid = ms_grid_new(workspace);
  GtkWidget *scrolled = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", grid, NULL);
  GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "child", scrolled, "default-width", 600, NULL);
  gtk_window_present(window);
  gtk_test_widget_wait_for_draw(GTK_WIDGET(window));
  MsSpot heir = {.line = 1};
  ms_view_move_to(ms_workspace_view(workspace), heir);
  g_assert_true(ms_grid_enter(MS_GRID(grid), "thunder rat king", false));
  ms_view_move_to(ms_workspace_view(workspace), (MsSpot){.line = 2});
  ms_grid_measure(MS_GRID(grid));
  g_assert_true(ms_grid_cell_fits(MS_GRID(grid), heir));
  gtk_window_destroy(window);
}

static void test_a_broken_word_gets_no_hyphen(void) {
  g_autoptr(GtkLabel) label = g_object_ref_sink(g_object_new(
      GTK_TYPE_LABEL, "label", "mmmm", "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  int width = 0;
  gtk_widget_measure(GTK_WIDGET(label), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  g_assert_cmpint(width, ==, least_width("m"));
}

static void test_korean_wraps_between_words(void) {
  int syllable = least_width("가");
  g_assert_cmpint(least_width("가가가가"), >, 3 * syllable);
  g_assert_cmpint(least_width("가 가가가가\n가가 가"), ==, least_width("가가가가"));
  g_assert_cmpint(least_width("가가가가가가가가가가가가가가가가가가가가"), ==, syllable);
}

static void test_templates_fight_at_once(void) {
  static const char *const OPPONENTS[MS_N_TEMPLATES] = {"gainst hero", "gainst party",
                                                        "gainst partner", "gainst survivor"};
  for (guint i = 0; i < MS_N_TEMPLATES; i++) {
    MsWindow *window = ms_window_new(application);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.new-from-template", "u", i);
    expect(window, OPPONENTS[i]);
    /* Saving must ask for a place, and never write into the template. */
    g_assert_null(ms_open_project_origin(window->opened));
    close_window(window);
  }
}

/* Follows each link on screen under `widget`, and comes back. */
static guint follow_links(GtkWidget *help, GtkWidget *widget) {
  guint count = 0;
  g_auto(GStrv) parts = g_regex_split_simple(
      "<a href=\"([^\":]*)\"", GTK_IS_LABEL(widget) ? gtk_label_get_label(GTK_LABEL(widget)) : "",
      0, 0);
  GtkStack *pages = GTK_STACK(find(help, "GtkStack"));
  GtkWidget *here = gtk_stack_get_visible_child(pages);
  for (guint i = 1; i < g_strv_length(parts); i += 2, count++) {
    gboolean followed = FALSE;
    g_test_message("following %s", parts[i]);
    g_signal_emit_by_name(widget, "activate-link", parts[i], &followed);
    g_assert_true(parts[i][0] == '#' ||
                  g_str_has_prefix(parts[i], gtk_stack_get_visible_child_name(pages)));
    const char *anchor = strchr(parts[i], '#');
    GtkWidget *block = gtk_widget_get_first_child(
        g_object_get_data(G_OBJECT(gtk_stack_get_visible_child(pages)), "ms-blocks"));
    while (anchor && block && !g_str_equal(gtk_widget_get_name(block), anchor + 1))
      block = gtk_widget_get_next_sibling(block);
    g_assert_nonnull(block);
    if (gtk_stack_get_visible_child(pages) != here)
      gtk_widget_activate_action(help, "help.back", NULL);
    g_assert_true(gtk_stack_get_visible_child(pages) == here);
  }
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    count += follow_links(help, child);
  return count;
}

static void test_help_has_every_page_and_link(void) {
  MsWindow *window = ms_window_new(application);
  g_action_group_activate_action(G_ACTION_GROUP(application), "help", NULL);
  GtkWidget *help = ms_test_newest_window();
  ms_test_wait_to_see(help, "Tutorial");
  GtkListBox *contents = GTK_LIST_BOX(find(help, "GtkListBox"));
  GtkStack *pages = GTK_STACK(find(help, "GtkStack"));
  guint n_links = 0;
  for (int i = 0; gtk_list_box_get_row_at_index(contents, i); i++) {
    gtk_list_box_select_row(contents, gtk_list_box_get_row_at_index(contents, i));
    n_links += follow_links(help, gtk_stack_get_visible_child(pages));
  }
  g_assert_cmpuint(n_links, >, 100);
  g_autoptr(GDir) docs = g_dir_open(g_test_get_filename(G_TEST_DIST, "docs", NULL), 0, NULL);
  for (const char *name; (name = g_dir_read_name(docs));)
    if (g_str_has_suffix(name, ".md") && !gtk_stack_get_child_by_name(pages, name))
      g_error("Help lacks %s", name);
  gtk_window_destroy(GTK_WINDOW(help));
  gtk_window_destroy(GTK_WINDOW(window));
}

/* Relative luminance and contrast, as WCAG 2 defines them. */
static double luminance(GdkRGBA color) {
  double parts[] = {color.red, color.green, color.blue};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    parts[i] = parts[i] <= 0.04045 ? parts[i] / 12.92 : pow((parts[i] + 0.055) / 1.055, 2.4);
  return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2];
}

static double contrast(GdkRGBA a, GdkRGBA b) {
  return (fmax(luminance(a), luminance(b)) + 0.05) / (fmin(luminance(a), luminance(b)) + 0.05);
}

static void assert_inks_readable(const MsTheme *theme, GdkRGBA under) {
  const GdkRGBA inks[] = {theme->text,  theme->dim_text, theme->accent,
                          theme->error, theme->warning,  theme->success};
  for (guint i = 0; i < G_N_ELEMENTS(inks); i++)
    g_assert_cmpfloat(contrast(inks[i], under), >=, 4.5);
}

static void test_contrast(void) {
  AdwStyleManager *style = adw_style_manager_get_default();
  for (int dark = 0; dark <= 1; dark++) {
    adw_style_manager_set_color_scheme(style, dark ? ADW_COLOR_SCHEME_FORCE_DARK
                                                   : ADW_COLOR_SCHEME_FORCE_LIGHT);
    const MsTheme *theme = ms_theme_get();
    assert_inks_readable(theme, theme->background);
    assert_inks_readable(theme, theme->header_background);
    g_assert_cmpfloat(contrast(theme->on_accent_fill, theme->accent_fill), >=, 4.5);
    for (int heat = -1; heat <= 1; heat++) {
      GdkRGBA wash = ms_theme_heat(heat);
      assert_inks_readable(ms_theme_get_on_wash(),
                           ms_rgba_mix(theme->background, wash, wash.alpha));
    }
  }
  static const guint32 creatures[] = {0x000000, 0x0000ff, 0x4a3c8c, 0x800000, 0x003000};
  for (guint i = 0; i < G_N_ELEMENTS(creatures); i++)
    g_assert_cmpfloat(
        contrast(ms_rgba_from_rgb(ms_theme_visible_rgb(creatures[i])), ms_theme_get()->background),
        >=, 3);
  adw_style_manager_set_color_scheme(style, ADW_COLOR_SCHEME_DEFAULT);
}

int main(int argc, char **argv) {
  gtk_test_init(&argc, &argv, NULL);
  application = GTK_APPLICATION(ms_application_new());
  g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
  g_test_add_func("/shell/names/fight", test_names_in_the_fight);
  g_test_add_func("/shell/names/panels-and-dialogs", test_names_in_panels_and_dialogs);
  g_test_add_func("/shell/names/files", test_names_of_files);
  g_test_add_func("/shell/messages-take-turns", test_messages_take_turns);
  g_test_add_func("/shell/undo-dismisses-toast", test_undo_takes_its_toast_away);
  g_test_add_func("/shell/badges", test_a_missed_target_keeps_its_badge);
  g_test_add_func("/shell/form-closed-in-mid-typing", test_a_form_closed_in_mid_typing);
  g_test_add_func("/shell/list-closes-with-its-dialog", test_a_list_closes_with_its_dialog);
  g_test_add_func("/shell/tooltip-outlasts-results", test_a_tooltip_outlasts_new_results);
  g_test_add_func("/shell/long-parent", test_a_rare_long_parent_is_not_cut);
  g_test_add_func("/shell/typed-name", test_a_typed_name_is_not_cut);
  g_test_add_func("/shell/no-hyphen", test_a_broken_word_gets_no_hyphen);
  g_test_add_func("/shell/korean-wraps-between-words", test_korean_wraps_between_words);
  g_test_add_func("/shell/templates-fight-at-once", test_templates_fight_at_once);
  g_test_add_func("/shell/help", test_help_has_every_page_and_link);
  g_test_add_func("/shell/contrast", test_contrast);
  return g_test_run();
}
