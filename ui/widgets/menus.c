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

void ms_menu_keep_in_window(GtkPopover *menu) {
  GtkWidget *parent = gtk_widget_get_parent(GTK_WIDGET(menu));
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(parent));
  GdkRectangle at;
  double top = 0;
  int height = 0;

  if (!gtk_popover_get_pointing_to(menu, &at) ||
      !gtk_widget_translate_coordinates(parent, window, 0, at.y, NULL, &top))
    return;
  gtk_widget_measure(GTK_WIDGET(menu), GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
  int lacking = (int)top + at.height + height - gtk_widget_get_height(window);
  int rise = MIN(lacking, (int)top);
  if (rise > 0 && height > top)
    gtk_popover_set_pointing_to(menu, &(GdkRectangle){at.x + at.width, at.y - rise, 1, at.height});
}
