/* The foot of the import dialog: what the import will do, or why it cannot. */
#include "model/problem.h"
#include "ui/import/import-private.h"
#include "ui/widgets/word-wrap.h"

#include <glib/gi18n.h>
#include <string.h>

enum { MAX_NOTES = 100, LONGEST_NOTE = 2000 };

static void show_error(MsImportDialog *self, const GError *error) {
  gtk_widget_set_visible(self->error_bar, error != NULL);
  if (!error)
    return;
  /* The second line is for the command line. */
  bool has_hint = error->domain == MS_IMPORT_ERROR;
  g_autofree char *cause =
      g_strndup(error->message, has_hint ? strcspn(error->message, "\n") : strlen(error->message));
  static const char *const hints[] = {
      [MS_IMPORT_ERROR_ENCODING] =
          N_("Choose its encoding, and check that the preview reads right."),
      [MS_IMPORT_ERROR_DECIMAL] = N_("Choose how its numbers are written."),
      [MS_IMPORT_ERROR_BASE] = N_("Choose Apply Every Cell to import it all the same."),
  };
  g_autofree char *text = g_strjoin(" ", cause, has_hint ? _(hints[error->code]) : NULL, NULL);
  gtk_label_set_label(GTK_LABEL(self->error_label), text);
}

static void add_note(MsImportDialog *self, const MsNote *note) {
  bool warns = note->level == MS_NOTE_WARNING;
  g_autofree char *text = ms_import_dup_short(note->text, LONGEST_NOTE);
  GtkWidget *icon =
      gtk_image_new_from_icon_name(warns ? "dialog-warning-symbolic" : "object-select-symbolic");
  gtk_widget_set_valign(icon, GTK_ALIGN_BASELINE);
  gtk_widget_add_css_class(icon, warns ? "warning" : "dim-label");
  GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 8, "baseline-position",
                                GTK_BASELINE_POSITION_TOP, NULL);
  gtk_box_append(GTK_BOX(row), icon);
  gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", true,
                                            "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0,
                                            "hexpand", true, "valign", GTK_ALIGN_BASELINE, NULL));
  gtk_box_append(self->notes_box, row);
}

/* A text view lays out only what is in sight, so it takes any number. */
static void add_further_notes(MsImportDialog *self, const GString *lines, guint count) {
  enum { HEIGHT = 200 };
  g_autofree char *title = g_strdup_printf(ngettext("%u more note", "%u more notes", count), count);
  GtkWidget *view =
      g_object_new(GTK_TYPE_TEXT_VIEW, "editable", false, "wrap-mode", GTK_WRAP_WORD_CHAR, NULL);
  ms_text_view_show_verbatim(GTK_TEXT_VIEW(view), lines->str);
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-height", HEIGHT, NULL);
  gtk_box_append(self->notes_box,
                 g_object_new(GTK_TYPE_EXPANDER, "label", title, "child", scroller, NULL));
}

/* Warnings come first. */
static void add_notes(MsImportDialog *self, const GArray *notes) {
  g_autoptr(GString) further = g_string_new(NULL);
  guint count = 0;
  for (gint level = MS_NOTE_WARNING; level >= MS_NOTE_INFO; level--) {
    for (guint i = 0; i < notes->len; i++) {
      const MsNote *note = &g_array_index(notes, MsNote, i);
      if ((gint)note->level == level && count++ < MAX_NOTES)
        add_note(self, note);
      else if ((gint)note->level == level)
        g_string_append_printf(further, "%s\n", note->text);
    }
  }
  if (count > MAX_NOTES)
    add_further_notes(self, further, count - MAX_NOTES);
}

static void note_problems(MsImportDialog *self, GArray *notes) {
  MsProblems problems = ms_document_problems(self->dry_run->result);
  if (problems.n_errors == 0)
    return;
  ms_notes_add(notes, MS_NOTE_WARNING,
               ngettext("The project will have %u error, which can be fixed afterwards.",
                        "The project will have %u errors, which can be fixed afterwards.",
                        problems.n_errors),
               problems.n_errors);
  g_autofree char *place = ms_problem_dup_place(problems.items);
  g_autofree char *message = ms_problem_dup_message(problems.items);
  ms_notes_add(notes, MS_NOTE_WARNING, "%s: %s", place, message);
}

/* No warning may hide in another sheet, nor what an update did, which ends a sheet's notes. */
static void note_other_sheets(MsImportDialog *self, const MsSheetPlan *shown, GArray *notes) {
  const GPtrArray *sheets = self->dry_run->plan->sheets;
  for (guint i = 0; i < sheets->len; i++) {
    const MsSheetPlan *sheet = sheets->pdata[i];
    if (sheet == shown)
      continue;
    g_autoptr(GArray) own =
        sheet->source ? ms_sheet_dup_notes(sheet) : g_array_ref(sheet->outcome.notes);
    for (guint k = 0; k < own->len; k++) {
      const MsNote *note = &g_array_index(own, MsNote, k);
      if (note->level == MS_NOTE_WARNING || own->len - k <= sheet->outcome.notes->len)
        ms_notes_add(notes, note->level, "%s: %s", sheet->raw->name, note->text);
    }
  }
}

static void note_made_up_sheets(MsImportDialog *self, GArray *notes) {
  const GPtrArray *sheets = self->dry_run->plan->sheets;
  for (guint i = 0; i < sheets->len; i++) {
    const MsSheetPlan *sheet = sheets->pdata[i];
    if (sheet->source || ms_sheet_is_idle(sheet))
      continue;
    g_autofree char *summary = ms_sheet_dup_summary(sheet);
    ms_notes_add(notes, MS_NOTE_INFO, _("Also in %s: %s."), ms_table_name(sheet->table), summary);
    ms_notes_append(notes, sheet->notes);
  }
}

void ms_import_report_show(MsImportDialog *self) {
  show_error(self, self->dry_run->error);
  ms_import_box_clear(self->notes_box);
  const MsSheetPlan *sheet = self->dry_run->result ? ms_import_dialog_sheet(self) : NULL;
  gtk_label_set_label(GTK_LABEL(self->summary_label), "");
  if (!sheet)
    return;
  g_autofree char *summary = ms_import_dup_summary(self->dry_run->plan, sheet);
  gtk_label_set_label(GTK_LABEL(self->summary_label), summary);
  gtk_widget_set_tooltip_text(self->summary_label, summary);

  g_autoptr(GArray) notes = ms_notes_new();
  g_autoptr(GArray) on_sheet = ms_sheet_dup_notes(sheet);
  if (sheet->n_bad_keys > 0 && !sheet->options->number_keys)
    ms_notes_add(notes, MS_NOTE_WARNING,
                 _("Some names are blank or repeated. Turn on Number Repeated Names, or choose "
                   "another key."));
  note_problems(self, notes);
  ms_notes_append(notes, on_sheet);
  g_autofree char *player = ms_import_dup_player_note(self->dry_run->plan, self->dry_run->result);
  if (player && self->dry_run->player->scaling == MS_SCALE_IF_FAR_OFF)
    ms_notes_add(notes, MS_NOTE_WARNING, "%s", player);
  note_other_sheets(self, sheet, notes);
  note_made_up_sheets(self, notes);
  add_notes(self, notes);
}
