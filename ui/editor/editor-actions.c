#include "model/game.h"
#include "model/new-builtins.h"
#include "model/problem.h"
#include "ui/dialogs/column-dialog.h"
#include "ui/dialogs/mechanic-dialog.h"
#include "ui/dialogs/use-builtin-dialog.h"
#include "ui/editor/editor-private.h"
#include "ui/panels/owned-panel.h"
#include "ui/panels/problem-panel.h"
#include "ui/report/analyses.h"
#include "ui/widgets/titles.h"

#include <glib/gi18n.h>

static MsTable *current_table(MsEditor *self) {
  return ms_workspace_cursor(self->workspace).table;
}

static void show_table(MsEditor *self, MsTable *table) {
  ms_workspace_show_table(self->workspace, table);
  ms_workspace_reveal(self->workspace);
}

/* `number` counts the tables that the list shows, from 0. */
static void show_numbered_table(MsEditor *self, int number) {
  MsDocument *document = ms_workspace_document(self->workspace);
  for (guint i = 0; i < ms_document_n_tables(document); i++)
    if (ms_table_listing(ms_document_table(document, i)) == MS_LISTING_SHOWN && number-- == 0)
      show_table(self, ms_document_table(document, i));
}

static void step_table(MsEditor *self, int step) {
  MsDocument *document = ms_workspace_document(self->workspace);
  guint n_tables = ms_document_n_tables(document);
  guint index = 0;
  while (index < n_tables && ms_document_table(document, index) != current_table(self))
    index++;
  do
    index = step > 0 ? (index + 1 < n_tables ? index + 1 : 0) : (index > 0 ? index : n_tables) - 1;
  while (ms_table_listing(ms_document_table(document, index)) != MS_LISTING_SHOWN);
  show_table(self, ms_document_table(document, index));
}

static void step_pane(MsEditor *self, int step) {
  GtkWidget *panes[] = {self->sheet, self->form, GTK_WIDGET(self->dock), self->simulation,
                        self->sidebar};
  const guint n_panes = G_N_ELEMENTS(panes);
  guint index = n_panes - step; /* from outside the editor, the sheet comes first */
  for (guint i = 0; i < n_panes; i++)
    if (gtk_widget_get_focus_child(panes[i]))
      index = i;
  for (guint tries = 0; tries < n_panes; tries++) {
    index = (index + n_panes + step) % n_panes;
    if (gtk_widget_get_mapped(panes[index]) &&
        (gtk_widget_grab_focus(panes[index]) ||
         gtk_widget_child_focus(panes[index], GTK_DIR_TAB_FORWARD)))
      break;
  }
  gtk_window_set_focus_visible(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), TRUE);
}

static void step_problem(MsEditor *self, int step) {
  if (ms_document_problems(ms_workspace_document(self->workspace)).length > 0)
    ms_dock_show(self->dock, "problems");
  ms_problem_panel_step(MS_PROBLEM_PANEL(ms_dock_panel(self->dock, "problems")), step);
}

/* Every action first commits any text being typed, since each leads away from the cell. */
static MsEditor *leave_cell(gpointer data) {
  MsEditor *self = data;
  ms_workspace_finish_typing(self->workspace);
  return self;
}

static int direction(GSimpleAction *action) {
  return g_str_has_prefix(g_action_get_name(G_ACTION(action)), "next") ? 1 : -1;
}

static void on_table(GSimpleAction *action, GVariant *index, gpointer data) {
  show_numbered_table(leave_cell(data), g_variant_get_int32(index));
}

static void on_step_table(GSimpleAction *action, GVariant *parameter, gpointer data) {
  step_table(leave_cell(data), direction(action));
}

static void on_step_pane(GSimpleAction *action, GVariant *parameter, gpointer data) {
  step_pane(leave_cell(data), direction(action));
}

static void on_step_problem(GSimpleAction *action, GVariant *parameter, gpointer data) {
  step_problem(leave_cell(data), direction(action));
}

