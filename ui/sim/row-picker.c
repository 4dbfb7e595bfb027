#include "ui/sim/row-picker.h"

#include "model/cell.h"
#include "model/pictures.h"
#include "sheet/row-search.h"
#include "ui/widgets/long-list.h"
#include "ui/widgets/menus.h"

#include <glib/gi18n.h>

enum { WIDTH = 260, HEIGHT = 210 };

struct _MsRowPicker {
  GtkPopover parent_instance;
  MsTable *table;
  const char *none;
  GtkEditable *search;
  MsLongList *list;
  GArray *found; /* MsRow */
  bool has_current;
  MsRow current;
};

G_DEFINE_FINAL_TYPE(MsRowPicker, ms_row_picker, GTK_TYPE_POPOVER)

static guint chosen_signal;

static void search(MsRowPicker *self) {
  const char *query = gtk_editable_get_text(self->search);
  g_array_unref(self->found);
  self->found = ms_table_search_rows(self->table, query);
  if (self->none && !*query)
    g_array_prepend_val(self->found, (MsRow){MS_NO_ROW});
  ms_long_list_reload(self->list, self->found->len);
  ms_long_list_select(self->list, *query && self->found->len > 0 ? 0 : GTK_INVALID_LIST_POSITION);
}

static void describe(GtkWidget *owner, guint index, MsListLine *line) {
  MsRowPicker *self = MS_ROW_PICKER(owner);
  if (index >= self->found->len)
    return;
  MsRow row = g_array_index(self->found, MsRow, index);
  line->table = ms_table_picture_column(self->table) ? self->table : NULL;
  line->row = row;
  line->is_current = self->has_current && row == self->current;
  if (row == MS_NO_ROW)
    line->title = g_strdup(self->none);
  else if (ms_row_exists(self->table, row))
    line->title = ms_row_dup_title(self->table, row);
}

static void choose(GtkWidget *owner, guint index) {
  MsRowPicker *self = MS_ROW_PICKER(owner);
  if (index >= self->found->len)
    return;
  MsRow row = g_array_index(self->found, MsRow, index);
  gtk_popover_popdown(GTK_POPOVER(self));
  if (row == MS_NO_ROW || ms_row_exists(self->table, row))
    g_signal_emit(self, chosen_signal, 0, row);
}

static void choose_best(MsRowPicker *self) {
  choose(GTK_WIDGET(self), 0);
}

static void on_show(MsRowPicker *self) {
  gtk_editable_set_text(self->search, "");
  search(self);
  gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static void ms_row_picker_finalize(GObject *object) {
  g_array_unref(MS_ROW_PICKER(object)->found);
  G_OBJECT_CLASS(ms_row_picker_parent_class)->finalize(object);
}

static void ms_row_picker_class_init(MsRowPickerClass *class) {
  G_OBJECT_CLASS(class)->finalize = ms_row_picker_finalize;
  chosen_signal = g_signal_new("chosen", MS_TYPE_ROW_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void ms_row_picker_init(MsRowPicker *self) {
  self->found = g_array_new(FALSE, FALSE, sizeof(MsRow));
}

GtkWidget *ms_row_picker_new(MsTable *table, const char *prompt, const char *none) {
  static const MsLineSource source = {.describe = describe, .activate = choose};
  MsRowPicker *self = g_object_new(MS_TYPE_ROW_PICKER, NULL);
  self->table = table;
  self->none = none;
  self->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", prompt, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->search), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 prompt, -1);
  self->list = MS_LONG_LIST(ms_long_list_new(GTK_WIDGET(self), &source, prompt));
  ms_long_list_set_empty_text(self->list, _("Nothing found"));
  gtk_widget_set_size_request(GTK_WIDGET(self->list), WIDTH, HEIGHT);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->search));
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->list));
  gtk_popover_set_child(GTK_POPOVER(self), box);

  ms_popover_return_focus(GTK_POPOVER(self));
  g_signal_connect(self, "show", G_CALLBACK(on_show), NULL);
  g_signal_connect_swapped(self->search, "changed", G_CALLBACK(search), self);
  g_signal_connect_swapped(self->search, "activate", G_CALLBACK(choose_best), self);
  g_signal_connect_swapped(self->search, "stop-search", G_CALLBACK(gtk_popover_popdown), self);
  return GTK_WIDGET(self);
}

void ms_row_picker_set_current(MsRowPicker *self, MsRow row) {
  self->has_current = true;
  self->current = row;
}
