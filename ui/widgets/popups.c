#include "ui/widgets/popups.h"

static gboolean is_tooltip(GtkWidget *widget) {
  return g_str_equal(gtk_widget_get_css_name(widget), "tooltip");
}

/* When a key reaches a dialog while a tooltip is up in another window, GTK moves the tooltip to the
 * dialog before it hides it, and so shows it there at its old coordinates. If those are off the
 * screen, X11 has no monitor for it, and it is placed within uninitialised bounds. A tooltip is
 * unrealized as it leaves its window, so that is the moment to hide it. */
static gboolean hide_if_tooltip(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                                gpointer unused) {
  GtkWidget *widget = g_value_get_object(values);
  if (is_tooltip(widget))
    gtk_widget_set_visible(widget, FALSE);
  return TRUE;
}

/* A tooltip would take the click of a pointer that jumps onto it. */
static gboolean let_clicks_through_tooltip(GSignalInvocationHint *hint, guint n_values,
                                           const GValue *values, gpointer unused) {
  GtkWidget *widget = g_value_get_object(values);
  if (is_tooltip(widget)) {
    cairo_region_t *nowhere = cairo_region_create();
    gdk_surface_set_input_region(gtk_native_get_surface(GTK_NATIVE(widget)), nowhere);
    cairo_region_destroy(nowhere);
  }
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

/* Whenever a window changes its layout, GTK makes up a motion for the surface that last had the
 * pointer, even a closed popover's. So while a fight plays, that would keep the pointer and take
 * every click where it was. Becoming insensitive makes GTK look for another widget, and without its
 * surface the popover gets no more motions. */
static gboolean drop_surface(gpointer data) {
  GtkWidget *popover = data;
  if (!gtk_widget_get_visible(popover) && gtk_widget_get_realized(popover)) {
    gtk_widget_set_sensitive(popover, FALSE);
    gtk_widget_unrealize(popover);
    gtk_widget_set_sensitive(popover, TRUE);
  }
  return G_SOURCE_REMOVE;
}

static gboolean drop_surface_soon(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                                  gpointer unused) {
  g_idle_add_full(G_PRIORITY_DEFAULT, drop_surface, g_value_dup_object(values), g_object_unref);
  return TRUE;
}

void ms_popups_install(void) {
  g_type_class_ref(GTK_TYPE_POPOVER); /* which makes its signals, and those of any widget */
  g_signal_add_emission_hook(g_signal_lookup("closed", GTK_TYPE_POPOVER), 0, drop_surface_soon,
                             NULL, NULL);
  g_signal_add_emission_hook(g_signal_lookup("unrealize", GTK_TYPE_WIDGET), 0, hide_if_tooltip,
                             NULL, NULL);
  g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, let_clicks_through_tooltip,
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