static MsWorkspace *focused_panel_sheet(const MsEditor *self) {
  return ms_owned_panel_focused_workspace(MS_OWNED_PANEL(ms_dock_panel(self->dock, "owned")));
}

static void on_fix(GSimpleAction *action, GVariant *parameter, gpointer data) {
  MsEditor *self = leave_cell(data);
  MsWorkspace *nested = focused_panel_sheet(self);
  ms_fix_cursor(nested ? nested : self->workspace);
}

/* The same keys lead into a panel and back out of it. */
static void on_panel(GSimpleAction *action, GVariant *name, gpointer data) {
  MsEditor *self = leave_cell(data);
  ms_editor_show_sheet(self);
  const char *wanted = g_variant_get_string(name, NULL);
  GtkWidget *panel = ms_dock_show(self->dock, wanted);
  /* Steps and items own no rows, but each has a panel of its own. */
  if (!panel && g_str_equal(wanted, "owned"))
    panel = ms_dock_show(
        self->dock, ms_table_kind(current_table(self)) == MS_TABLE_ITEMS ? "sources" : "timeline");
  if (!panel)
    ms_workspace_tell(self->workspace, _("%s has no such panel."),
                      ms_table_title(current_table(self)));
  else if (gtk_widget_get_focus_child(panel) || !gtk_widget_grab_focus(panel))
    ms_workspace_reveal(self->workspace);
}

static void on_go_to(GSimpleAction *action, GVariant *parameter, gpointer data) {
  MsEditor *self = leave_cell(data);
  ms_go_to_open(self->go_to, focused_panel_sheet(self));
}

static void on_add_mechanic(GSimpleAction *action, GVariant *parameter, gpointer data) {
  ms_mechanic_dialog_present(data, leave_cell(data)->workspace);
}

static void on_new_table(GSimpleAction *action, GVariant *parameter, gpointer data) {
  ms_table_dialog_add(data, leave_cell(data)->workspace);
}

static void on_rename_table(GSimpleAction *action, GVariant *parameter, gpointer data) {
  ms_table_dialog_rename(data, leave_cell(data)->workspace, current_table(data));
}

static void on_delete_table(GSimpleAction *action, GVariant *parameter, gpointer data) {
  ms_table_dialog_delete(data, leave_cell(data)->workspace, current_table(data));
}

static void on_use_as_builtin(GSimpleAction *action, GVariant *parameter, gpointer data) {
  ms_use_builtin_ask(data, leave_cell(data)->workspace,
                     (MsPlace){current_table(data), NULL, MS_NO_ROW});
}

static void on_fit(GSimpleAction *action, GVariant *parameter, gpointer data) {
  MsEditor *self = leave_cell(data);
  ms_fit_window_present(GTK_WIDGET(self), self->workspace);
}

static const GActionEntry actions[] = {
    {"table", on_table, "i"},
    {"next-table", on_step_table},
    {"previous-table", on_step_table},
    {"next-pane", on_step_pane},
    {"previous-pane", on_step_pane},
    {"next-problem", on_step_problem},
    {"previous-problem", on_step_problem},
    {"fix", on_fix},
    {"fit", on_fit},
    {"panel", on_panel, "s"},
    {"go-to", on_go_to},
    {"add-mechanic", on_add_mechanic},
    {"new-table", on_new_table},
    {"rename-table", on_rename_table},
    {"delete-table", on_delete_table},
    {"use-as-builtin", on_use_as_builtin},
};

static const char *const toggles[] = {"show-tables", "show-panels", "show-form", "show-simulation"};

