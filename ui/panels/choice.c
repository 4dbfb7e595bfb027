#include "ui/panels/choice.h"

static void on_setup(GtkListItemFactory *factory, GtkListItem *item, gpointer width) {
  gtk_list_item_set_child(item,
                          g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                       PANGO_ELLIPSIZE_END, "hexpand", TRUE, "single-line-mode",
                                       TRUE, "max-width-chars", GPOINTER_TO_INT(width), NULL));
}

static void on_bind(GtkListItemFactory *factory, GtkListItem *item) {
  gtk_label_set_label(GTK_LABEL(gtk_list_item_get_child(item)),
                      gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

static GtkListItemFactory *new_factory(int width) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(on_setup), GINT_TO_POINTER(width));
  g_signal_connect(factory, "bind", G_CALLBACK(on_bind), NULL);
  return factory;
}

void ms_choice_make_searchable(GtkDropDown *choice) {
  g_autoptr(GtkExpression) text =
      gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string");
  g_autoptr(GtkListItemFactory) in_button = new_factory(1);
  g_autoptr(GtkListItemFactory) in_list = new_factory(40);
  gtk_drop_down_set_expression(choice, text);
  gtk_drop_down_set_enable_search(choice, TRUE);
  gtk_drop_down_set_factory(choice, in_button);
  gtk_drop_down_set_list_factory(choice, in_list);
}
