/* Adding a column by typing its name into the header after the last. */
#include "ui/grid/grid-private.h"

#include <glib/gi18n.h>

static void on_activated(MsGrid *self, GtkEntry *entry) {
  g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
  MsTable *table = ms_view_table(self->view);
  MsColumn *column = *name ? ms_workspace_add_untyped_column(self->workspace, table, name) : NULL;
  if (*name && !column)
    return;
  gtk_popover_popdown(GTK_POPOVER(self->popover));
  /* On the blank line, the first value would start a row. */
  MsRow row = ms_view_cursor_row(self->view) == MS_NO_ROW ? ms_view_row(self->view, 0) : MS_NO_ROW;
  if (column)
    ms_workspace_go_to(self->workspace, (MsPlace){table, column, row});
}

void ms_grid_start_new_header(MsGrid *self) {
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", _("Column name"), NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Column name"), -1);
  g_signal_connect_swapped(entry, "activate", G_CALLBACK(on_activated), self);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  gtk_box_append(GTK_BOX(box), entry);
  gtk_box_append(GTK_BOX(box),
                 g_object_new(GTK_TYPE_LABEL, "label", _("Its first values decide its type."),
                              "css-classes", (const char *[]){"dim-label", "caption", NULL}, NULL));
  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", box, NULL);
  gtk_widget_add_css_class(popover, "picker");
  GdkRectangle at = ms_grid_new_header_area(self);
  at.x = MIN(at.x, gtk_widget_get_width(GTK_WIDGET(self)) - 1);
  at.height = 1;
  ms_grid_show_popover(self, popover, at);
}
