#include "ui/sheet/formula-bar.h"

#include "model/known-names.h"
#include "model/players.h"
#include "sheet/cell-look.h"
#include "ui/grid/cell-entry.h"
#include "ui/widgets/popups.h"
#include "ui/widgets/typing-watch.h"

#include <glib/gi18n.h>

struct _MsFormulaBar {
  GtkBox parent_instance;
  MsWorkspace *workspace;
  MsGrid *grid;
  GtkLabel *column, *value;
  GtkEntry *entry;
  GSignalGroup *view_signals;
  bool mirroring; /* the entry shows what is being typed in the grid */
  bool typed;     /* the entry holds text that the cell does not have yet */
};

G_DEFINE_FINAL_TYPE(MsFormulaBar, ms_formula_bar, GTK_TYPE_BOX)

/* The entry asks for the room that its text needs, and leaves the rest to the note beside it. */
static void fit_entry(MsFormulaBar *self) {
  enum { MAX_CHARACTERS = 80 };
  const char *typed = gtk_editable_get_text(GTK_EDITABLE(self->entry));
  const char *shown = *typed ? typed : gtk_entry_get_placeholder_text(self->entry);
  glong length = shown ? g_utf8_strlen(shown, -1) : 0;
  gtk_editable_set_max_width_chars(GTK_EDITABLE(self->entry), (int)MIN(length, MAX_CHARACTERS) + 1);
}

static void set_typed(MsFormulaBar *self, bool typed) {
  self->typed = typed;
  ms_typing_set_unfinished(GTK_WIDGET(self->entry), typed);
}

static void show_text(MsFormulaBar *self, const char *text) {
  ms_cell_entry_set_text(MS_CELL_ENTRY(self->entry), text ? text : "");
  fit_entry(self);
  set_typed(self, false);
}

static void show_meaning(MsFormulaBar *self, const char *text, MsProblemCode problem) {
  GtkWidget *label = GTK_WIDGET(self->value);
  gtk_label_set_text(self->value, text);
  ms_widget_set_tooltip(label, text);
  const char *style = ms_problem_code_is_error(problem) ? "error"
                      : problem                         ? "warning"
                                                        : "dim-label";
  if (gtk_widget_has_css_class(label, style))
    return;
  /* A problem gets two small lines, and keeps its end, which says what was wanted. They come
   * without "wrap", with which the height of the bar would change. */
  gtk_widget_set_css_classes(label, (const char *[]){style, problem ? "two-lines" : NULL, NULL});
  gtk_label_set_lines(self->value, problem ? 2 : -1);
  gtk_label_set_ellipsize(self->value, problem ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END);
}

static void describe_cell(MsFormulaBar *self, MsView *view, const MsField *field, MsRow row) {
  MsProblemCode problem = ms_cell_cause(field->column, row).code;
  if (problem == MS_PROBLEM_NONE)
    problem = ms_cell_look(field->column, row).problem;
  g_autofree char *trouble = problem ? ms_cell_dup_trouble(field->column, row) : NULL;
  g_autofree char *origin = ms_cell_dup_origin(field->column, row);
  g_autoptr(GString) text = g_string_new(NULL);
  if (ms_cell_final_source(field->column, row).formula) {
    ms_view_get_text(view, field, row, text);
    g_string_prepend(text, text->len > 0 ? "= " : "");
  }
  g_string_append_printf(text, "%s%s", text->len > 0 && *origin ? ", " : "", origin);
  show_meaning(self, trouble ? trouble : text->str, problem);
}

static void show_cell(MsFormulaBar *self) {
  MsView *view = ms_workspace_view(self->workspace);
  const MsField *field = ms_view_cursor_field(view);
  MsRow row = ms_view_cursor_row(view);
  g_signal_group_set_target(self->view_signals, view);
  bool on_cell = field->column && row != MS_NO_ROW;
  ms_cell_entry_set_cell(MS_CELL_ENTRY(self->entry), field->column, row);
  gtk_label_set_text(self->column, ms_view_field_title(view, field));
  gtk_editable_set_editable(GTK_EDITABLE(self->entry), field->column != NULL);
  /* The grey placeholder is what a blank cell inherits, formula and all. */
  gtk_entry_set_placeholder_text(self->entry,
                                 on_cell ? ms_cell_final_source(field->column, row).text : NULL);
  if (on_cell) {
    show_text(self, ms_cell_text(field->column, row));
    describe_cell(self, view, field, row);
    return;
  }
  g_autoptr(GString) figure = g_string_new(NULL);
  if (row != MS_NO_ROW)
    ms_view_get_text(view, field, row, figure);
  show_text(self, figure->str);
  show_meaning(self, field->column ? _("Type to start a new row") : _("read only"),
               MS_PROBLEM_NONE);
}

