#include "ui/sheet/status-line.h"

#include "sheet/cell-look.h"
#include "sheet/cursor-moves.h"
#include "ui/widgets/popups.h"

#include <glib/gi18n.h>

/* Long enough that a held arrow key or a drag does not add up a large selection at every step. */
enum { SETTLE_MS = 40 };

struct _MsStatusLine {
  GtkBox parent_instance;
  MsWorkspace *workspace;
  GtkLabel *rows, *summary, *sort_label;
  GtkWidget *sort_button, *untick_button, *reapply_button, *tree_button;
  guint pending;
};

G_DEFINE_FINAL_TYPE(MsStatusLine, ms_status_line, GTK_TYPE_BOX)

static void append_figure(GString *text, const char *name, double figure) {
  g_string_append_printf(text, "%s%s ", text->len > 0 ? "   " : "", name);
  ms_number_append_short(figure, text);
}

static void show_summary(MsStatusLine *self, MsView *view) {
  MsSelectionTotals summary = ms_view_summarize(view);
  g_autoptr(GString) text = g_string_new(NULL);
  if (summary.n_numbers > 1) {
    append_figure(text, _("Sum"), summary.sum);
    append_figure(text, _("Mean"), summary.sum / (double)summary.n_numbers);
    append_figure(text, _("Min"), summary.least);
    append_figure(text, _("Max"), summary.greatest);
  }
  gtk_label_set_text(self->summary, text->str);
  ms_widget_set_tooltip(GTK_WIDGET(self->summary), text->str);
}

static void show_rows(MsStatusLine *self, MsView *view) {
  guint all = ms_table_n_rows(ms_view_table(view));
  guint selected = ms_view_n_selected_rows(view);
  guint shown = ms_view_n_lines(view);
  g_autofree char *text =
      selected > 1   ? g_strdup_printf(_("%u selected"), selected)
      : shown == all ? g_strdup_printf(ngettext("%u row", "%u rows", all), all)
                     : g_strdup_printf(ngettext("%u of %u row", "%u of %u rows", all), shown, all);
  gtk_label_set_text(self->rows, text);
}

static gboolean show(gpointer data) {
  MsStatusLine *self = data;
  MsView *view = ms_workspace_view(self->workspace);
  self->pending = 0;
  show_rows(self, view);
  show_summary(self, view);
  bool descending = false;
  const MsField *sorted = ms_view_sort_field(view, &descending);
  if (sorted) {
    g_autofree char *text =
        g_strdup_printf("%s %s", descending ? "↓" : "↑", ms_view_field_title(view, sorted));
    gtk_label_set_text(self->sort_label, text);
  }
  gtk_widget_set_visible(self->sort_button, sorted != NULL);
  gtk_widget_set_visible(self->untick_button, ms_view_has_ticks(view, NULL));
  gtk_widget_set_visible(self->reapply_button, ms_view_is_stale(view));
  gtk_widget_set_visible(self->tree_button,
                         ms_table_role_column(ms_view_table(view), MS_ROLE_PARENT) != NULL);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->tree_button), ms_view_is_tree(view));
  return G_SOURCE_REMOVE;
}

void ms_status_line_update(MsStatusLine *self) {
  if (self->pending == 0)
    self->pending = g_timeout_add_full(GDK_PRIORITY_REDRAW, SETTLE_MS, show, self, NULL);
}

static void ms_status_line_dispose(GObject *object) {
  g_clear_handle_id(&MS_STATUS_LINE(object)->pending, g_source_remove);
  G_OBJECT_CLASS(ms_status_line_parent_class)->dispose(object);
}

static void ms_status_line_class_init(MsStatusLineClass *class) {
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ms_status_line_dispose;
  gtk_widget_class_set_template_from_resource(
      widget, "/io/github/monstersheet/Monstersheet/sheet/status-line.ui");
  gtk_widget_class_bind_template_child(widget, MsStatusLine, rows);
  gtk_widget_class_bind_template_child(widget, MsStatusLine, untick_button);
  gtk_widget_class_bind_template_child(widget, MsStatusLine, summary);
  gtk_widget_class_bind_template_child(widget, MsStatusLine, sort_label);
  gtk_widget_class_bind_template_child(widget, MsStatusLine, sort_button);
  gtk_widget_class_bind_template_child(widget, MsStatusLine, reapply_button);
  gtk_widget_class_bind_template_child(widget, MsStatusLine, tree_button);
}

static void ms_status_line_init(MsStatusLine *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void ms_status_line_follow(MsStatusLine *self, MsWorkspace *workspace) {
  self->workspace = workspace;
  show(self);
}
