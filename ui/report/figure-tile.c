#include "ui/report/figure-tile.h"

#include "ui/widgets/popups.h"

#include <glib/gi18n.h>

enum { TITLE_GAP = 6 };

struct _MsTile {
  GtkWidget parent_instance;
  GtkWidget *lines; /* all but the target */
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

static int natural_size(gpointer widget, GtkOrientation orientation, int for_size) {
  int size = 0;
  gtk_widget_measure(widget, orientation, for_size, NULL, &size, NULL, NULL);
  return size;
}

/* The target follows the title if it fits there whole. Otherwise it goes last, which keeps the
 * values of neighbouring tiles in line. */
static GtkAllocation place_target(MsTile *self, int width) {
  GtkAllocation place = {natural_size(self->title, GTK_ORIENTATION_HORIZONTAL, -1) + TITLE_GAP, 0,
                         natural_size(self->target, GTK_ORIENTATION_HORIZONTAL, -1)};
  if (width >= 0 && place.x + place.width > width)
    place = (GtkAllocation){0, natural_size(self->lines, GTK_ORIENTATION_VERTICAL, -1), width};
  place.height = natural_size(self->target, GTK_ORIENTATION_VERTICAL, place.width);
  return place;
}

static GtkSizeRequestMode ms_tile_get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void ms_tile_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                            int *minimum, int *natural, int *minimum_baseline,
                            int *natural_baseline) {
  MsTile *self = MS_TILE(widget);
  gtk_widget_measure(self->lines, orientation, -1, minimum, natural, NULL, NULL);
  if (!gtk_widget_get_visible(GTK_WIDGET(self->target)))
    return;
  bool across = orientation == GTK_ORIENTATION_HORIZONTAL;
  GtkAllocation target = place_target(self, across ? -1 : for_size);
  if (across)
    *natural = MAX(*natural, target.x + target.width);
  else
    *minimum = *natural = MAX(*natural, target.y + target.height);
}

static void ms_tile_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  MsTile *self = MS_TILE(widget);
  gtk_widget_allocate(self->lines, width, height, -1, NULL);
  if (!gtk_widget_get_visible(GTK_WIDGET(self->target)))
    return;
  GtkAllocation target = place_target(self, width);
  gtk_widget_size_allocate(GTK_WIDGET(self->target), &target, -1);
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
  widget_class->get_request_mode = ms_tile_get_request_mode;
  widget_class->measure = ms_tile_measure;
  widget_class->size_allocate = ms_tile_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "tile");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/report/figure-tile.ui");
  gtk_widget_class_bind_template_child(widget_class, MsTile, lines);
  gtk_widget_class_bind_template_child(widget_class, MsTile, title);
  gtk_widget_class_bind_template_child(widget_class, MsTile, target);
  gtk_widget_class_bind_template_child(widget_class, MsTile, value);
  gtk_widget_class_bind_template_child(widget_class, MsTile, margin);
  gtk_widget_class_bind_template_child(widget_class, MsTile, change);
}

static void ms_tile_init(MsTile *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
