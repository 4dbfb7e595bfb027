#include "ui/widgets/badge.h"

#include "ui/widgets/popups.h"

#include <glib/gi18n.h>

GtkWidget *ms_badge_new(void) {
  return g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, "visible", FALSE, NULL);
}

void ms_badge_set(GtkWidget *badge, guint n_errors, guint n_warnings) {
  guint count = n_errors ? n_errors : n_warnings;
  g_autofree char *text = count > 999 ? g_strdup("999+") : g_strdup_printf("%u", count);
  g_autofree char *words = g_strdup_printf(n_errors ? ngettext("%u error", "%u errors", count)
                                                    : ngettext("%u warning", "%u warnings", count),
                                           count);
  gtk_widget_set_visible(badge, count > 0);

  if (g_strcmp0(ms_widget_tooltip(badge), words) == 0)
    return;
  gtk_label_set_label(GTK_LABEL(badge), text);
  ms_widget_set_tooltip(badge, words);
  gtk_accessible_update_property(GTK_ACCESSIBLE(badge), GTK_ACCESSIBLE_PROPERTY_LABEL, words, -1);
  gtk_widget_set_css_classes(
      badge, (const char *[]){"problem-badge", n_errors ? "errors" : "warnings", NULL});
}
