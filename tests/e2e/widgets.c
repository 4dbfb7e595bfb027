#include "widgets.h"

bool ms_test_shows(GtkWidget *widget, const char *text) {
  if (!gtk_widget_get_mapped(widget))
    return false;
  if (GTK_IS_LABEL(widget) && strstr(gtk_label_get_text(GTK_LABEL(widget)), text) != NULL)
    return true;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
       child = gtk_widget_get_next_sibling(child))
    if (ms_test_shows(child, text))
      return true;
  return false;
}

void ms_test_wait_to_see(GtkWidget *widget, const char *text) {
  gint64 deadline = g_get_monotonic_time() + 60 * G_TIME_SPAN_SECOND;
  while (!ms_test_shows(widget, text) || gtk_widget_has_css_class(widget, "stale")) {
    if (g_get_monotonic_time() > deadline)
      g_error("never saw “%s”", text);
    if (!g_main_context_iteration(NULL, false))
      g_usleep(1000);
  }
}

GtkWidget *ms_test_newest_window(void) {
  GListModel *windows = gtk_window_get_toplevels();
  g_autoptr(GtkWidget) newest =
      g_list_model_get_item(windows, g_list_model_get_n_items(windows) - 1);
  return newest;
}
