/* The Export button: choosing a format and a place, and exporting in the background. */
#include "exchange/export/export-job.h"
#include "exchange/export/export-refusal.h"
#include "model/problem.h"
#include "ui/export/changes-window.h"
#include "ui/export/presets-window.h"
#include "ui/shell/window-private.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/popups.h"
#include "ui/widgets/settings.h"

#include <glib/gi18n.h>

#define WORKBOOK_SUFFIX ".xlsx"

typedef struct {
  MsWindow *window;
  MsExportJob *job;
} Export;

static void remember(MsWindow *self, const MsExportFormat *format, const char *preset,
                     const char *folder, const char *workbook) {
  g_free(self->export_folder);
  g_free(self->export_workbook);
  g_free(self->export_preset);
  self->export_format = format;
  self->export_folder = g_strdup(folder);
  self->export_preset = g_strdup(preset);
  self->export_workbook = g_strdup(workbook);
  g_autofree char *path = format ? g_build_filename(folder, workbook, NULL) : NULL;
  g_autofree char *shown = format ? ms_dup_shown_path(path) : NULL;
  g_autofree char *title = format ? ms_export_choice_dup_title(format, preset) : NULL;
  g_autofree char *tooltip = format ? g_strdup_printf(_("Export %s to %s again"), title, shown)
                                    : g_strdup(_("Export the tables for a game or a spreadsheet"));
  ms_widget_set_tooltip(self->export_button, tooltip);
}

static bool names_workbook(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot, WORKBOOK_SUFFIX) == 0;
}

void ms_window_recall_export(MsWindow *self) {
  const MsOrigin *origin = ms_open_project_origin(self->opened);
  g_autofree char *format = NULL;
  g_autofree char *path = NULL;
  bool known =
      origin && ms_settings_get_destination(MS_DESTINATION_LAST, origin->path, &format, &path);
  const char *preset = NULL;
  const MsExportFormat *found = known ? ms_export_choice_read(format, &preset) : NULL;
  bool is_file = found == &ms_export_xlsx && names_workbook(path);
  g_autofree char *folder = is_file ? g_path_get_dirname(path) : g_strdup(path);
  g_autofree char *workbook = is_file ? g_path_get_basename(path) : NULL;
  remember(self, found, preset, folder, workbook);
}

static void on_exported(GObject *source, GAsyncResult *result, gpointer data) {
  g_autofree Export *export = data;
  g_autoptr(MsWindow) self = export->window;
  g_autoptr(MsExportJob) job = export->job;
  g_autoptr(GError) error = NULL;
  MsExportSummary summary;
  self->n_jobs--;
  if (ms_export_job_finish(result, &summary, &error)) {
    remember(self, job->format, job->options.preset, job->folder, job->options.workbook);
    g_autofree char *choice = ms_export_choice_dup_text(job->format, job->options.preset);
    g_autofree char *path = g_build_filename(job->folder, job->options.workbook, NULL);
    if (job->options.project_path)
      ms_settings_set_destination(MS_DESTINATION_LAST, job->options.project_path, choice, path);
    g_autofree char *name = g_filename_display_basename(path);
    if (job->options.workbook)
      ms_window_toast(self, _("Exported “%s”"), name);
    else
      ms_window_toast(self,
                      ngettext("Exported %u file to “%s”; %u changed",
                               "Exported %u files to “%s”; %u changed", summary.n_files),
                      summary.n_files, name, summary.n_changed + summary.n_removed);
  } else {
    self->closing = false;
    if (ms_export_error_paths(error))
      ms_window_ask_about_refusal(self, job, false, error);
    else
      ms_dialog_tell(GTK_WIDGET(self), _("Could Not Export"), error->message);
  }
  ms_window_refresh(self);
}

void ms_window_export(MsWindow *self, const MsExportFormat *format, const char *preset,
                      const char *folder, const char *workbook, const char *const *replaceable) {
  const MsOrigin *origin = ms_open_project_origin(self->opened);
  MsExportJob job = {format,
                     folder,
                     {.project_path = origin ? origin->path : NULL,
                      .replaceable = replaceable,
                      .preset = preset,
                      .workbook = workbook,
                      .spares_others = true}};
  Export export = {g_object_ref(self), ms_export_job_copy(&job)};
  ms_export_job_start(&job, ms_open_project_document(self->opened), on_exported,
                      g_memdup2(&export, sizeof export));
  self->n_jobs++;
  ms_window_refresh(self);
}

