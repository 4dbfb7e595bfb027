#include "ui/widgets/popups.h"

/* When a key reaches a dialog while a tooltip is up in another window, GTK moves the tooltip to the
 * dialog before it hides it, and so shows it there at its old coordinates. If those are off the
 * screen, X11 has no monitor for it, and it is placed within uninitialised bounds. A tooltip is
 * unrealized as it leaves its window, so that is the moment to hide it. */
static gboolean hide_if_tooltip(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                                gpointer unused) {
  GtkWidget *widget = g_value_get_object(values);
  if (g_str_equal(gtk_widget_get_css_name(widget), "tooltip"))
    gtk_widget_set_visible(widget, FALSE);
  return TRUE;
}

/* A popover gives back the keys and the mouse only as it is hidden. One that is open when its
 * dialog closes would keep them for ever, and no window could be used again. */
static gboolean hide_if_popover(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                                gpointer unused) {
  GtkWidget *widget = g_value_get_object(values);
  if (GTK_IS_POPOVER(widget) && gtk_popover_get_autohide(GTK_POPOVER(widget)))
    gtk_widget_set_visible(widget, FALSE);
  return TRUE;
}

void ms_popups_install(void) {
  g_type_class_ref(GTK_TYPE_WIDGET); /* which makes its signals */
  g_signal_add_emission_hook(g_signal_lookup("unrealize", GTK_TYPE_WIDGET), 0, hide_if_tooltip,
                             NULL, NULL);
  g_signal_add_emission_hook(g_signal_lookup("unmap", GTK_TYPE_WIDGET), 0, hide_if_popover, NULL,
                             NULL);
}

const char *ms_widget_tooltip(GtkWidget *widget) {
  const char *text = g_object_get_data(G_OBJECT(widget), "ms-tooltip");
  return text ? text : gtk_widget_get_tooltip_text(widget);
}

static gboolean on_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                                 GtkTooltip *tooltip) {
  gtk_tooltip_set_text(tooltip, ms_widget_tooltip(widget));
  return TRUE;
}

void ms_widget_set_tooltip(GtkWidget *widget, const char *text) {
  const char *before = g_object_get_data(G_OBJECT(widget), "ms-tooltip");
  text = text ? text : "";
  if (g_strcmp0(text, before) == 0)
    return;
  if (!before)
    g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
  g_object_set_data_full(G_OBJECT(widget), "ms-tooltip", g_strdup(text), g_free);
  gtk_widget_set_has_tooltip(widget, *text != '\0');
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                 -1);
  if (gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_PRELIGHT)
    gtk_widget_trigger_tooltip_query(widget);
}
