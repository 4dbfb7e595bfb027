#include "ui/export/column-list.h"

#include "exchange/export/export.h"
#include "model/presets.h"
#include "ui/widgets/name-drop-down.h"

#include <glib/gi18n.h>

struct _MsColumnList {
  GtkBox parent_instance;
  GtkWidget *lines;
  GtkDropDown *adder; /* its title, then a formula, then each of the table's columns */
  const MsTable *table;
};

G_DEFINE_FINAL_TYPE(MsColumnList, ms_column_list, GTK_TYPE_BOX)

enum { ADD_NOTHING, ADD_FORMULA, ADD_FIRST_COLUMN };

static GtkEditable *header_of(GtkWidget *line) {
  return GTK_EDITABLE(gtk_widget_get_first_child(line));
}

static GtkEditable *source_of(GtkWidget *line) {
  return GTK_EDITABLE(gtk_widget_get_next_sibling(gtk_widget_get_first_child(line)));
}

/* A blank header stands for the column's name, which it shows in grey. */
static void show_default_header(const MsColumnList *self, GtkWidget *line) {
  MsPresetItem item = {NULL, (char *)gtk_editable_get_text(source_of(line))};
  const MsColumn *column = self->table ? ms_preset_item_column(&item, self->table) : NULL;
  gtk_entry_set_placeholder_text(GTK_ENTRY(header_of(line)),
                                 column ? ms_column_name(column) : _("Header"));
}

static void enable_raising(const MsColumnList *self) {
  for (GtkWidget *line = gtk_widget_get_first_child(self->lines); line;
       line = gtk_widget_get_next_sibling(line))
    gtk_widget_set_sensitive(gtk_widget_get_next_sibling(GTK_WIDGET(source_of(line))),
                             gtk_widget_get_prev_sibling(line) != NULL);
}

static void emit_edited(MsColumnList *self) {
  enable_raising(self);
  g_autoptr(GString) cell = g_string_new(NULL);
  for (GtkWidget *line = gtk_widget_get_first_child(self->lines); line;
       line = gtk_widget_get_next_sibling(line)) {
    const char *header = gtk_editable_get_text(header_of(line));
    const char *source = gtk_editable_get_text(source_of(line));
    show_default_header(self, line);
    if (*header || *source)
      ms_preset_append_item(cell, *header ? header : NULL, source + (*source == '='));
  }
  /* A blank cell would give every column. */
  g_signal_emit_by_name(self, "edited", cell->len > 0 ? cell->str : ";");
}

static void on_raise(GtkWidget *button, MsColumnList *self) {
  GtkWidget *line = gtk_widget_get_parent(button), *above = gtk_widget_get_prev_sibling(line);
  gtk_box_reorder_child_after(GTK_BOX(self->lines), above, line);
  if (!gtk_widget_get_prev_sibling(line))
    gtk_widget_grab_focus(GTK_WIDGET(header_of(line)));
  emit_edited(self);
}

static void on_remove(GtkWidget *button, MsColumnList *self) {
  GtkWidget *line = gtk_widget_get_parent(button), *next = gtk_widget_get_next_sibling(line);
  gtk_widget_grab_focus(next ? gtk_widget_get_last_child(next) : GTK_WIDGET(self->adder));
  gtk_box_remove(GTK_BOX(self->lines), line);
  emit_edited(self);
}

static void add_entry(MsColumnList *self, GtkWidget *line, const char *text, const char *label) {
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text ? text : "", "hexpand", TRUE,
                                  "width-chars", 6, "placeholder-text", label, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  g_signal_connect_swapped(entry, "changed", G_CALLBACK(emit_edited), self);
  gtk_box_append(GTK_BOX(line), entry);
}

static void add_button(MsColumnList *self, GtkWidget *line, const char *icon, const char *label,
                       GCallback clicked) {
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", label,
                                   "has-frame", FALSE, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  g_signal_connect(button, "clicked", clicked, self);
  gtk_box_append(GTK_BOX(line), button);
}

static GtkWidget *add_line(MsColumnList *self, const char *header, const char *source) {
  GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  add_entry(self, line, header, _("Header"));
  add_entry(self, line, source, _("Column or formula"));
  add_button(self, line, "go-up-symbolic", _("Move Up"), G_CALLBACK(on_raise));
  add_button(self, line, "list-remove-symbolic", _("Leave Out"), G_CALLBACK(on_remove));
  show_default_header(self, line);
  gtk_box_append(GTK_BOX(self->lines), line);
  return line;
}

static GtkWidget *add_column(MsColumnList *self, const MsColumn *column) {
  g_autoptr(GString) source = g_string_new(NULL);
  ms_preset_append_column(source, NULL, column);
  return add_line(self, NULL, source->str);
}

static void on_added(MsColumnList *self) {
  guint chosen = gtk_drop_down_get_selected(self->adder);
  if (chosen == ADD_NOTHING || chosen == GTK_INVALID_LIST_POSITION)
    return;
  GtkWidget *line = chosen == ADD_FORMULA
                        ? add_line(self, NULL, NULL)
                        : add_column(self, ms_table_column(self->table, chosen - ADD_FIRST_COLUMN));
  gtk_drop_down_set_selected(self->adder, ADD_NOTHING);
  gtk_widget_grab_focus(GTK_WIDGET(header_of(line)));
  emit_edited(self);
}

void ms_column_list_show(MsColumnList *self, const MsTable *table, const char *cell) {
  self->table = table;
  for (GtkWidget *line; (line = gtk_widget_get_first_child(self->lines));)
    gtk_box_remove(GTK_BOX(self->lines), line);
  g_autoptr(GArray) items = ms_preset_dup_items(cell);
  for (guint i = 0; i < items->len; i++)
    add_line(self, g_array_index(items, MsPresetItem, i).header,
             g_array_index(items, MsPresetItem, i).source);
  g_autoptr(GPtrArray) all = table && !cell ? ms_export_dup_columns(table) : g_ptr_array_new();
  for (guint i = 0; i < all->len; i++)
    add_column(self, all->pdata[i]);
  enable_raising(self);
  g_autoptr(GtkStringList) names =
      gtk_string_list_new((const char *[]){_("Add a Column"), _("Formula…"), NULL});
  for (guint i = 0; table && i < ms_table_n_columns(table); i++)
    gtk_string_list_append(names, ms_column_name(ms_table_column(table, i)));
  gtk_drop_down_set_model(self->adder, G_LIST_MODEL(names));
}

static void ms_column_list_class_init(MsColumnListClass *class) {
  g_signal_new("edited", MS_TYPE_COLUMN_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               1, G_TYPE_STRING);
}

static void ms_column_list_init(MsColumnList *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  self->lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *viewport =
      g_object_new(GTK_TYPE_VIEWPORT, "child", self->lines, "scroll-to-focus", TRUE, NULL);
  gtk_box_append(GTK_BOX(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "vexpand",
                                             TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  self->adder = GTK_DROP_DOWN(gtk_drop_down_new(NULL, NULL));
  ms_choice_make_searchable(self->adder);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->adder), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Add a Column"), -1);
  g_signal_connect_swapped(self->adder, "notify::selected", G_CALLBACK(on_added), self);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->adder));
}
