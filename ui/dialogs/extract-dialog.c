#include "exchange/families/factor.h"
#include "model/rename.h"
#include "ui/dialogs/family-dialogs.h"
#include "ui/widgets/entry-dialog.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(MsExtractDialog, ms_extract_dialog, MS, EXTRACT_DIALOG, MsEntryDialog)

struct _MsExtractDialog {
  MsEntryDialog parent_instance;
  MsTable *table;
  GArray *rows;
  char *outcome;
  GtkEditable *name;
};

G_DEFINE_FINAL_TYPE(MsExtractDialog, ms_extract_dialog, MS_TYPE_ENTRY_DIALOG)

static char *dup_outcome(const MsTable *table, const GArray *rows) {
  enum { NAMED = 4 };
  g_autoptr(MsFactoring) factoring = ms_factoring_new(table, (const MsRow *)rows->data, rows->len);
  guint count = factoring->columns->len;
  if (count == 0)
    return g_strdup(_("These rows have no values in common, so the parent starts empty."));
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < MIN(count, NAMED); i++)
    g_string_append_printf(names, "%s%s", i ? ", " : "",
                           ms_column_name(factoring->columns->pdata[i]));
  g_string_append(names, count > NAMED ? _(" and more") : "");
  if (factoring->n_saved <= 0)
    return g_strdup_printf(_("The parent takes %s. No value changes."), names->str);
  guint saved = (guint)factoring->n_saved;
  return g_strdup_printf(ngettext("The parent takes %s, which saves %u cell. No value changes.",
                                  "The parent takes %s, which saves %u cells. No value changes.",
                                  saved),
                         names->str, saved);
}

static char *check(MsEntryDialog *dialog, GError **error) {
  MsExtractDialog *self = MS_EXTRACT_DIALOG(dialog);
  if (!ms_factor_check_name(self->table, gtk_editable_get_text(self->name), error))
    return NULL;
  return g_strdup(self->outcome);
}

static void accept_dialog(MsEntryDialog *dialog, MsWorkspace *workspace) {
  MsExtractDialog *self = MS_EXTRACT_DIALOG(dialog);
  MsEdit *edit = ms_edit_begin(ms_workspace_document(workspace), _("Extract Parent"));
  MsRow parent = ms_edit_factor(edit, self->table, gtk_editable_get_text(self->name),
                                (const MsRow *)self->rows->data, self->rows->len);
  if (ms_workspace_commit(workspace, edit))
    ms_workspace_go_to(workspace, (MsPlace){self->table, NULL, parent});
}

static void ms_extract_dialog_finalize(GObject *object) {
  MsExtractDialog *self = MS_EXTRACT_DIALOG(object);
  g_array_unref(self->rows);
  g_free(self->outcome);
  G_OBJECT_CLASS(ms_extract_dialog_parent_class)->finalize(object);
}

static void ms_extract_dialog_class_init(MsExtractDialogClass *class) {
  G_OBJECT_CLASS(class)->finalize = ms_extract_dialog_finalize;
  MS_ENTRY_DIALOG_CLASS(class)->check = check;
  MS_ENTRY_DIALOG_CLASS(class)->accept = accept_dialog;
}

static void ms_extract_dialog_init(MsExtractDialog *self) {}

void ms_extract_dialog_present(GtkWidget *owner, MsWorkspace *workspace) {
  MsExtractDialog *self = g_object_new(ms_extract_dialog_get_type(), NULL);
  self->table = ms_workspace_cursor(workspace).table;
  self->rows = ms_workspace_dup_selected_rows(workspace);
  self->outcome = dup_outcome(self->table, self->rows);
  g_autofree char *name = ms_table_dup_free_name(self->table, _("base"));
  self->name = ms_entry_dialog_add_entry(MS_ENTRY_DIALOG(self), _("Name of the Parent"), name);
  g_autofree char *title = g_strdup_printf(
      ngettext("Parent for %u Row", "Parent for %u Rows", self->rows->len), self->rows->len);
  ms_entry_dialog_present(MS_ENTRY_DIALOG(self), owner, workspace, title, _("_Extract"));
}
