#include "model/problem.h"
#include "ui/import/import-private.h"
#include "ui/shell/dialogs.h"

#include <glib/gi18n.h>
#include <string.h>

enum { TYPING_PAUSE_MS = 350, MAX_NOTES = 100 };

G_DEFINE_FINAL_TYPE(MsImportDialog, ms_import_dialog, ADW_TYPE_WINDOW)

MsTrialFile *ms_import_dialog_file(MsImportDialog *self) {
  return self->trial->files->pdata[self->file];
}

MsSheetOptions *ms_import_dialog_options(MsImportDialog *self) {
  const GPtrArray *options = ms_import_dialog_file(self)->options;
  return self->sheet < options->len ? options->pdata[self->sheet] : NULL;
}

const MsSheetPlan *ms_import_dialog_sheet(MsImportDialog *self) {
  return ms_trial_find_sheet(self->trial, ms_import_dialog_file(self), self->sheet);
}

const MsTable *ms_import_dialog_result(MsImportDialog *self) {
  const MsSheetPlan *sheet = ms_import_dialog_sheet(self);
  return sheet && sheet->table && self->trial->result
             ? ms_document_find_table(self->trial->result, ms_table_name(sheet->table))
             : NULL;
}

static MsDocument *destination(MsImportDialog *self) {
  return self->workspace && !self->makes_new_project ? ms_workspace_document(self->workspace)
                                                     : NULL;
}

static void show_error(MsImportDialog *self, const GError *error) {
  gtk_widget_set_visible(self->error_bar, error != NULL);
  if (!error)
    return;
  /* The second line is for the command line. */
  bool has_hint = error->domain == MS_IMPORT_ERROR;
  g_autofree char *cause =
      g_strndup(error->message, has_hint ? strcspn(error->message, "\n") : strlen(error->message));
  const char *hint = error->code == MS_IMPORT_ERROR_ENCODING
                         ? _("Choose its encoding, and check that the preview reads right.")
                         : _("Choose how its numbers are written.");
  g_autofree char *text = g_strjoin(" ", cause, has_hint ? hint : NULL, NULL);
  gtk_label_set_label(GTK_LABEL(self->error_label), text);
}

static void add_note(MsImportDialog *self, const MsNote *note) {
  bool warns = note->level == MS_NOTE_WARNING;
  GtkWidget *icon =
      gtk_image_new_from_icon_name(warns ? "dialog-warning-symbolic" : "object-select-symbolic");
  gtk_widget_set_valign(icon, GTK_ALIGN_START);
  gtk_widget_add_css_class(icon, warns ? "warning" : "dim-label");
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  gtk_box_append(GTK_BOX(row), icon);
  enum { LONGEST = 2000 };
  g_autofree char *start =
      g_utf8_substring(note->text, 0, MIN(g_utf8_strlen(note->text, -1), LONGEST));
  g_autofree char *text = g_strconcat(start, note->text[strlen(start)] ? "…" : "", NULL);
  gtk_box_append(GTK_BOX(row),
                 g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", true, "wrap-mode",
                              PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "hexpand", true, NULL));
  gtk_box_append(self->notes_box, row);
}

static void note_problems(MsImportDialog *self, GArray *notes) {
  enum { EXAMPLES = 1 };
  MsProblems problems = ms_document_problems(self->trial->result);
  if (problems.n_errors > 0)
    ms_notes_add(notes, MS_NOTE_WARNING,
                 ngettext("The project will have %u error, which can be fixed afterwards.",
                          "The project will have %u errors, which can be fixed afterwards.",
                          problems.n_errors),
                 problems.n_errors);
  for (guint i = 0; i < MIN(problems.n_errors, EXAMPLES); i++) {
    g_autofree char *place = ms_problem_dup_place(&problems.items[i]);
    g_autofree char *message = ms_problem_dup_message(&problems.items[i]);
    ms_notes_add(notes, MS_NOTE_WARNING, "%s: %s", place, message);
  }
}

static void note_made_up_sheets(MsImportDialog *self, GArray *notes) {
  const GPtrArray *sheets = self->trial->plan->sheets;
  for (guint i = 0; i < sheets->len; i++) {
    const MsSheetPlan *sheet = sheets->pdata[i];
    if (sheet->source)
      continue;
    g_autofree char *summary = ms_sheet_dup_summary(sheet);
    ms_notes_add(notes, MS_NOTE_INFO, _("Also in %s: %s."), ms_table_name(sheet->table), summary);
    ms_notes_append(notes, sheet->notes);
  }
}

void ms_import_box_clear(GtkBox *box) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
    gtk_box_remove(box, child);
}

