#include "model/pictures.h"
#include "ui/editor/editor.h"
#include "ui/shell/application.h"
#include "ui/shell/welcome.h"
#include "ui/shell/window-private.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/popups.h"
#include "ui/widgets/settings.h"
#include "ui/widgets/typing-watch.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(MsWindow, ms_window, ADW_TYPE_APPLICATION_WINDOW)

enum { TOAST_SECONDS = 4, LONGEST_TOAST = 90 };

/* The editor's properties that are remembered, under the same names. */
static const char *const LAYOUT[] = {"show-simulation", "simulation-width", "show-tables",
                                     "show-panels",     "panels-height",    "show-form",
                                     "form-width"};

static void show_details(AdwToast *toast, MsWindow *self) {
  ms_dialog_tell(GTK_WIDGET(self), NULL, g_object_get_data(G_OBJECT(toast), "text"));
}

static void dismiss_toast(MsWindow *self) {
  if (self->toast)
    adw_toast_dismiss(self->toast);
}

AdwToast *ms_window_toast(MsWindow *self, const char *format, ...) {
  va_list values;
  va_start(values, format);
  g_autofree char *text = g_strdup_vprintf(format, values);
  va_end(values);
  dismiss_toast(self);
  g_autofree char *markup = g_markup_escape_text(text, -1);
  AdwToast *toast = adw_toast_new(markup);
  adw_toast_set_timeout(toast, TOAST_SECONDS);
  g_set_weak_pointer(&self->toast, toast);
  g_object_set_data_full(G_OBJECT(toast), "text", g_steal_pointer(&text), g_free);
  adw_toast_overlay_add_toast(self->toasts, toast);
  return toast;
}

/* A toast has one line, so a long message gets a button that shows all of it. */
static void on_message(MsWindow *self, const char *text) {
  AdwToast *toast = ms_window_toast(self, "%s", text);
  if (g_utf8_strlen(text, -1) <= LONGEST_TOAST)
    return;
  adw_toast_set_timeout(toast, 3 * TOAST_SECONDS);
  adw_toast_set_button_label(toast, _("_Details"));
  g_signal_connect_object(toast, "button-clicked", G_CALLBACK(show_details), self, 0);
}

static void on_reloaded(MsWindow *self) {
  AdwToast *toast = ms_window_toast(self, _("“%s” changed on disk and was reloaded"),
                                    ms_open_project_name(self->opened));
  adw_toast_set_button_label(toast, _("_Undo"));
  adw_toast_set_action_name(toast, "win.undo");
}

/* By now the typing may have been cancelled, or the other change settled. */
static void settle_theirs(GtkWindow *window) {
  MsWindow *self = MS_WINDOW(window);
  if (!self->opened || !ms_open_project_theirs(self->opened))
    return;
  if (!ms_open_project_is_unsaved(self->opened) && ms_open_project_take_theirs(self->opened, NULL))
    on_reloaded(self);
  else
    ms_window_ask_about_theirs(self);
}

static void on_diverged(MsWindow *self) {
  ms_typing_wait(GTK_WINDOW(self), settle_theirs);
}

static gboolean is_typing(MsWindow *self) {
  return ms_typing_is_unfinished(GTK_WINDOW(self));
}

char *ms_window_dup_stem(MsWindow *self) {
  char *stem = g_strdup(ms_open_project_name(self->opened));
  if (g_str_has_suffix(stem, MS_PROJECT_SUFFIX))
    stem[strlen(stem) - strlen(MS_PROJECT_SUFFIX)] = '\0';
  return stem;
}

char *ms_window_dup_folder(MsWindow *self) {
  const MsOrigin *origin = self->opened ? ms_open_project_origin(self->opened) : NULL;
  return origin ? g_path_get_dirname(origin->path) : NULL;
}

