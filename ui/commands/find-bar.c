#include "ui/commands/find-bar.h"

#include <glib/gi18n.h>

struct _MsFindBar {
  AdwBin parent_instance;
  MsWorkspace *workspace;
  GtkEditable *wanted, *replacement;
  GtkLabel *count;
  GtkCheckButton *match_case, *whole_cell, *confined;
  GtkToggleButton *replacing;
  MsRange *scope; /* the cells that were selected on opening, if several */
};

G_DEFINE_FINAL_TYPE(MsFindBar, ms_find_bar, ADW_TYPE_BIN)

/* Takes over `scope`, which may be NULL. */
static void set_scope(MsFindBar *self, MsRange *scope) {
  gtk_check_button_set_active(self->confined, TRUE);
  gtk_widget_set_visible(GTK_WIDGET(self->confined), scope != NULL);
  g_clear_pointer(&self->scope, ms_range_free);
  self->scope = scope;
}

static void drop_scope_of_other_table(MsFindBar *self) {
  if (self->scope && self->scope->table != ms_view_table(ms_workspace_view(self->workspace)))
    set_scope(self, NULL);
}

/* NULL while nothing is typed. */
static MsSearch *dup_search(MsFindBar *self) {
  const char *text = gtk_editable_get_text(self->wanted);
  MsFindFlags flags = (gtk_check_button_get_active(self->match_case) ? MS_FIND_MATCH_CASE : 0) |
                      (gtk_check_button_get_active(self->whole_cell) ? MS_FIND_WHOLE_CELL : 0);
  MsSearch *search = *text ? ms_search_new(text, flags) : NULL;
  drop_scope_of_other_table(self);
  if (search && gtk_check_button_get_active(self->confined))
    ms_search_confine(search, self->scope);
  return search;
}

static MsFound go(MsFindBar *self, MsFindDirection direction) {
  MsView *view = ms_workspace_view(self->workspace);
  g_autoptr(MsSearch) search = dup_search(self);
  MsFound found = search ? ms_search_find(search, view, direction) : (MsFound){0};
  g_autofree char *count = found.n_cells > 0
                               ? g_strdup_printf(_("%u of %u"), found.number, found.n_cells)
                               : g_strdup(search ? _("No match") : "");
  gtk_label_set_text(self->count, count);
  if (found.n_cells > 0) {
    ms_view_select_cells(view, &found.place.row, 1, &found.place.column, 1);
    g_signal_emit_by_name(self->workspace, "reveal", FALSE);
  }
  return found;
}

static void search_again(MsFindBar *self) {
  go(self, MS_FIND_FROM_HERE);
}

static void go_next(MsFindBar *self) {
  go(self, MS_FIND_NEXT);
}

static void go_previous(GtkWidget *widget, const char *action, GVariant *parameter) {
  go(MS_FIND_BAR(widget), MS_FIND_PREVIOUS);
}

static guint replace(MsFindBar *self, bool everywhere) {
  g_autoptr(MsSearch) search = dup_search(self);
  if (!search)
    return 0;
  MsEdit *edit = ms_edit_begin(ms_workspace_document(self->workspace), _("Replace"));
  guint count = ms_edit_replace(edit, search, ms_workspace_view(self->workspace),
                                gtk_editable_get_text(self->replacement), everywhere);
  return ms_workspace_commit(self->workspace, edit) ? count : 0;
}

static void replace_one(MsFindBar *self) {
  replace(self, false);
  go_next(self);
}

static void replace_all(MsFindBar *self) {
  guint count = replace(self, true);
  g_autofree char *done = g_strdup_printf(ngettext("%u replaced", "%u replaced", count), count);
  gtk_label_set_text(self->count, done);
}

static void close_bar(GtkWidget *widget, const char *action, GVariant *parameter) {
  ms_workspace_reveal(MS_FIND_BAR(widget)->workspace);
  gtk_widget_set_visible(widget, FALSE);
  set_scope(MS_FIND_BAR(widget), NULL);
}

