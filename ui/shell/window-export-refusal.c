/* What the designer may do about files that an export or the live link refused to replace. */
#include "exchange/export/export-refusal.h"
#include "ui/shell/window-private.h"

#include <glib/gi18n.h>

typedef enum { CHOICE_CANCEL, CHOICE_CHANGE_LINK, CHOICE_REPLACE, CHOICE_IMPORT } Choice;

typedef struct {
  MsWindow *window;
  MsExportJob *job;
  bool is_link;
  GStrv paths, sheets;            /* in the way, and to be imported first */
  Choice choices[MS_MAX_ANSWERS]; /* by answer */
} Refusal;

static void free_refusal(gpointer data) {
  Refusal *refusal = data;
  ms_export_job_free(refusal->job);
  g_strfreev(refusal->paths);
  g_strfreev(refusal->sheets);
  g_free(refusal);
}

static Refusal *refusal_new(MsWindow *window, const MsExportJob *job, bool is_link,
                            const char *const *paths) {
  Refusal refusal = {window, ms_export_job_copy(job), is_link, g_strdupv((GStrv)paths)};
  return g_memdup2(&refusal, sizeof refusal);
}

static void export_again(const Refusal *refusal, const char *const *replaceable) {
  MsLiveLink *link = ms_link_button_link(refusal->window->link_button);
  if (refusal->is_link && link)
    ms_live_link_retry(link, replaceable);
  else if (!refusal->is_link)
    ms_window_export(refusal->window, refusal->job->format, refusal->job->options.preset,
                     refusal->job->folder, refusal->job->options.workbook, replaceable);
}

static void on_imported(GtkWidget *dialog, gpointer refusal) {
  export_again(refusal, NULL);
}

static void import_first(const Refusal *refusal) {
  GObject *dialog =
      G_OBJECT(ms_window_import(refusal->window, (const char *const *)refusal->sheets));
  Refusal *waiting = refusal_new(refusal->window, refusal->job, refusal->is_link, NULL);
  g_object_set_data_full(dialog, "refusal", waiting, free_refusal);
  g_signal_connect(dialog, "imported", G_CALLBACK(on_imported), waiting);
}

static void on_answered(GtkWidget *window, guint answer, gpointer data) {
  const Refusal *refusal = data;
  if (refusal->choices[answer] == CHOICE_REPLACE)
    export_again(refusal, (const char *const *)refusal->paths);
  else if (refusal->choices[answer] == CHOICE_IMPORT)
    import_first(refusal);
  else if (refusal->choices[answer] == CHOICE_CHANGE_LINK)
    ms_link_button_configure(MS_WINDOW(window)->link_button, NULL, NULL, NULL);
}

/* The files may be too many for a dialog's body. */
static GtkWidget *new_file_list(const char *lines, guint count) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", lines, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                   "max-width-chars", 50, "xalign", 0.0F, NULL);
  if (count <= 5)
    return label;
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy",
                      GTK_POLICY_NEVER, "min-content-height", 200, "overlay-scrolling", FALSE,
                      NULL);
}

void ms_window_ask_about_refusal(MsWindow *self, const MsExportJob *job, bool is_link,
                                 const GError *error) {
  const char *const *paths = ms_export_error_paths(error);
  g_auto(GStrv) message = g_strsplit(error->message, "\n", 2);
  MsQuestion question = {is_link ? _("The Live Link Is Paused") : _("Files Are in the Way"),
                         message[0],
                         .extra = new_file_list(message[1], g_strv_length((GStrv)paths))};
  const MsAnswer answers[] = {
      [CHOICE_CANCEL] = {_("_Cancel")},
      [CHOICE_CHANGE_LINK] = {_("Change _Link…")},
      [CHOICE_REPLACE] = {_("_Replace"), MS_ANSWER_DESTRUCTIVE},
      [CHOICE_IMPORT] = {_("_Import Changes First…"), MS_ANSWER_SUGGESTED},
  };
  Refusal *refusal = refusal_new(self, job, is_link, paths);
  refusal->sheets =
      ms_export_job_dup_importable(job, ms_open_project_document(self->opened), error);
  guint count = 0;
  for (Choice choice = CHOICE_CANCEL; choice <= CHOICE_IMPORT; choice++)
    if ((choice != CHOICE_CHANGE_LINK || is_link) &&
        (choice != CHOICE_IMPORT || refusal->sheets[0])) {
      refusal->choices[count] = choice;
      question.answers[count++] = answers[choice];
    }
  ms_dialog_ask(GTK_WIDGET(self), &question, on_answered, refusal, free_refusal);
}