static void refresh_title(MsWindow *self) {
  g_autofree char *folder = ms_window_dup_folder(self);
  g_autofree char *place = folder ? ms_dup_shown_path(folder) : g_strdup(_("Not saved yet"));
  g_autofree char *title = g_strconcat(ms_open_project_is_unsaved(self->opened) ? "• " : "",
                                       ms_open_project_name(self->opened), NULL);
  if (g_strcmp0(title, gtk_window_get_title(GTK_WINDOW(self))) != 0)
    gtk_window_set_title(GTK_WINDOW(self), title);
  adw_window_title_set_title(self->title, title);
  adw_window_title_set_subtitle(self->title, place);
}

static void refresh_history(MsWindow *self) {
  MsDocument *document = self->opened ? ms_open_project_document(self->opened) : NULL;
  const char *undo = document ? ms_document_undo_label(document) : NULL;
  const char *redo = document ? ms_document_redo_label(document) : NULL;
  g_autofree char *undo_text = undo ? g_strdup_printf(_("Undo “%s”"), undo) : g_strdup(_("Undo"));
  g_autofree char *redo_text = redo ? g_strdup_printf(_("Redo “%s”"), redo) : g_strdup(_("Redo"));
  ms_widget_set_tooltip(self->undo_button, undo_text);
  ms_widget_set_tooltip(self->redo_button, redo_text);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "win.undo", undo != NULL);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "win.redo", redo != NULL);
}

static bool is_busy(MsWindow *self) {
  return self->n_jobs > 0 || (self->opened && ms_open_project_is_saving(self->opened));
}

static gboolean close_later(gpointer window) {
  gtk_window_close(window);
  return G_SOURCE_REMOVE;
}

void ms_window_refresh(MsWindow *self) {
  static const char *const NEED_PROJECT[] = {
      "win.save",          "win.save-as", "win.save-as-folder", "win.export",    "win.export-as",
      "win.export-preset", "win.presets", "win.export-again",   "win.live-link", "win.changes"};
  bool has_project = self->opened != NULL;
  for (guint i = 0; i < G_N_ELEMENTS(NEED_PROJECT); i++)
    gtk_widget_action_set_enabled(GTK_WIDGET(self), NEED_PROJECT[i], has_project);
  gtk_widget_set_visible(self->history_buttons, has_project);
  gtk_widget_set_visible(self->export_button, has_project);
  gtk_widget_set_visible(self->simulate_button, has_project);
  gtk_spinner_set_spinning(self->spinner, is_busy(self));
  gtk_widget_set_visible(GTK_WIDGET(self->content), has_project || !is_busy(self));
  refresh_history(self);
  if (has_project) {
    const MsOrigin *origin = ms_open_project_origin(self->opened);
    ms_link_button_set_project(self->link_button, ms_open_project_document(self->opened),
                               origin ? origin->path : NULL);
    refresh_title(self);
  }
  if (self->closing && !is_busy(self)) {
    self->closing = false;
    g_idle_add_full(G_PRIORITY_DEFAULT, close_later, g_object_ref(self), g_object_unref);
  }
}

