#include "ui/commands/adjust-bar.h"

#include "sheet/adjust.h"

#include <glib/gi18n.h>

struct _MsAdjustBar {
  AdwBin parent_instance;
  MsWorkspace *workspace;
  GtkEditable *amount;
  GtkLabel *preview;
  GtkWidget *apply_button;
};

G_DEFINE_FINAL_TYPE(MsAdjustBar, ms_adjust_bar, ADW_TYPE_BIN)

static void append_example(GString *text, MsPlace cell, MsAdjustment adjustment) {
  g_autofree char *adjusted = ms_cell_dup_adjusted(cell.column, cell.row, adjustment);
  if (!adjusted)
    return;
  g_autofree char *label = ms_row_dup_label(cell.table, cell.row);
  g_autofree char *before = ms_value_dup_text(ms_cell_value(cell.column, cell.row));
  g_autofree char *after = ms_value_dup_text(ms_cell_try(cell.column, cell.row, adjusted));
  g_string_append_printf(text, "\n%s, %s: %s → %s", label, ms_column_name(cell.column), before,
                         *after ? after : _("out of range"));
  if (adjusted[0] == '=')
    g_string_append_printf(text, "  (%s)", adjusted);
}

static void append_counts(GString *text, MsAdjustPreview preview) {
  guint n_descendants = preview.n_descendants;
  g_string_append_printf(text, ngettext("%u cell changes", "%u cells change", preview.n_changed),
                         preview.n_changed);
  g_string_append(text, " · ");
  g_string_append_printf(text,
                         ngettext("%u descendant follows", "%u descendants follow", n_descendants),
                         n_descendants);
}

static void update_preview(MsAdjustBar *self) {
  if (!gtk_widget_get_visible(GTK_WIDGET(self)))
    return;
  g_autoptr(MsRange) range = ms_range_new_selected(ms_workspace_view(self->workspace));
  MsAdjustPreview preview = ms_range_preview_adjustment(range);
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GError) error = NULL;
  MsAdjustment adjustment;
  bool valid = ms_adjustment_parse(gtk_editable_get_text(self->amount), &adjustment, &error);
  if (preview.n_changed == 0) {
    g_string_append(text, _("The selection holds no number"));
  } else {
    append_counts(text, preview);
    if (valid)
      append_example(text, preview.first, adjustment);
    else
      g_string_append_printf(text, "\n%s", error->message);
  }
  gtk_label_set_text(self->preview, text->str);
  gtk_widget_set_sensitive(self->apply_button, valid && preview.n_changed > 0);
}

static void close_bar(GtkWidget *widget, const char *action, GVariant *parameter) {
  ms_workspace_reveal(MS_ADJUST_BAR(widget)->workspace);
  gtk_widget_set_visible(widget, FALSE);
}

static void apply(MsAdjustBar *self) {
  MsAdjustment adjustment;
  if (!ms_adjustment_parse(gtk_editable_get_text(self->amount), &adjustment, NULL))
    return;
  g_autoptr(MsRange) range = ms_range_new_selected(ms_workspace_view(self->workspace));
  close_bar(GTK_WIDGET(self), NULL, NULL);
  MsEdit *edit = ms_edit_begin(ms_workspace_document(self->workspace), _("Adjust"));
  ms_edit_adjust(edit, range, adjustment);
  ms_workspace_commit(self->workspace, edit);
}

static void ms_adjust_bar_dispose(GObject *object) {
  g_clear_object(&MS_ADJUST_BAR(object)->workspace);
  G_OBJECT_CLASS(ms_adjust_bar_parent_class)->dispose(object);
}

static void ms_adjust_bar_class_init(MsAdjustBarClass *class) {
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ms_adjust_bar_dispose;
  gtk_widget_class_set_template_from_resource(
      widget, "/io/github/monstersheet/Monstersheet/commands/adjust-bar.ui");
  gtk_widget_class_bind_template_child(widget, MsAdjustBar, amount);
  gtk_widget_class_bind_template_child(widget, MsAdjustBar, preview);
  gtk_widget_class_bind_template_child(widget, MsAdjustBar, apply_button);
  gtk_widget_class_bind_template_callback(widget, update_preview);
  gtk_widget_class_bind_template_callback(widget, apply);
  gtk_widget_class_install_action(widget, "adjust.close", NULL, close_bar);
  gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "adjust.close", NULL);
}

static void ms_adjust_bar_init(MsAdjustBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

MsAdjustBar *ms_adjust_bar_new(MsWorkspace *workspace) {
  MsAdjustBar *self = g_object_new(MS_TYPE_ADJUST_BAR, NULL);
  self->workspace = g_object_ref(workspace);
  g_signal_connect_object(workspace, "moved", G_CALLBACK(update_preview), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(ms_workspace_document(workspace), "changed", G_CALLBACK(update_preview),
                          self, G_CONNECT_SWAPPED);
  return self;
}

void ms_adjust_bar_open(MsAdjustBar *self) {
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
  update_preview(self);
  gtk_widget_grab_focus(GTK_WIDGET(self->amount));
  gtk_editable_select_region(self->amount, 0, -1);
}