static gboolean ms_find_bar_focus(GtkWidget *widget, GtkDirectionType direction) {
  MsFindBar *self = MS_FIND_BAR(widget);
  bool in_wanted = gtk_widget_get_focus_child(GTK_WIDGET(self->wanted)) != NULL;
  /* Tab goes from the one text to the other, past the buttons between them. */
  if (direction == GTK_DIR_TAB_FORWARD && in_wanted &&
      gtk_toggle_button_get_active(self->replacing))
    return gtk_widget_grab_focus(GTK_WIDGET(self->replacement));
  return GTK_WIDGET_CLASS(ms_find_bar_parent_class)->focus(widget, direction);
}

static void ms_find_bar_dispose(GObject *object) {
  g_clear_object(&MS_FIND_BAR(object)->workspace);
  g_clear_pointer(&MS_FIND_BAR(object)->scope, ms_range_free);
  G_OBJECT_CLASS(ms_find_bar_parent_class)->dispose(object);
}

static void ms_find_bar_class_init(MsFindBarClass *class) {
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ms_find_bar_dispose;
  widget->focus = ms_find_bar_focus;
  gtk_widget_class_set_template_from_resource(
      widget, "/io/github/monstersheet/Monstersheet/commands/find-bar.ui");
  gtk_widget_class_bind_template_child(widget, MsFindBar, wanted);
  gtk_widget_class_bind_template_child(widget, MsFindBar, replacement);
  gtk_widget_class_bind_template_child(widget, MsFindBar, count);
  gtk_widget_class_bind_template_child(widget, MsFindBar, match_case);
  gtk_widget_class_bind_template_child(widget, MsFindBar, whole_cell);
  gtk_widget_class_bind_template_child(widget, MsFindBar, confined);
  gtk_widget_class_bind_template_child(widget, MsFindBar, replacing);
  gtk_widget_class_bind_template_callback(widget, search_again);
  gtk_widget_class_bind_template_callback(widget, go_next);
  gtk_widget_class_bind_template_callback(widget, replace_one);
  gtk_widget_class_bind_template_callback(widget, replace_all);
  gtk_widget_class_install_action(widget, "find.close", NULL, close_bar);
  gtk_widget_class_install_action(widget, "find.previous", NULL, go_previous);
  gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "find.close", NULL);
  gtk_widget_class_add_binding_action(widget, GDK_KEY_Return, GDK_SHIFT_MASK, "find.previous",
                                      NULL);
}

static void ms_find_bar_init(MsFindBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

MsFindBar *ms_find_bar_new(MsWorkspace *workspace) {
  MsFindBar *self = g_object_new(MS_TYPE_FIND_BAR, NULL);
  self->workspace = g_object_ref(workspace);
  g_signal_connect_object(workspace, "moved", G_CALLBACK(drop_scope_of_other_table), self,
                          G_CONNECT_SWAPPED);
  return self;
}

void ms_find_bar_open(MsFindBar *self, bool replacing) {
  g_autoptr(MsRange) selected = ms_range_new_selected(ms_workspace_view(self->workspace));
  if (selected->columns->len > 0 && (selected->rows->len > 1 || selected->columns->len > 1))
    set_scope(self, g_steal_pointer(&selected));
  gtk_toggle_button_set_active(self->replacing, replacing);
  gtk_label_set_text(self->count, "");
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
  gtk_widget_grab_focus(GTK_WIDGET(self->wanted));
  gtk_editable_select_region(self->wanted, 0, -1);
}

void ms_find_bar_step(MsFindBar *self, MsFindDirection direction) {
  const char *text = gtk_editable_get_text(self->wanted);
  if (!*text)
    ms_find_bar_open(self, false);
  else if (go(self, direction).n_cells == 0 && !gtk_widget_get_visible(GTK_WIDGET(self)))
    ms_workspace_tell(self->workspace, _("Nothing typed here contains “%s”"), text);
}