static const struct {
  const char *keys, *action;
} shortcuts[] = {
    {"<Control>k", "editor.go-to"},
    {"<Control>Page_Down", "editor.next-table"},
    {"<Control>Page_Up", "editor.previous-table"},
    {"F6", "editor.next-pane"},
    {"<Shift>F6", "editor.previous-pane"},
    {"F8", "editor.next-problem"},
    {"<Shift>F8", "editor.previous-problem"},
    {"<Control>period", "editor.fix"},
    {"<Control><Shift>b", "editor.fit"},
    {"F5", "editor.show-form"},
    {"F9", "editor.show-tables"},
    {"<Control>j", "editor.show-panels"},
    {"<Control><Shift>m", "editor.panel::problems"},
    {"<Control>u", "editor.panel::uses"},
    {"<Control>l", "editor.panel::owned"},
    {"<Control><Shift>t", "editor.panel::timeline"},
    {"<Control><Shift>k", "editor.add-mechanic"},
    {"<Control><Shift>l", "editor.panel::plot"},
    {"<Alt>1", "editor.table(0)"},
    {"<Alt>2", "editor.table(1)"},
    {"<Alt>3", "editor.table(2)"},
    {"<Alt>4", "editor.table(3)"},
    {"<Alt>5", "editor.table(4)"},
    {"<Alt>6", "editor.table(5)"},
    {"<Alt>7", "editor.table(6)"},
    {"<Alt>8", "editor.table(7)"},
    {"<Alt>9", "editor.table(8)"},
};

static void add_shortcuts(MsEditor *self) {
  GtkEventController *controller = gtk_shortcut_controller_new();
  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(controller), GTK_SHORTCUT_SCOPE_GLOBAL);
  for (guint i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(shortcuts[i].action, &name, &target, NULL);
    GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(shortcuts[i].keys),
                                             gtk_named_action_new(name));
    gtk_shortcut_set_arguments(shortcut, target);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
  }
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

static GSimpleAction *find_action(MsEditor *self, const char *name) {
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void on_moved(MsEditor *self) {
  bool users = ms_table_kind(current_table(self)) == MS_TABLE_USER;
  g_simple_action_set_enabled(find_action(self, "rename-table"), users);
  g_simple_action_set_enabled(find_action(self, "delete-table"), users);
  g_simple_action_set_enabled(find_action(self, "show-form"),
                              !ms_table_has_one_row(current_table(self)));
  MsPlace table = {current_table(self), NULL, MS_NO_ROW};
  g_simple_action_set_enabled(find_action(self, "use-as-builtin"),
                              ms_place_hidden_builtin(table).table != NULL);
}

static void on_toggle(GSimpleAction *action, GVariant *state, gpointer data) {
  MsEditor *self = data;
  if (action == find_action(self, "show-simulation") && ms_editor_form_hides_simulation(self))
    g_object_set(self, "show-form", FALSE, NULL);
  if (action == find_action(self, "show-panels"))
    ms_dock_toggle(self->dock);
  else
    g_object_set(self, g_action_get_name(G_ACTION(action)), g_variant_get_boolean(state), NULL);
}

void ms_editor_update_toggles(MsEditor *self) {
  for (guint i = 0; i < G_N_ELEMENTS(toggles); i++) {
    gboolean state = FALSE;
    g_object_get(self, toggles[i], &state, NULL);
    if (g_str_equal(toggles[i], "show-simulation") && ms_editor_form_hides_simulation(self))
      state = FALSE;
    if (g_str_equal(toggles[i], "show-panels"))
      state = ms_dock_is_unfolded(self->dock);
    g_simple_action_set_state(find_action(self, toggles[i]), g_variant_new_boolean(state));
  }
}

void ms_editor_add_actions(MsEditor *self) {
  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
  /* A GPropertyAction would keep the editor alive for ever. */
  for (guint i = 0; i < G_N_ELEMENTS(toggles); i++) {
    GActionEntry toggle = {toggles[i], .state = "true", .change_state = on_toggle};
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), &toggle, 1, self);
  }
  g_signal_connect_object(self->dock, "notify::share", G_CALLBACK(ms_editor_update_toggles), self,
                          G_CONNECT_SWAPPED);
  ms_editor_update_toggles(self);
  g_signal_connect_object(self->workspace, "moved", G_CALLBACK(on_moved), self, G_CONNECT_SWAPPED);
  on_moved(self);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "editor", G_ACTION_GROUP(self->actions));
  add_shortcuts(self);
}
