#include "ui/report/figure-tile.h"

#include "ui/widgets/popups.h"

#include <glib/gi18n.h>

struct _MsTile {
  GtkWidget parent_instance;
  GtkLabel *title, *target, *value, *margin, *change;
};

G_DEFINE_FINAL_TYPE(MsTile, ms_tile, GTK_TYPE_WIDGET)

static void set_class(GtkLabel *label, const char *name, bool on) {
  (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(label), name);
}

char *ms_change_dup_marked(MsMeasure measure, MsEstimate change) {
  if (!ms_estimate_is_known(change))
    return g_strdup("");
  if (ms_measure_change_is_nil(measure, change))
    return g_strdup(_("no change"));
  g_autofree char *text = ms_measure_dup_change(measure, change);
  return g_strconcat(!ms_estimate_is_clear(change) ? "≈ "
                     : change.value > 0            ? "▲ "
                                                   : "▼ ",
                     text, NULL);
}

static char *dup_tooltip(MsMeasure measure, const MsReport *report) {
  g_autofree char *now = ms_summary_dup_text(report->summary, measure);
  if (!report->compared)
    return g_steal_pointer(&now);
  MsEstimate change = report->changes[measure];
  g_autofree char *before =
      ms_measure_dup_text(measure, report->summary->timing, report->before[measure].value);
  bool doubtful = ms_estimate_is_known(change) && !ms_measure_change_is_nil(measure, change) &&
                  !ms_estimate_is_clear(change);
  return g_strdup_printf(
      doubtful ? _("%s\nBefore: %s. The change may be chance.") : _("%s\nBefore: %s"), now, before);
}

static void show_target(MsTile *self, const MsBand *target, bool missed) {
  gtk_widget_set_visible(GTK_WIDGET(self->target), target != NULL);
  if (target == NULL)
    return;
  g_autofree char *band = ms_value_dup_text((MsValue){.kind = MS_VALUE_BAND, .band = target});
  g_autofree char *text = g_strdup_printf(missed ? "⚠ %s" : _("(aim %s)"), band);
  g_autofree char *tooltip = missed ? g_strdup_printf(_("This misses its aim of %s."), band) : NULL;
  ms_widget_set_tooltip(GTK_WIDGET(self->target), tooltip);
  gtk_label_set_text(self->target, text);
  set_class(self->target, "warning", missed);
  set_class(self->target, "dim-label", !missed);
}

void ms_tile_show(MsTile *self, MsMeasure measure, MsTiming timing, const MsReport *report,
                  const MsBand *target, bool missed) {
  MsEstimate value = report != NULL ? report->summary->measures[measure] : ms_estimate_none();
  MsEstimate change = report != NULL ? report->changes[measure] : ms_estimate_none();
  bool spread = report != NULL && report->summary->random &&
                (value.value > 0 || measure == MS_MEASURE_WIN_RATE);
  g_autofree char *value_text = ms_measure_dup_text(measure, timing, value.value);
  g_autofree char *margin_text = spread ? ms_measure_dup_margin(measure, value) : g_strdup("");
  g_autofree char *change_text = ms_change_dup_marked(measure, change);
  g_autofree char *tooltip = report != NULL ? dup_tooltip(measure, report) : NULL;
  const char *title = ms_measure_title_of(measure, timing, report != NULL && report->run != NULL);
  gtk_label_set_text(self->title, title);
  gtk_label_set_text(self->value, value_text);
  gtk_label_set_text(self->margin, margin_text);
  gtk_label_set_text(self->change, change_text);
  set_class(self->change, "clear", ms_measure_change_stands_out(measure, change));
  ms_widget_set_tooltip(GTK_WIDGET(self), tooltip);
  show_target(self, target, missed);

  g_autofree char *spoken = g_strdup_printf("%s: %s %s", title, value_text, change_text);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 g_strchomp(spoken), -1);
}

static void ms_tile_dispose(GObject *object) {
  gtk_widget_dispose_template(GTK_WIDGET(object), MS_TYPE_TILE);
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(object))) != NULL;)
    gtk_widget_unparent(child);
  G_OBJECT_CLASS(ms_tile_parent_class)->dispose(object);
}

static void ms_tile_class_init(MsTileClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ms_tile_dispose;
  gtk_widget_class_set_css_name(widget_class, "tile");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/report/figure-tile.ui");
  gtk_widget_class_bind_template_child(widget_class, MsTile, title);
  gtk_widget_class_bind_template_child(widget_class, MsTile, target);
  gtk_widget_class_bind_template_child(widget_class, MsTile, value);
  gtk_widget_class_bind_template_child(widget_class, MsTile, margin);
  gtk_widget_class_bind_template_child(widget_class, MsTile, change);
}

static void ms_tile_init(MsTile *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
