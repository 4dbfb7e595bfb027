#include "base/name.h"
#include "model/rename.h"
#include "ui/dialogs/column-dialog.h"
#include "ui/dialogs/delete-column-dialog.h"
#include "ui/dialogs/use-builtin-dialog.h"

#include <glib/gi18n.h>

#define MS_TYPE_TABLE_DIALOG (ms_table_dialog_get_type())
G_DECLARE_FINAL_TYPE(MsTableDialog, ms_table_dialog, MS, TABLE_DIALOG, MsEntryDialog)

struct _MsTableDialog {
  MsEntryDialog parent_instance;
  MsTable *table; /* NULL for a new one */
  GtkEditable *name;
};

G_DEFINE_FINAL_TYPE(MsTableDialog, ms_table_dialog, MS_TYPE_ENTRY_DIALOG)

static char *ms_table_dialog_check(MsEntryDialog *dialog, GError **error) {
  MsTableDialog *self = MS_TABLE_DIALOG(dialog);
  const char *name = gtk_editable_get_text(self->name);
  if (!self->table || !ms_name_equal(name, ms_table_name(self->table)))
    ms_document_check_table_name(ms_workspace_document(ms_entry_dialog_workspace(dialog)), name,
                                 error);
  return g_strdup(
      self->table ? _("Formulas and columns that use this table follow the new name.")
                  : _("Columns can refer to its rows, and formulas can read it with lookup()."));
}

static void ms_table_dialog_accept(MsEntryDialog *dialog, MsWorkspace *workspace) {
  MsTableDialog *self = MS_TABLE_DIALOG(dialog);
  const char *name = gtk_editable_get_text(self->name);
  MsTable *table = self->table;
  MsEdit *edit =
      ms_edit_begin(ms_workspace_document(workspace), table ? _("Rename Table") : _("Add Table"));
  if (table)
    ms_edit_rename_table(edit, table, name);
  else
    table = ms_edit_add_table(edit, name);
  if (ms_workspace_commit(workspace, edit)) {
    ms_workspace_show_table(workspace, table);
    ms_workspace_reveal(workspace);
  }
}

static void ms_table_dialog_class_init(MsTableDialogClass *class) {
  MS_ENTRY_DIALOG_CLASS(class)->check = ms_table_dialog_check;
  MS_ENTRY_DIALOG_CLASS(class)->accept = ms_table_dialog_accept;
}

static void ms_table_dialog_init(MsTableDialog *self) {}

static MsEntryDialog *new_dialog(MsTable *table) {
  MsTableDialog *self = g_object_new(MS_TYPE_TABLE_DIALOG, NULL);
  self->table = table;
  self->name = ms_entry_dialog_add_entry(MS_ENTRY_DIALOG(self), _("Name"),
                                         table ? ms_table_name(table) : NULL);
  return MS_ENTRY_DIALOG(self);
}

void ms_table_dialog_add(GtkWidget *owner, MsWorkspace *workspace) {
  ms_entry_dialog_present(new_dialog(NULL), owner, workspace, _("New Table"), _("_Add"));
}

void ms_table_dialog_rename(GtkWidget *owner, MsWorkspace *workspace, MsTable *table) {
  MsEntryDialog *dialog = new_dialog(table);
  ms_use_builtin_add_row(dialog, owner, (MsPlace){table, NULL, MS_NO_ROW});
  ms_entry_dialog_present(dialog, owner, workspace, _("Rename Table"), _("_Rename"));
}

void ms_table_dialog_delete(GtkWidget *owner, MsWorkspace *workspace, MsTable *table) {
  ms_workspace_finish_typing(workspace);
  guint count = ms_table_n_rows(table);
  g_autofree char *heading = g_strdup_printf(_("Delete the Table “%s”?"), ms_table_name(table));
  g_autofree char *loss =
      g_strdup_printf(ngettext("%u row goes with it.", "%u rows go with it.", count), count);
  ms_deletion_confirm(owner, workspace, (MsPlace){table, NULL, MS_NO_ROW}, heading,
                      count ? loss : NULL);
}
