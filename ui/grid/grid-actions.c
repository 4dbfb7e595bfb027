/* The actions "grid.*", which work on the cursor's column or on the selected ones. */
#include "sheet/cell-problem.h"
#include "ui/dialogs/column-dialog.h"
#include "ui/dialogs/use-builtin-dialog.h"
#include "ui/grid/grid-private.h"

/* As in other spreadsheets, the rows move and the cursor and the scroll position stay. */
static void sort(MsGrid *self, int direction) {
  MsSpot cursor = ms_view_cursor(self->view);

  ms_view_sort(self->view, direction ? ms_view_cursor_field(self->view) : NULL, direction < 0);
  ms_view_move_to(self->view, cursor);
}

static void toggle_heat(MsGrid *self, int unused) {
  ms_view_set_heat(self->view, ms_view_cursor_field(self->view),
                   !ms_view_cursor_field(self->view)->heat);
}

static void fold_all(MsGrid *self, int folded) {
  ms_view_fold_all(self->view, folded);
  ms_grid_scroll_to(self, ms_view_cursor(self->view));
}

static void fit(MsGrid *self, int unused) {
  g_autoptr(GPtrArray) fields = ms_view_dup_selected_fields(self->view);

  for (guint i = 0; i < fields->len; i++)
    ms_grid_choose_width(self, fields->pdata[i], ms_grid_fit_field(self, fields->pdata[i]));
}

static void move(MsGrid *self, int places) {
  ms_view_move_field(self->view, ms_view_cursor_field(self->view),
                     ms_view_cursor(self->view).field + places);
  ms_grid_scroll_to(self, ms_view_cursor(self->view));
}

static void hide(MsGrid *self, int unused) {
  g_autoptr(GPtrArray) fields = ms_view_dup_selected_fields(self->view);

  for (guint i = 0; i < fields->len; i++)
    ms_view_set_hidden(self->view, fields->pdata[i], true);
}

static void hide_unused(MsGrid *self, int unused) {
  g_autoptr(GPtrArray) fields = ms_view_dup_all_fields(self->view);

  for (guint i = 0; i < fields->len; i++) {
    const MsField *field = fields->pdata[i];
    if (field->column && ms_column_n_filled(field->column) == 0)
      ms_view_set_hidden(self->view, field, true);
  }
}

/* A negative index shows them all. */
static void show(MsGrid *self, int index) {
  g_autoptr(GPtrArray) fields = ms_view_dup_all_fields(self->view);

  for (guint i = 0; i < fields->len; i++) {
    if (index < 0 || (guint)index == i)
      ms_view_set_hidden(self->view, fields->pdata[i], false);
  }
}

static void reset(MsGrid *self, int unused) {
  g_hash_table_remove_all(self->fitted);
  ms_view_reset_fields(self->view);
}

static void add_column(MsGrid *self, int unused) {
  ms_column_dialog_add(GTK_WIDGET(self), self->workspace, ms_view_table(self->view));
}

static void edit_column(MsGrid *self, int unused) {
  ms_column_dialog_edit(GTK_WIDGET(self), self->workspace,
                        ms_view_cursor_field(self->view)->column);
}

static void use_as_builtin(MsGrid *self, int is_row) {
  MsPlace place = {ms_view_table(self->view), ms_view_cursor_field(self->view)->column, MS_NO_ROW};
  if (is_row)
    place = (MsPlace){place.table, NULL, ms_view_cursor_row(self->view)};
  ms_use_builtin_ask(GTK_WIDGET(self), self->workspace, place);
}

static void fix(MsGrid *self, int index) {
  MsProblem problem = ms_place_problem(ms_workspace_cursor(self->workspace));
  if (problem.code != MS_PROBLEM_NONE)
    ms_workspace_apply_fix(self->workspace, problem, (guint)index);
}

static void delete_column(MsGrid *self, int unused) {
  ms_column_dialog_delete(GTK_WIDGET(self), self->workspace,
                          ms_view_cursor_field(self->view)->column);
}

/* Starts a filter that the designer finishes, such as "hp > 120". */
static void filter(MsGrid *self, int unused) {
  const MsField *field = ms_view_cursor_field(self->view);
  MsRow row = ms_view_cursor_row(self->view);
  MsValue value = row == MS_NO_ROW ? MS_EMPTY : ms_view_value(self->view, field, row);
  g_autoptr(GString) text = g_string_new(NULL);

  if (value.kind == MS_VALUE_LIST && value.list->length > 0) {
    g_string_append(text, value.list->items[0]);
  } else {
    ms_formula_append_name(text, field->column
                                     ? ms_column_name(field->column)
                                     : ms_view_extras(self->view)->specs[field->extra].name);
    g_string_append(text, ms_view_field_is_numeric(self->view, field) ? " >= " : " == ");
    if (value.kind == MS_VALUE_TEXT)
      ms_formula_append_text(text, value.text);
    else
      ms_value_append(value, text);
  }
  gtk_widget_activate_action(GTK_WIDGET(self), "view.filter-by", "s", text->str);
}

static void show_ticks(gpointer grid) {
  if (gtk_widget_get_mapped(grid))
    ms_grid_show_ticks(grid);
  g_object_unref(grid);
}

/* The menu that this comes from must close before another popover takes its place. */
static void tick(MsGrid *self, int unused) {
  g_idle_add_once(show_ticks, g_object_ref(self));
}

static const struct {
  const char *name;
  void (*run)(MsGrid *self, int argument);
} ACTIONS[] = {
    {"grid.sort", sort},
    {"grid.filter", filter},
    {"grid.tick", tick},
    {"grid.heat", toggle_heat},
    {"grid.fold-all", fold_all},
    {"grid.fit", fit},
    {"grid.move", move},
    {"grid.hide", hide},
    {"grid.hide-unused", hide_unused},
    {"grid.show", show},
    {"grid.reset", reset},
    {"grid.add-column", add_column},
    {"grid.edit-column", edit_column},
    {"grid.use-as-builtin", use_as_builtin},
    {"grid.delete-column", delete_column},
    {"grid.fix", fix},
};

static void activate(GtkWidget *widget, const char *name, GVariant *argument) {
  for (guint i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
    if (g_str_equal(name, ACTIONS[i].name))
      ACTIONS[i].run(MS_GRID(widget), g_variant_get_int32(argument));
  }
}

void ms_grid_install_actions(GtkWidgetClass *class) {
  for (guint i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
    gtk_widget_class_install_action(class, ACTIONS[i].name, "i", activate);
}
