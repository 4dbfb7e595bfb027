#include "ui/panels/deletion.h"

#include "model/problem.h"
#include "ui/shell/dialogs.h"

#include <glib/gi18n.h>

typedef struct {
  MsWorkspace *workspace; /* the owner keeps it alive */
  MsDeletion deletion;
} Request;

static void on_answered(GtkWidget *owner, guint answer, gpointer data) {
  const Request *request = data;
  if (answer == 0)
    return;
  MsEdit *edit = ms_edit_begin(ms_workspace_document(request->workspace), request->deletion.label);
  request->deletion.perform(edit, request->deletion.place);
  ms_workspace_commit(request->workspace, edit);
}

static guint count_errors_outside(MsDocument *document, MsPlace place) {
  MsProblems problems = ms_document_problems(document);
  guint count = 0;
  for (guint i = 0; i < problems.n_errors; i++) {
    const MsColumn *column = problems.items[i].column;
    count += place.column ? column != place.column : ms_column_table(column) != place.table;
  }
  return count;
}

static guint count_new_errors(MsDocument *document, const MsDeletion *deletion) {
  g_autoptr(MsDocument) copy = ms_document_copy(document);
  MsPlace place = {ms_document_find_table(copy, ms_table_name(deletion->place.table)), NULL,
                   MS_NO_ROW};
  if (deletion->place.column)
    place.column = ms_table_column(place.table, ms_column_index(deletion->place.column));
  MsEdit *edit = ms_edit_begin(copy, deletion->label);
  deletion->perform(edit, place);
  if (!ms_edit_commit(edit, NULL))
    return 0;
  guint before = count_errors_outside(document, deletion->place),
        after = count_errors_outside(copy, place);
  return after > before ? after - before : 0;
}

void ms_deletion_confirm(GtkWidget *owner, MsWorkspace *workspace, const MsDeletion *deletion,
                         const char *heading, const char *loss) {
  Request request = {workspace, *deletion};
  guint count = count_new_errors(ms_workspace_document(workspace), deletion);
  if (!loss && count == 0) {
    on_answered(owner, 1, &request);
    return;
  }
  g_autoptr(GString) body = g_string_new(loss);
  if (loss && count)
    g_string_append_c(body, ' ');
  if (count)
    g_string_append_printf(body,
                           ngettext("Other cells use it, so %u new problem would appear.",
                                    "Other cells use it, so %u new problems would appear.", count),
                           count);
  MsQuestion question = {
      heading, body->str, {{_("_Cancel")}, {_("_Delete"), MS_ANSWER_DESTRUCTIVE}}};
  ms_dialog_ask(owner, &question, on_answered, g_memdup2(&request, sizeof request), g_free);
}