static void show_report(MsImportDialog *self) {
  ms_import_box_clear(self->notes_box);
  const MsSheetPlan *sheet = self->trial->result ? ms_import_dialog_sheet(self) : NULL;
  gtk_label_set_label(GTK_LABEL(self->summary_label), "");
  if (!sheet)
    return;
  g_autofree char *summary = ms_sheet_dup_summary(sheet);
  g_autofree char *text = g_strdup_printf(
      "%s: %s", sheet->table ? ms_table_name(sheet->table) : sheet->raw->name, summary);
  gtk_label_set_label(GTK_LABEL(self->summary_label), text);

  g_autoptr(GArray) notes = ms_notes_new();
  g_autoptr(GArray) on_sheet = ms_sheet_dup_notes(sheet);
  note_problems(self, notes);
  ms_notes_append(notes, on_sheet);
  g_autofree char *player = ms_import_dup_player_note(self->trial->plan, self->trial->result);
  if (player && self->trial->player->scaling == MS_SCALE_IF_FAR_OFF)
    ms_notes_add(notes, MS_NOTE_WARNING, "%s", player);
  note_made_up_sheets(self, notes);
  for (gint level = MS_NOTE_WARNING; level >= MS_NOTE_INFO; level--)
    for (guint i = 0, shown = 0; i < notes->len && shown < MAX_NOTES; i++)
      if ((gint)g_array_index(notes, MsNote, i).level == level) {
        add_note(self, &g_array_index(notes, MsNote, i));
        shown++;
      }
}

void ms_import_dialog_show(MsImportDialog *self) {
  self->is_showing = true;
  ms_import_choices_show(self);
  ms_import_preview_show(self);
  ms_import_stats_show(self);
  ms_import_player_show(self);
  show_report(self);
  show_error(self, self->trial->error);
  self->is_showing = false;
}

static void run_in_thread(GTask *task, gpointer unused, gpointer trial, GCancellable *cancellable) {
  ms_trial_run(trial);
  g_task_return_pointer(task, trial, (GDestroyNotify)ms_trial_free);
}

/* The first file that could not be read is the one that needs a choice. */
static void show_unread_file(MsImportDialog *self) {
  for (guint i = self->trial->files->len; i-- > 0;) {
    if (!((MsTrialFile *)self->trial->files->pdata[i])->source) {
      self->file = i;
      self->sheet = 0;
    }
  }
}

static void start_trial(MsImportDialog *self);

static void on_tried(GObject *unused, GAsyncResult *result, gpointer data) {
  g_autoptr(MsImportDialog) self = data;
  g_autoptr(MsTrial) trial = g_task_propagate_pointer(G_TASK(result), NULL);
  self->is_running = false;
  if (!self->trial) /* closed meanwhile */
    return;
  if (self->is_stale) {
    if (!self->timer)
      start_trial(self);
    return;
  }
  bool is_first = !self->trial->plan;
  ms_trial_free(self->trial);
  self->trial = g_steal_pointer(&trial);
  show_unread_file(self);
  ms_import_dialog_show(self);
  gtk_spinner_stop(GTK_SPINNER(self->spinner));
  gtk_widget_set_sensitive(self->accept_button, self->trial->result != NULL);
  if (is_first)
    gtk_widget_grab_focus(self->trial->result ? self->accept_button
                                              : GTK_WIDGET(self->encoding_row));
}

static void start_trial(MsImportDialog *self) {
  self->is_running = true;
  self->is_stale = false;
  /* The task has no source object, which a worker thread might be the last to release. */
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_tried, g_object_ref(self));
  g_task_set_task_data(task, ms_trial_new_like(self->trial, destination(self)), NULL);
  g_task_run_in_thread(task, run_in_thread);
}

static void on_pause(gpointer data) {
  MsImportDialog *self = data;
  self->timer = 0;
  if (!self->is_running)
    start_trial(self);
}

void ms_import_dialog_changed(MsImportDialog *self, bool typing) {
  self->is_stale = true;
  gtk_widget_set_sensitive(self->accept_button, false);
  gtk_spinner_start(GTK_SPINNER(self->spinner));
  g_clear_handle_id(&self->timer, g_source_remove);
  self->timer = g_timeout_add_once(typing ? TYPING_PAUSE_MS : 0, on_pause, self);
}

static void update_project(MsImportDialog *self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MsDocument) document = ms_import_finish(self->trial->plan, destination(self), &error);
  const MsSheetPlan *sheet = ms_import_dialog_sheet(self);
  if (!document) {
    ms_workspace_tell(self->workspace, "%s", error->message);
  } else if (sheet && sheet->table) {
    g_autofree char *summary = ms_sheet_dup_summary(sheet);
    MsTable *table = ms_document_find_table(document, ms_table_name(sheet->table));
    ms_workspace_show_table(self->workspace, table);
    ms_workspace_tell(self->workspace, "%s: %s", ms_table_name(table), summary);
  }
}

