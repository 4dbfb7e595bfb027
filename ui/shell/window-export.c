/* The Export button: choosing a format and a folder, and exporting in the background. */
#include "model/problem.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/settings.h"
#include "ui/shell/window-private.h"

#include <glib/gi18n.h>

typedef struct {
  MsDocument *copy;
  const MsExportFormat *format;
  char *folder, *project_path;
  MsExportSummary summary;
} Job;

static void free_job(gpointer data) {
  Job *job = data;
  g_object_unref(job->copy);
  g_free(job->folder);
  g_free(job->project_path);
  g_free(job);
}

static void remember(MsWindow *self, const MsExportFormat *format, const char *folder) {
  g_autofree char *old = self->export_folder;
  self->export_format = format;
  self->export_folder = g_strdup(folder);
  g_autofree char *shown = format ? ms_dup_shown_path(folder) : NULL;
  g_autofree char *tooltip =
      format ? g_strdup_printf(_("Export %s to %s again"), _(format->title), shown)
             : g_strdup(_("Export the tables for a game or a spreadsheet"));
  gtk_widget_set_tooltip_text(self->export_button, tooltip);
}

void ms_window_recall_export(MsWindow *self) {
  const MsOrigin *origin = ms_keeper_origin(self->keeper);
  g_autofree char *format = NULL;
  g_autofree char *folder = NULL;
  bool known = origin && ms_settings_get_export(origin->path, &format, &folder);
  remember(self, known ? ms_export_find_format(format, NULL) : NULL, folder);
}

static void on_exported(GObject *window, GAsyncResult *result, gpointer data) {
  MsWindow *self = MS_WINDOW(window);
  const Job *job = g_task_get_task_data(G_TASK(result));
  g_autoptr(GError) error = NULL;
  self->n_jobs--;
  if (g_task_propagate_boolean(G_TASK(result), &error)) {
    remember(self, job->format, job->folder);
    if (job->project_path)
      ms_settings_set_export(job->project_path, job->format->name, job->folder);
    g_autofree char *name = g_filename_display_basename(job->folder);
    ms_window_toast(self,
                    ngettext("Exported %u file to “%s”; %u changed",
                             "Exported %u files to “%s”; %u changed", job->summary.n_files),
                    job->summary.n_files, name, job->summary.n_changed);
  } else {
    self->closing = false;
    ms_dialog_tell(GTK_WIDGET(self), _("Could Not Export"), error->message);
  }
  ms_window_refresh(self);
}

static void export_in_thread(GTask *task, gpointer source, gpointer data,
                             GCancellable *cancellable) {
  Job *job = data;
  MsExportOptions options = {.project_path = job->project_path};
  GError *error = NULL;
  if (ms_export(job->copy, job->format, job->folder, &options, &job->summary, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void start_export(MsWindow *self, const MsExportFormat *format, const char *folder) {
  const MsOrigin *origin = ms_keeper_origin(self->keeper);
  Job *job = g_new(Job, 1);
  *job = (Job){ms_document_copy(ms_keeper_document(self->keeper)), format, g_strdup(folder),
               origin ? g_strdup(origin->path) : NULL};
  g_autoptr(GTask) task = g_task_new(self, NULL, on_exported, NULL);
  g_task_set_task_data(task, job, free_job);
  g_task_run_in_thread(task, export_in_thread);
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
  MsProblems problems = ms_document_problems(ms_keeper_document(self->keeper));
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
  start_export(MS_WINDOW(window), MS_WINDOW(window)->chosen_format, paths[0]);
}

static void export(GtkWidget *window, const char *action, GVariant *name) {
  MsWindow *self = MS_WINDOW(window);
  self->chosen_format = ms_export_find_format(g_variant_get_string(name, NULL), NULL);
  if (!self->chosen_format || !can_export(self, self->chosen_format))
    return;
  g_autofree char *title =
      g_strdup_printf(_("Export %s to a Folder"), _(self->chosen_format->title));
  g_autofree char *folder =
      self->export_folder ? g_strdup(self->export_folder) : ms_window_dup_folder(self);
  ms_dialog_choose(window, &(MsChooser){MS_CHOOSE_FOLDER, title, _("_Export"), folder},
                   on_folder_chosen);
}

static void export_again(GtkWidget *window, const char *action, GVariant *parameter) {
  MsWindow *self = MS_WINDOW(window);
  if (!self->export_format)
    adw_split_button_popup(ADW_SPLIT_BUTTON(self->export_button));
  else if (can_export(self, self->export_format))
    start_export(self, self->export_format, self->export_folder);
}

void ms_window_init_export(MsWindow *self) {
  for (const MsExportFormat *const *format = ms_export_formats(); *format; format++) {
    g_autofree char *label = g_strconcat(_((*format)->title), "…", NULL);
    g_autofree char *action = g_strconcat("win.export::", (*format)->name, NULL);
    g_menu_append(self->formats_menu, label, action);
  }
}

void ms_window_install_export(GtkWidgetClass *class) {
  gtk_widget_class_install_action(class, "win.export", "s", export);
  gtk_widget_class_install_action(class, "win.export-again", NULL, export_again);
}