static void remember_layout(MsWindow *self) {
  GSettings *settings = ms_settings_get();
  int width, height;
  gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  g_settings_set(settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean(settings, "maximized", gtk_window_is_maximized(GTK_WINDOW(self)));
  for (guint i = 0; self->opened && i < G_N_ELEMENTS(LAYOUT); i++) {
    g_auto(GValue) value = G_VALUE_INIT;
    g_object_get_property(G_OBJECT(adw_bin_get_child(self->content)), LAYOUT[i], &value);
    if (G_VALUE_HOLDS_BOOLEAN(&value))
      g_settings_set_boolean(settings, LAYOUT[i], g_value_get_boolean(&value));
    else
      g_settings_set_int(settings, LAYOUT[i], g_value_get_int(&value));
  }
}

static void drop_project(MsWindow *self) {
  if (self->opened) {
    g_signal_handlers_disconnect_by_data(self->opened, self);
    g_signal_handlers_disconnect_by_data(self->workspace, self);
    ms_open_project_abandon(self->opened);
  }
  g_clear_object(&self->workspace);
  g_clear_object(&self->opened);
}

static void show_editor(MsWindow *self) {
  GtkWidget *editor = ms_editor_new(self->workspace);
  for (guint i = 0; i < G_N_ELEMENTS(LAYOUT); i++) {
    g_autoptr(GVariant) setting = g_settings_get_value(ms_settings_get(), LAYOUT[i]);
    g_auto(GValue) value = G_VALUE_INIT;
    g_dbus_gvariant_to_gvalue(setting, &value);
    g_object_set_property(G_OBJECT(editor), LAYOUT[i], &value);
  }
  gtk_widget_insert_action_group(GTK_WIDGET(self), "editor", ms_editor_actions(MS_EDITOR(editor)));
  adw_bin_set_child(self->content, editor);
  /* The welcome page was hidden during the load, and nothing hidden keeps the focus. */
  gtk_widget_set_visible(GTK_WIDGET(self->content), TRUE);
  gtk_widget_grab_focus(editor);
}

static void take_project(MsWindow *self, MsOpenProject *opened) {
  drop_project(self);
  self->opened = g_object_ref(opened);
  self->workspace = ms_workspace_new(ms_open_project_document(opened));
  if (ms_open_project_origin(opened)) {
    g_autoptr(GFile) file = g_file_new_for_path(ms_open_project_origin(opened)->path);
    ms_workspace_set_project(self->workspace, file);
  }
  g_object_connect(opened, "swapped-signal::changed", ms_window_refresh, self,
                   "swapped-signal::reloaded", on_reloaded, self, "swapped-signal::diverged",
                   on_diverged, self, "swapped-signal::is-typing", is_typing, self,
                   "swapped-signal::trouble", on_message, self, NULL);
  g_signal_connect_swapped(self->workspace, "message", G_CALLBACK(on_message), self);
  show_editor(self);
  ms_window_recall_export(self);
  ms_window_refresh(self);
}

static bool has_nothing_to_lose(MsWindow *self) {
  if (!self->opened)
    return true;
  ms_workspace_finish_typing(self->workspace);
  return !ms_open_project_origin(self->opened) && !ms_open_project_is_saving(self->opened) &&
         !ms_open_project_is_unsaved(self->opened) && !ms_dialog_is_open(GTK_WIDGET(self)) &&
         !ms_document_redo_label(ms_open_project_document(self->opened));
}

MsWindow *ms_window_show_project(MsWindow *self, MsOpenProject *opened) {
  if (self->opened)
    remember_layout(self);
  MsWindow *window = has_nothing_to_lose(self)
                         ? self
                         : ms_window_new(gtk_window_get_application(GTK_WINDOW(self)));
  take_project(window, opened);
  gtk_window_present(GTK_WINDOW(window));
  return window;
}

static void undo(GtkWidget *widget, const char *action, GVariant *parameter) {
  dismiss_toast(MS_WINDOW(widget));
  ms_workspace_undo(MS_WINDOW(widget)->workspace);
}

static void redo(GtkWidget *widget, const char *action, GVariant *parameter) {
  dismiss_toast(MS_WINDOW(widget));
  ms_workspace_redo(MS_WINDOW(widget)->workspace);
}

static gboolean close_request(GtkWindow *window) {
  MsWindow *self = MS_WINDOW(window);
  if (self->workspace)
    ms_workspace_finish_typing(self->workspace);
  if (is_busy(self)) {
    self->closing = true;
    return GDK_EVENT_STOP;
  }
  remember_layout(self);
  if (self->opened && ms_open_project_is_unsaved(self->opened) && !self->discarding) {
    ms_window_ask_to_close(self);
    return GDK_EVENT_STOP;
  }
  /* Something may hold on to the window after it has closed, even past the end of the program. */
  if (self->opened)
    ms_open_project_abandon(self->opened);
  return GTK_WINDOW_CLASS(ms_window_parent_class)->close_request(window);
}

/* Some file systems report no changes, and a designer who comes back has often just pulled. */
static void on_active_changed(MsWindow *self) {
  if (!self->opened || !gtk_window_is_active(GTK_WINDOW(self)))
    return;
  ms_open_project_check_disk(self->opened);
  ms_document_recheck_pictures(ms_open_project_document(self->opened));
}

static gboolean return_focus(gpointer window) {
  MsWindow *self = window;
  GtkWidget *focus = gtk_window_get_focus(window);
  if (self->opened && (!focus || gtk_widget_get_ancestor(focus, ADW_TYPE_HEADER_BAR)))
    gtk_widget_grab_focus(adw_bin_get_child(self->content));
  return G_SOURCE_REMOVE;
}

/* A menu leaves the focus on its button, where typing would go nowhere. */
static void on_menu_closed(MsWindow *self) {
  g_idle_add_full(G_PRIORITY_DEFAULT, return_focus, g_object_ref(self), g_object_unref);
}

static void dispose(GObject *object) {
  MsWindow *self = MS_WINDOW(object);
  drop_project(self);
  g_clear_weak_pointer(&self->toast);
  g_clear_pointer(&self->export_folder, g_free);
  g_clear_pointer(&self->export_workbook, g_free);
  g_clear_pointer(&self->chosen_preset, g_free);
  g_clear_pointer(&self->export_preset, g_free);
  G_OBJECT_CLASS(ms_window_parent_class)->dispose(object);
}

static void ms_window_class_init(MsWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  GTK_WINDOW_CLASS(class)->close_request = close_request;

  gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/shell/window.ui");
  gtk_widget_class_bind_template_child(widget_class, MsWindow, title);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, content);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, history_buttons);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, undo_button);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, redo_button);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, export_button);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, simulate_button);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, open_button);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, menu_button);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, spinner);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, recent_menu);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, examples_menu);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, new_menu);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, templates_menu);
  gtk_widget_class_bind_template_child(widget_class, MsWindow, formats_menu);

  gtk_widget_class_install_action(widget_class, "win.undo", NULL, undo);
  gtk_widget_class_install_action(widget_class, "win.redo", NULL, redo);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_y, GDK_CONTROL_MASK, "win.redo", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                      "win.redo", NULL);
  ms_window_install_open(widget_class);
  ms_window_install_save(widget_class);
  ms_window_install_export(widget_class);
}

