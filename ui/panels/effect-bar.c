#include "ui/panels/effect-bar.h"

#include "model/known-names.h"
#include "sheet/cell-look.h"
#include "sheet/listed-rows.h"
#include "ui/widgets/popups.h"

#include <glib/gi18n.h>

static void say(GtkLabel *note, const char *text, const char *style) {
  gtk_label_set_label(note, text ? text : "");
  ms_widget_set_tooltip(GTK_WIDGET(note), text);
  gtk_widget_set_css_classes(GTK_WIDGET(note), (const char *[]){"caption", style, NULL});
}

static void show_note(GtkLabel *note, MsView *view) {
  MsPlace list = ms_view_list(view);
  MsRow row = ms_view_cursor_row(view);
  if (!list.column || row == MS_NO_ROW) {
    say(note, _("Type in any cell to start an effect, or an effect’s name to share it."),
        "dim-label");
    return;
  }
  const MsColumn *column = ms_view_cursor_column(view);
  g_autofree char *trouble = column ? ms_cell_dup_trouble(column, row) : NULL;
  g_autofree char *sharers = trouble ? NULL : ms_list_dup_sharers(list, row);
  g_autofree char *sharing =
      sharers ? g_strdup_printf(_("A change to this effect also reaches: %s"), sharers) : NULL;
  bool is_error = trouble && ms_problem_code_is_error(ms_cell_cause(column, row).code);
  say(note, trouble ? trouble : sharing, is_error ? "error" : "warning");
}

static void on_typed(GtkLabel *note, const char *text) {
  MsView *view = g_object_get_data(G_OBJECT(note), "view");
  const MsColumn *column = ms_view_cursor_column(view);
  g_autofree char *slip =
      text && column ? ms_cell_dup_rule_slip(column, ms_view_cursor_row(view), text) : NULL;
  if (text)
    say(note, slip, "error");
  else
    show_note(note, view);
}

GtkWidget *ms_effect_bar_new(MsWorkspace *workspace, GtkWidget *grid) {
  GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9);
  gtk_widget_add_css_class(bar, "owned-summary");
  GtkLabel *note = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "max-width-chars",
                                1, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_box_append(GTK_BOX(bar), GTK_WIDGET(note));
  gtk_box_append(GTK_BOX(bar),
                 g_object_new(GTK_TYPE_BUTTON, "label", _("Add Mechanic…"), "focus-on-click", FALSE,
                              "action-name", "sheet.add-mechanic", NULL));
  MsView *view = ms_workspace_view(workspace);
  g_signal_connect_object(view, "changed", G_CALLBACK(show_note), note, G_CONNECT_SWAPPED);
  g_signal_connect_object(view, "moved", G_CALLBACK(show_note), note, G_CONNECT_SWAPPED);
  g_object_set_data_full(G_OBJECT(note), "view", g_object_ref(view), g_object_unref);
  g_signal_connect_object(grid, "typed", G_CALLBACK(on_typed), note, G_CONNECT_SWAPPED);
  show_note(note, view);
  return bar;
}
