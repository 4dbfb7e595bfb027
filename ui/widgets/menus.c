#include "ui/widgets/menus.h"

void ms_menu_append_plain(GMenu *menu, const char *text, const char *action, GVariant *target) {
  g_autoptr(GString) label = g_string_new(text);
  g_string_replace(label, "_", "__", 0);
  g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target_value(item, action, target);
  g_menu_append_item(menu, item);
}

/* A popover is mapped just before it takes the focus. */
static void on_map(GtkWidget *popover, GWeakRef *before) {
  g_weak_ref_set(before, gtk_root_get_focus(gtk_widget_get_root(popover)));
}

static void on_closed(GtkWidget *popover, GWeakRef *before) {
  g_autoptr(GtkWidget) widget = g_weak_ref_get(before);
  if (widget && gtk_widget_get_mapped(widget))
    gtk_root_set_focus(gtk_widget_get_root(widget), widget);
}

static void free_reference(gpointer reference) {
  g_weak_ref_clear(reference);
  g_free(reference);
}

void ms_popover_return_focus(GtkPopover *popover) {
  GWeakRef *before = g_new0(GWeakRef, 1);
  g_object_set_data_full(G_OBJECT(popover), "ms-focus-before", before, free_reference);
  g_signal_connect(popover, "map", G_CALLBACK(on_map), before);
  g_signal_connect(popover, "closed", G_CALLBACK(on_closed), before);
}
