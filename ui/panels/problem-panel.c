#include "ui/panels/problem-panel.h"

#include "sheet/cell-problem.h"
#include "ui/widgets/long-list.h"

#include <glib/gi18n.h>

struct _MsProblemPanel {
  MsPanel parent_instance;
  MsLongList *list;
};

G_DEFINE_FINAL_TYPE(MsProblemPanel, ms_problem_panel, MS_TYPE_PANEL)

static const MsProblem *problem_at(GtkWidget *self, guint index) {
  MsProblems problems = ms_document_problems(ms_panel_document(MS_PANEL(self)));
  return index < problems.length ? &problems.items[index] : NULL;
}

static guint find_cursor(MsProblemPanel *self) {
  MsPlace cursor = ms_workspace_cursor(ms_panel_workspace(MS_PANEL(self)));
  MsProblems problems = ms_document_problems(ms_panel_document(MS_PANEL(self)));
  for (guint i = 0; i < problems.length; i++)
    if (problems.items[i].column == cursor.column && problems.items[i].row == cursor.row)
      return i;
  return GTK_INVALID_LIST_POSITION;
}

static void describe(GtkWidget *self, guint index, MsListLine *line) {
  const MsProblem *problem = problem_at(self, index);
  if (!problem)
    return;
  line->mark = ms_problem_code_is_error(problem->code) ? MS_LINE_ERROR : MS_LINE_WARNING;
  line->title = ms_problem_dup_message(problem);
  line->detail = ms_problem_dup_place(problem);
  line->buttons = ms_problem_dup_fixes(problem);
}

static void activate(GtkWidget *self, guint index) {
  const MsProblem *problem = problem_at(self, index);
  if (!problem)
    return;
  MsPlace place = {ms_column_table(problem->column), problem->column, problem->row};
  ms_panel_jump(MS_PANEL(self), place);
  ms_long_list_select(MS_PROBLEM_PANEL(self)->list, index);
  ms_workspace_reveal(ms_panel_workspace(MS_PANEL(self)));
}

static void press(GtkWidget *self, guint index, guint fix) {
  MsWorkspace *workspace = ms_panel_workspace(MS_PANEL(self));
  const MsProblem *shown = problem_at(self, index);
  if (!shown)
    return;
  /* Text still being typed may mend the problem, or move it in the list. */
  MsProblem problem = *shown;
  ms_workspace_finish_typing(workspace);
  if (problem.row == MS_NO_ROW || ms_cell_problem(problem.column, problem.row) == problem.code)
    ms_workspace_apply_fix(workspace, problem, fix);
}

void ms_fix_cursor(MsWorkspace *workspace) {
  ms_workspace_finish_typing(workspace);
  MsProblem problem = ms_place_problem(ms_workspace_cursor(workspace));
  if (problem.code == MS_PROBLEM_NONE)
    ms_workspace_tell(workspace, _("This cell has no problem to fix."));
  else if (!ms_workspace_apply_fix(workspace, problem, 0))
    ms_workspace_start_typing(workspace);
}

void ms_problem_panel_step(MsProblemPanel *self, int step) {
  MsWorkspace *workspace = ms_panel_workspace(MS_PANEL(self));
  ms_workspace_finish_typing(workspace);
  ms_panel_flush(MS_PANEL(self));
  guint length = ms_document_problems(ms_workspace_document(workspace)).length;
  if (length == 0) {
    ms_workspace_tell(workspace, _("There are no problems."));
    return;
  }
  guint index = ms_long_list_selected(self->list);
  if (index >= length)
    index = step > 0 ? 0 : length - 1;
  /* Once a problem is mended, the next one has taken its line. */
  else if (step < 0 || index == find_cursor(self) ||
           problem_at(GTK_WIDGET(self), index)->row == MS_NO_ROW)
    index = (index + length + step) % length;
  activate(GTK_WIDGET(self), index);
}

static void ms_problem_panel_refresh(MsPanel *panel, MsStale stale) {
  MsProblemPanel *self = MS_PROBLEM_PANEL(panel);
  if (stale & (MS_STALE_CELLS | MS_STALE_FINDINGS)) {
    bool had_focus = gtk_widget_get_focus_child(GTK_WIDGET(self));
    guint length = ms_document_problems(ms_panel_document(panel)).length;
    ms_long_list_reload(self->list, length);
    if (had_focus && length == 0)
      ms_workspace_reveal(ms_panel_workspace(panel));
  }
  guint index = stale & ~MS_STALE_FINDINGS ? find_cursor(self) : GTK_INVALID_LIST_POSITION;
  if (index != GTK_INVALID_LIST_POSITION && !gtk_widget_get_focus_child(GTK_WIDGET(self)))
    ms_long_list_select(self->list, index);
}

static void ms_problem_panel_class_init(MsProblemPanelClass *class) {
  MS_PANEL_CLASS(class)->refresh = ms_problem_panel_refresh;
}

static void ms_problem_panel_init(MsProblemPanel *self) {
  static const MsLineSource source = {true, describe, activate, press};
  self->list = MS_LONG_LIST(ms_long_list_new(GTK_WIDGET(self), &source, _("Problems")));
  ms_long_list_set_empty_text(self->list, _("No problems. Every cell is checked as you type."));
  gtk_widget_set_parent(GTK_WIDGET(self->list), GTK_WIDGET(self));
  ms_panel_set_focus_widget(MS_PANEL(self), GTK_WIDGET(self->list));
}

GtkWidget *ms_problem_panel_new(MsWorkspace *workspace) {
  return g_object_new(MS_TYPE_PROBLEM_PANEL, "workspace", workspace, NULL);
}