static void on_errors_answered(GtkWidget *window, guint answer, gpointer data) {
  MsWorkspace *workspace = MS_WINDOW(window)->workspace;
  MsProblems problems = ms_document_problems(ms_workspace_document(workspace));
  if (answer == 0 || problems.length == 0)
    return;
  MsProblem first = problems.items[0];
  gtk_widget_activate_action(window, "editor.panel", "s", "problems");
  ms_workspace_go_to(workspace, (MsPlace){ms_column_table(first.column), first.column, first.row});
}

/* Saves choosing a folder for an export that would be refused. */
static bool can_export(MsWindow *self, const MsExportFormat *format) {
  ms_workspace_finish_typing(self->workspace);
  MsProblems problems = ms_document_problems(ms_open_project_document(self->opened));
  if (format->allows_errors || problems.n_errors == 0)
    return true;
  g_autofree char *heading = g_strdup_printf(
      ngettext("%u Error Blocks the Export", "%u Errors Block the Export", problems.n_errors),
      problems.n_errors);
  g_autofree char *place = ms_problem_dup_place(&problems.items[0]);
  g_autofree char *message = ms_problem_dup_message(&problems.items[0]);
  g_autofree char *body = g_strdup_printf("%s\n%s", place, message);
  MsQuestion question = {heading, body, {{_("_Close")}, {_("_Show"), MS_ANSWER_SUGGESTED}}};
  ms_dialog_ask(GTK_WIDGET(self), &question, on_errors_answered, NULL, NULL);
  return false;
}

static void on_folder_chosen(GtkWidget *window, const char *const *paths) {
  MsWindow *self = MS_WINDOW(window);
  ms_window_export(self, self->chosen_format, self->chosen_preset, paths[0], NULL, NULL);
}

static void on_workbook_chosen(GtkWidget *window, const char *const *paths) {
  MsWindow *self = MS_WINDOW(window);
  g_autofree char *path =
      g_strconcat(paths[0], names_workbook(paths[0]) ? "" : WORKBOOK_SUFFIX, NULL);
  g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
  ms_window_export(self, self->chosen_format, self->chosen_preset, folder, name, NULL);
}

static void choose_workbook(MsWindow *self, const char *what, const char *folder) {
  /* Translators: a format, such as "Excel Workbook". */
  g_autofree char *title = g_strdup_printf(_("Export %s"), what);
  g_autofree char *stem = ms_window_dup_stem(self);
  g_autofree char *name = self->export_workbook ? g_filename_display_name(self->export_workbook)
                                                : g_strconcat(stem, WORKBOOK_SUFFIX, NULL);
  MsChooser chooser = {MS_CHOOSE_SAVE,          title, _("_Export"), folder, name,
                       _(ms_export_xlsx.title), "xlsx"};
  ms_dialog_choose(GTK_WIDGET(self), &chooser, on_workbook_chosen);
}

static void choose_place(MsWindow *self, const MsExportFormat *format, const char *preset) {
  if (!format || !can_export(self, format))
    return;
  g_free(self->chosen_preset);
  self->chosen_format = format;
  self->chosen_preset = g_strdup(preset);
  g_autofree char *what = ms_export_choice_dup_title(format, preset);
  g_autofree char *title = g_strdup_printf(_("Export %s to a Folder"), what);
  g_autofree char *folder =
      self->export_folder ? g_strdup(self->export_folder) : ms_window_dup_folder(self);
  if (format == &ms_export_xlsx)
    choose_workbook(self, what, folder);
  else
    ms_dialog_choose(GTK_WIDGET(self), &(MsChooser){MS_CHOOSE_FOLDER, title, _("_Export"), folder},
                     on_folder_chosen);
}

static const MsTable *exports_of(MsWindow *self) {
  return ms_document_table(ms_open_project_document(self->opened), MS_TABLE_EXPORTS);
}

static void edit_presets(GtkWidget *window, const char *action, GVariant *parameter) {
  MsWindow *self = MS_WINDOW(window);
  if (ms_table_is_hidden(exports_of(self)))
    ms_dialog_tell(window, _("Presets Are Out of Reach"),
                   _("They are kept in the table exports, and a table of your own has that name. "
                     "Rename yours to use them."));
  else
    ms_presets_window_present(GTK_WINDOW(self), self->workspace, self->export_format,
                              self->export_preset);
}