/* What the cell would come to, while a formula is being typed here or in the grid. */
static void preview(MsFormulaBar *self, const char *text) {
  MsPlace cursor = ms_workspace_cursor(self->workspace);
  bool computed = cursor.column && cursor.row != MS_NO_ROW &&
                  ms_type_is_formula(ms_column_spec(cursor.column)->type, text) &&
                  ms_column_spec(cursor.column)->type != MS_TYPE_RULE;
  g_autofree char *value =
      ms_value_dup_text(computed ? ms_cell_try(cursor.column, cursor.row, text) : MS_EMPTY);
  g_autofree char *meaning = g_strconcat(*value ? "= " : "", value, NULL);
  g_autofree char *slip =
      cursor.column ? ms_cell_dup_rule_slip(cursor.column, cursor.row, text) : NULL;
  show_meaning(self, slip ? slip : meaning, slip ? MS_PROBLEM_BAD_FORMULA : MS_PROBLEM_NONE);
}

static void on_grid_typed(MsFormulaBar *self, const char *text) {
  self->mirroring = text != NULL;
  if (!text) {
    show_cell(self);
    return;
  }
  show_text(self, text);
  preview(self, text);
}

static void on_touched(MsFormulaBar *self) {
  set_typed(self, true);
  fit_entry(self);
  preview(self, gtk_editable_get_text(GTK_EDITABLE(self->entry)));
}

/* False if the text is refused. */
static bool enter(MsFormulaBar *self, bool whole_selection) {
  if (!self->typed)
    return true;
  g_autofree char *text = ms_cell_entry_dup_text(MS_CELL_ENTRY(self->entry));
  set_typed(self, false);
  return ms_grid_enter(self->grid, text, whole_selection);
}

static void commit(MsFormulaBar *self) {
  if (!enter(self, false))
    show_cell(self);
}

static gboolean on_key(MsFormulaBar *self, guint keyval, guint keycode, GdkModifierType state) {
  GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask();
  MsKeyClaim claim = ms_cell_entry_claim_key(MS_CELL_ENTRY(self->entry), keyval, modifiers);
  guint key = ms_plain_keyval(keyval);
  if (claim != MS_KEY_FREE || (key != GDK_KEY_Return && key != GDK_KEY_Escape))
    return claim == MS_KEY_TAKEN;
  if (key == GDK_KEY_Return && !enter(self, modifiers == GDK_CONTROL_MASK)) {
    set_typed(self, true);
    return TRUE;
  }
  show_cell(self);
  ms_workspace_reveal(self->workspace);
  return TRUE;
}

static void refresh_unless_typing(MsFormulaBar *self) {
  if (!self->typed && !self->mirroring)
    show_cell(self);
}

static void on_view_changed(MsFormulaBar *self) {
  if (!ms_workspace_cursor(self->workspace).column)
    refresh_unless_typing(self);
}

static void ms_formula_bar_finalize(GObject *object) {
  g_object_unref(MS_FORMULA_BAR(object)->view_signals);
  G_OBJECT_CLASS(ms_formula_bar_parent_class)->finalize(object);
}

static void ms_formula_bar_class_init(MsFormulaBarClass *class) {
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ms_formula_bar_finalize;
  g_type_ensure(MS_TYPE_CELL_ENTRY);
  gtk_widget_class_set_template_from_resource(
      widget, "/io/github/monstersheet/Monstersheet/sheet/formula-bar.ui");
  gtk_widget_class_bind_template_child(widget, MsFormulaBar, column);
  gtk_widget_class_bind_template_child(widget, MsFormulaBar, entry);
  gtk_widget_class_bind_template_child(widget, MsFormulaBar, value);
  gtk_widget_class_bind_template_callback(widget, on_touched);
  gtk_widget_class_bind_template_callback(widget, on_key);
  gtk_widget_class_bind_template_callback(widget, commit);
}

static void ms_formula_bar_init(MsFormulaBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->view_signals = g_signal_group_new(MS_TYPE_VIEW);
  g_signal_group_connect_object(self->view_signals, "changed", G_CALLBACK(on_view_changed), self,
                                G_CONNECT_SWAPPED);
}

void ms_formula_bar_follow(MsFormulaBar *self, MsWorkspace *workspace, MsGrid *grid) {
  self->workspace = workspace;
  self->grid = grid;
  MsDocument *document = ms_workspace_document(workspace);
  g_signal_connect_object(workspace, "moved", G_CALLBACK(show_cell), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(workspace, "finish-typing", G_CALLBACK(commit), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(grid, "typed", G_CALLBACK(on_grid_typed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "changed", G_CALLBACK(refresh_unless_typing), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object(document, "findings-changed", G_CALLBACK(refresh_unless_typing), self,
                          G_CONNECT_SWAPPED);
  show_cell(self);
}

void ms_formula_bar_start_typing(MsFormulaBar *self) {
  gtk_entry_grab_focus_without_selecting(self->entry);
  gtk_editable_set_position(GTK_EDITABLE(self->entry), -1);
}
