#include "ui/dialogs/use-builtin-dialog.h"

#include "model/cell.h"
#include "model/new-builtins.h"
#include "sheet/use-builtin.h"
#include "ui/widgets/dialogs.h"

#include <glib/gi18n.h>

typedef struct {
  GtkWidget *owner;
  MsWorkspace *workspace; /* the owner keeps it alive */
  MsPlace place;
} Request;

static void on_answered(GtkWidget *owner, guint answer, gpointer data) {
  const Request *request = data;
  if (answer == 0)
    return;
  MsEdit *edit = ms_edit_begin(ms_workspace_document(request->workspace), _("Use as Built-in"));
  MsPlace builtin = ms_edit_use_as_builtin(edit, request->place);
  if (ms_workspace_commit(request->workspace, edit))
    ms_workspace_go_to(request->workspace, builtin);
}

void ms_use_builtin_ask(GtkWidget *owner, MsWorkspace *workspace, MsPlace place) {
  ms_workspace_finish_typing(workspace);
  const char *name = place.column             ? ms_column_name(place.column)
                     : place.row != MS_NO_ROW ? ms_row_name(place.table, place.row)
                                              : ms_table_name(place.table);
  g_autofree char *heading = g_strdup_printf(_("Use “%s” as Built-in?"), name);
  g_autofree char *body = ms_use_as_builtin_dup_forecast(place);
  MsQuestion question = {
      heading, body, {{_("_Cancel")}, {_("_Use as Built-in"), MS_ANSWER_SUGGESTED}}};
  Request request = {owner, workspace, place};
  ms_dialog_ask(owner, &question, on_answered, g_memdup2(&request, sizeof request), g_free);
}

static void on_clicked(GtkWidget *button, const Request *data) {
  Request request = *data;
  MsEntryDialog *dialog = MS_ENTRY_DIALOG(gtk_widget_get_root(button));
  request.workspace = ms_entry_dialog_workspace(dialog);
  gtk_window_destroy(GTK_WINDOW(dialog));
  ms_use_builtin_ask(request.owner, request.workspace, request.place);
}

void ms_use_builtin_add_row(MsEntryDialog *dialog, GtkWidget *owner, MsPlace place) {
  if (!ms_place_hidden_builtin(place).table)
    return;
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _("_Use as Built-in…"),
                                   "use-underline", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  Request *request = g_memdup2(&(Request){owner, NULL, place}, sizeof *request);
  g_object_set_data_full(G_OBJECT(button), "request", request, g_free);
  g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), request);
  AdwActionRow *row =
      g_object_new(ADW_TYPE_ACTION_ROW, "title", _("A Built-in One Has This Name"), "subtitle",
                   _("It is out of reach until you rename yours."), NULL);
  adw_action_row_add_suffix(row, button);
  ms_entry_dialog_add_row(dialog, GTK_WIDGET(row));
}