/* What goes to a game is asked at the first export, and whenever there are presets to choose from.
 * The formats that come back hold the whole project. */
static void export(GtkWidget *window, const char *action, GVariant *name) {
  MsWindow *self = MS_WINDOW(window);
  const MsExportFormat *format = ms_export_find_format(g_variant_get_string(name, NULL), NULL);
  bool asks =
      format && !format->is_primary && format != &ms_export_xlsx &&
      !ms_table_is_hidden(exports_of(self)) &&
      (!self->export_format || self->export_preset || ms_table_n_rows(exports_of(self)) > 0);
  if (!asks)
    choose_place(self, format, NULL);
  else if (can_export(self, format))
    ms_presets_window_present(GTK_WINDOW(self), self->workspace, format, self->export_preset);
}

static void export_preset(GtkWidget *window, const char *action, GVariant *choice) {
  const char *format, *preset;
  g_variant_get(choice, "(&s&s)", &format, &preset);
  choose_place(MS_WINDOW(window), ms_export_find_format(format, NULL), *preset ? preset : NULL);
}

static void export_as(GtkWidget *window, const char *action, GVariant *parameter) {
  adw_split_button_popup(ADW_SPLIT_BUTTON(MS_WINDOW(window)->export_button));
}

static void export_again(GtkWidget *window, const char *action, GVariant *parameter) {
  MsWindow *self = MS_WINDOW(window);
  if (!self->export_format)
    export_as(window, NULL, NULL);
  else if (self->export_format == &ms_export_xlsx && !self->export_workbook)
    choose_place(self, self->export_format, self->export_preset); /* only its folder is known */
  else if (can_export(self, self->export_format))
    ms_window_export(self, self->export_format, self->export_preset, self->export_folder,
                     self->export_workbook, NULL);
}

static void configure_link(GtkWidget *window, const char *action, GVariant *parameter) {
  MsWindow *self = MS_WINDOW(window);
  MsLiveLink *link = ms_link_button_link(self->link_button);
  if (link && ms_export_error_paths(ms_live_link_error(link)))
    ms_window_ask_about_refusal(self, ms_live_link_job(link), true, ms_live_link_error(link));
  else
    ms_link_button_configure(self->link_button, self->export_format, self->export_preset,
                             self->export_folder);
}

/* A dialog would take the keys of whatever is being typed. */
static void on_link_refused(MsWindow *self, const char *path) {
  g_autofree char *name = g_filename_display_basename(path);
  AdwToast *toast =
      ms_window_toast(self, _("The live link paused, so as not to overwrite “%s”"), name);
  adw_toast_set_button_label(toast, _("_Resolve…"));
  adw_toast_set_action_name(toast, "win.live-link");
}

static void show_changes(GtkWidget *window, const char *action, GVariant *parameter) {
  MsWindow *self = MS_WINDOW(window);
  ms_changes_window_present(GTK_WINDOW(self), self->workspace, ms_open_project_base(self->opened));
}

void ms_window_init_export(MsWindow *self) {
  g_signal_connect_swapped(self->link_button, "refused", G_CALLBACK(on_link_refused), self);
  for (const MsExportFormat *const *format = ms_export_formats(); *format; format++) {
    g_autofree char *label = g_strconcat(_((*format)->title), "…", NULL);
    g_autofree char *action = g_strconcat("win.export::", (*format)->name, NULL);
    g_menu_append(self->formats_menu, label, action);
  }
}

void ms_window_install_export(GtkWidgetClass *class) {
  gtk_widget_class_install_action(class, "win.export", "s", export);
  gtk_widget_class_install_action(class, "win.export-preset", "(ss)", export_preset);
  gtk_widget_class_install_action(class, "win.presets", NULL, edit_presets);
  gtk_widget_class_install_action(class, "win.export-as", NULL, export_as);
  gtk_widget_class_install_action(class, "win.export-again", NULL, export_again);
  gtk_widget_class_install_action(class, "win.live-link", NULL, configure_link);
  gtk_widget_class_install_action(class, "win.changes", NULL, show_changes);
  g_type_ensure(MS_TYPE_LINK_BUTTON);
  gtk_widget_class_bind_template_child(class, MsWindow, link_button);
}