static void ms_window_init(MsWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  int width, height;
  g_settings_get(ms_settings_get(), "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size(GTK_WINDOW(self), width, height);
  if (g_settings_get_boolean(ms_settings_get(), "maximized"))
    gtk_window_maximize(GTK_WINDOW(self));
  /* Otherwise one window's dialog would block them all. */
  g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
  gtk_window_group_add_window(group, GTK_WINDOW(self));
  g_signal_connect(self, "notify::is-active", G_CALLBACK(on_active_changed), NULL);
  GtkWidget *menus[] = {self->open_button, self->export_button, self->menu_button};
  for (guint i = 0; i < G_N_ELEMENTS(menus); i++) {
    g_autoptr(GObject) popover = NULL;
    g_object_get(menus[i], "popover", &popover, NULL);
    g_signal_connect_object(popover, "closed", G_CALLBACK(on_menu_closed), self, G_CONNECT_SWAPPED);
  }
  adw_bin_set_child(self->content, ms_welcome_new(G_MENU_MODEL(self->new_menu)));
  ms_window_init_open(self);
  ms_window_init_export(self);
  ms_window_refresh(self);
}

MsWindow *ms_window_new(GtkApplication *application) {
  return g_object_new(MS_TYPE_WINDOW, "application", application, NULL);
}