static void on_accept(MsImportDialog *self) {
  if (self->trial->project && !destination(self)) { /* the project was replaced meanwhile */
    ms_import_dialog_changed(self, false);
    return;
  }
  g_autoptr(MsTrial) trial = NULL;
  g_autoptr(GtkWidget) owner = g_object_ref(self->owner);
  MsImportOpened opened = self->opened;
  if (destination(self))
    update_project(self);
  else
    trial = g_steal_pointer(&self->trial);
  gtk_window_destroy(GTK_WINDOW(self));
  if (trial)
    opened(owner, trial->result, ((MsTrialFile *)trial->files->pdata[0])->source->stem);
}

static void ms_import_dialog_unrealize(GtkWidget *widget) {
  MsImportDialog *self = MS_IMPORT_DIALOG(widget);
  self->is_showing = true;
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_pointer(&self->trial, ms_trial_free);
  g_clear_weak_pointer(&self->workspace);
  GTK_WIDGET_CLASS(ms_import_dialog_parent_class)->unrealize(widget);
}

static void ms_import_dialog_class_init(MsImportDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->unrealize = ms_import_dialog_unrealize;
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/import/import-dialog.ui");
#define BIND(child) gtk_widget_class_bind_template_child(widget_class, MsImportDialog, child)
  BIND(accept_button);
  BIND(spinner);
  BIND(error_bar);
  BIND(error_label);
  BIND(summary_label);
  BIND(notes_box);
  BIND(preview);
  BIND(stats_list);
  BIND(player_list);
  BIND(player_page);
  BIND(scale_switch);
  BIND(fights_bar);
  BIND(fights_box);
  BIND(reading_group);
  BIND(rows_group);
  BIND(stats_page);
  BIND(project_row);
  BIND(sheet_row);
  BIND(table_row);
  BIND(encoding_row);
  BIND(separator_row);
  BIND(decimal_row);
  BIND(header_row);
  BIND(key_row);
  BIND(number_keys_row);
  BIND(all_rows_row);
  BIND(number_keys_switch);
  BIND(all_rows_switch);
#undef BIND
  gtk_widget_class_bind_template_callback(widget_class, on_accept);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  ms_import_preview_install_actions(widget_class);
  ms_import_stats_install_actions(widget_class);
}

static void ms_import_dialog_init(MsImportDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  ms_import_choices_connect(self);
  ms_import_stats_build(self);
  ms_import_player_build(self);
}

/* A preview can use all the room that there is. */
static void grow_with(GtkWindow *dialog, GtkWidget *parent) {
  enum { MARGIN = 120 };
  int width, height;
  gtk_window_get_default_size(dialog, &width, &height);
  gtk_window_set_default_size(dialog, MAX(width, gtk_widget_get_width(parent) - 2 * MARGIN),
                              MAX(height, gtk_widget_get_height(parent) - MARGIN));
}

static void present(GtkWidget *owner, MsWorkspace *workspace, const char *const *paths,
                    MsImportOpened opened) {
  guint count = g_strv_length((GStrv)paths);
  g_autofree char *name = g_filename_display_basename(paths[0]);
  g_autofree char *title =
      count == 1 ? g_strdup_printf(_("Import “%s”"), name)
                 : g_strdup_printf(ngettext("Import %u File", "Import %u Files", count), count);
  MsImportDialog *self = g_object_new(MS_TYPE_IMPORT_DIALOG, "title", title, "transient-for",
                                      gtk_widget_get_root(owner), NULL);
  grow_with(GTK_WINDOW(self), GTK_WIDGET(gtk_widget_get_root(owner)));
  if (workspace)
    ms_workspace_finish_typing(workspace);
  self->owner = owner;
  g_set_weak_pointer(&self->workspace, workspace);
  self->opened = opened;
  self->trial = ms_trial_new(paths);
  ms_import_dialog_show(self);
  ms_import_dialog_changed(self, false);
  gtk_window_present(GTK_WINDOW(self));
}

/* What waits on the owner while files are being chosen. */
typedef struct {
  MsWorkspace *workspace; /* weak */
  MsImportOpened opened;
} Request;

#define REQUEST "import-request"

static void free_request(gpointer data) {
  Request *request = data;
  g_clear_weak_pointer(&request->workspace);
  g_free(request);
}

static void on_chosen(GtkWidget *owner, const char *const *paths) {
  const Request *request = g_object_get_data(G_OBJECT(owner), REQUEST);
  present(owner, request->workspace, paths, request->opened);
}

void ms_import_dialog_present(GtkWidget *owner, MsWorkspace *workspace, const char *const *paths,
                              MsImportOpened opened) {
  if (paths) {
    present(owner, workspace, paths, opened);
    return;
  }
  Request *request = g_new0(Request, 1);
  g_set_weak_pointer(&request->workspace, workspace);
  request->opened = opened;
  g_object_set_data_full(G_OBJECT(owner), REQUEST, request, free_request);
  ms_dialog_choose(owner,
                   &(MsChooser){MS_CHOOSE_FILES, _("Import Sheets"), _("_Import"),
                                .filter_name = _("Sheets"), .suffixes = "csv;tsv;txt;xlsx;json"},
                   on_chosen);
}
