#include "ui/dialogs/paste-dialog.h"

#include "ui/widgets/dialogs.h"

#include <glib/gi18n.h>

enum { MAX_LISTED = 12, LONGEST_TITLE = 30 };

typedef struct {
  MsWorkspace *workspace;
  MsClip *clip;
  MsPasteMode modes[MS_MAX_ANSWERS]; /* by answer; the first is Cancel */
} Request;

static void free_request(gpointer data) {
  Request *request = data;
  ms_clip_unref(request->clip);
  g_free(request);
}

static void paste(MsWorkspace *workspace, const MsClip *clip, MsPasteMode mode) {
  MsView *view = ms_workspace_view(workspace);
  MsEdit *edit = ms_edit_begin(ms_workspace_document(workspace), _("Paste"));
  g_autoptr(MsRange) pasted = ms_edit_paste(edit, view, clip, mode);
  if (ms_workspace_commit(workspace, edit))
    ms_range_select(pasted, view);
}

static void on_answered(GtkWidget *parent, guint answer, gpointer data) {
  const Request *request = data;
  if (answer > 0)
    paste(request->workspace, request->clip, request->modes[answer]);
}

typedef struct {
  GString *text;
  guint count;
} Titles;

static void add_title(Titles *titles, const char *title) {
  if (titles->count++ > MAX_LISTED)
    return;
  glong length = g_utf8_strlen(title, -1);
  g_autofree char *start = g_utf8_substring(title, 0, MIN(length, LONGEST_TITLE));
  g_string_append_printf(titles->text, "%s%s%s", titles->count > 1 ? ", " : "",
                         titles->count > MAX_LISTED ? "" : start,
                         titles->count > MAX_LISTED || length > LONGEST_TITLE ? "…" : "");
}

static void ask(GtkWidget *parent, Request *request, const MsClipHeader *header) {
  g_autoptr(GString) known_text = g_string_new(NULL), fresh_text = g_string_new(NULL);
  g_autoptr(GString) aliases = g_string_new(NULL);
  Titles known = {known_text}, fresh = {fresh_text};
  for (guint c = 0; c < header->columns->len; c++) {
    const MsColumn *column = header->columns->pdata[c];
    const char *alias = header->aliases->pdata[c];
    if (alias)
      g_string_append_printf(aliases, "\n%s → %s", alias, ms_column_name(column));
    if (column)
      add_title(&known, ms_column_name(column));
    else if (header->new_names->pdata[c])
      add_title(&fresh, header->new_names->pdata[c]);
  }
  g_autoptr(GString) body = g_string_new(NULL);
  if (known.count > 0)
    g_string_append_printf(body, _("Columns that this table has: %s"), known.text->str);
  g_string_append(body, aliases->str);
  if (header->for_name) {
    g_string_append_c(body, '\n');
    g_string_append_printf(body, _("The names come from “%s”."), header->for_name);
  }
  if (fresh.count > 0) {
    g_string_append(body, body->len > 0 ? "\n" : "");
    g_string_append_printf(body, _("New columns: %s"), fresh.text->str);
  }

  MsQuestion question = {_("Is the First Row a Header?"),
                         body->str,
                         {{_("_Cancel")}, {_("_No, Paste It as Cells")}},
                         .asked_for = true};
  guint n_answers = 2;
  if (known.count > 0 && fresh.count > 0) {
    request->modes[n_answers] = MS_PASTE_KNOWN_COLUMNS;
    question.answers[n_answers++] = (MsAnswer){_("Yes, _Leave New Columns Out")};
  }
  request->modes[n_answers] = MS_PASTE_ALL_COLUMNS;
  question.answers[n_answers] =
      (MsAnswer){fresh.count > 0 ? _("_Yes, Add New Columns") : _("_Yes"), MS_ANSWER_SUGGESTED};
  ms_dialog_ask(parent, &question, on_answered, request, free_request);
}

void ms_paste_ask(GtkWidget *parent, MsWorkspace *workspace, MsClip *clip) {
  MsView *view = ms_workspace_view(workspace);
  g_autoptr(MsClipHeader) header =
      ms_view_selection_is_ragged(view) ? NULL : ms_clip_dup_header(clip, view);
  if (!header || header->certain) {
    paste(workspace, clip, MS_PASTE_CELLS);
    return;
  }
  Request *request = g_new(Request, 1);
  *request = (Request){workspace, ms_clip_ref(clip), {[1] = MS_PASTE_CELLS}};
  ask(parent, request, header);
}
