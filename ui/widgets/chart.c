#include "ui/widgets/chart-picture.h"

#include <math.h>

enum { REACH = 14, MIN_WIDTH = 120, MIN_HEIGHT = 48 };

/* A point of a series; `series` is -1 for none. */
typedef struct {
  int series;
  guint point;
} Hit;

struct _MsChart {
  GtkWidget parent_instance;
  MsChartPicture picture;
  double cursor;
  MsChartPoint mark; /* x is NAN for none */
  char *mark_label;
  Hit hovered;

  /* Kept so that moving the cursor or the pointer does not draw every point again. */
  GskRenderNode *node;
  int node_width, node_height;
  MsTheme node_theme;
};

G_DEFINE_FINAL_TYPE(MsChart, ms_chart, GTK_TYPE_WIDGET)

enum { DESCRIBE, PICKED, DRAGGED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void invalidate(MsChart *self) {
  g_clear_pointer(&self->node, gsk_render_node_unref);
  self->hovered.series = -1;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static const MsSeries *series_at(MsChart *self, guint index) {
  return &g_array_index(self->picture.series, MsSeries, index);
}

/* A bar is hit from anywhere above it, and a line from anywhere, though less than a dot is. */
static double distance_to(MsChart *self, const MsSeries *series, guint index, double x, double y) {
  const MsChartPoint *point = &series->points[index];
  double across = fabs(ms_scale_pixel(&self->picture.x, point->x) - x);
  double value = ms_scale_value(&self->picture.x, x);
  switch (series->style) {
  case MS_SERIES_BARS:
    return point->y != 0 && fabs(value - point->x) <= series->bar_width / 2 ? 0 : INFINITY;
  case MS_SERIES_LEVELS:
    return INFINITY;
  case MS_SERIES_STEPS:
    return point->x <= value ? REACH - 1 / (1 + across) : INFINITY;
  case MS_SERIES_LINE:
    return across < 3 * REACH ? REACH - 1 / (1 + across) : INFINITY;
  default: {
    double up = ms_scale_pixel(&self->picture.y, point->y) - y;
    return sqrt(across * across + up * up);
  }
  }
}

static Hit hit_at(MsChart *self, double x, double y) {
  Hit hit = {-1};
  double nearest = REACH;
  double left = ms_scale_value(&self->picture.x, x - REACH);
  double right = ms_scale_value(&self->picture.x, x + REACH);
  for (guint i = 0; self->node != NULL && i < self->picture.series->len; i++) {
    const MsSeries *series = series_at(self, i);
    for (guint j = 0; j < series->n_points; j++) {
      if (series->style == MS_SERIES_DOTS &&
          (series->points[j].x < left || series->points[j].x > right))
        continue;
      double distance = distance_to(self, series, j, x, y);
      if (distance <= nearest) {
        nearest = distance;
        hit = (Hit){(int)i, j};
      }
    }
  }
  return hit;
}

static gboolean ms_chart_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                                       GtkTooltip *tooltip) {
  MsChart *self = MS_CHART(widget);
  Hit hit = hit_at(self, x, y);
  if (hit.series < 0)
    return false;
  g_autofree char *text = NULL;
  g_signal_emit(self, signals[DESCRIBE], 0, hit.series, hit.point, &text);
  if (text == NULL) {
    const MsChartPoint *point = &series_at(self, hit.series)->points[hit.point];
    g_autofree char *across = ms_scale_dup_text(&self->picture.x, point->x);
    g_autofree char *up = ms_scale_dup_text(&self->picture.y, point->y);
    text = g_strdup_printf("%s: %s", across, up);
  }
  gtk_tooltip_set_text(tooltip, text);
  return true;
}

static void hover(MsChart *self, Hit hit) {
  if (hit.series == self->hovered.series && hit.point == self->hovered.point)
    return;
  self->hovered = hit;
  bool pickable = hit.series >= 0 && g_signal_has_handler_pending(self, signals[PICKED], 0, false);
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), pickable ? "pointer" : NULL);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_motion(MsChart *self, double x, double y) {
  hover(self, hit_at(self, x, y));
}

static void on_leave(MsChart *self) {
  hover(self, (Hit){-1});
}

static void on_drag_update(MsChart *self, double dx, double dy, GtkGestureDrag *drag) {
  double x = 0;
  if (self->picture.x.to > self->picture.x.from && gtk_gesture_drag_get_start_point(drag, &x, NULL))
    g_signal_emit(self, signals[DRAGGED], 0, ms_scale_value(&self->picture.x, x + dx));
}

static void on_drag_begin(MsChart *self, double x, double y, GtkGestureDrag *drag) {
  Hit hit = hit_at(self, x, y);
  on_drag_update(self, 0, 0, drag);
  if (hit.series >= 0)
    g_signal_emit(self, signals[PICKED], 0, hit.series, hit.point);
}

static void draw_picture(MsChart *self, int width, int height) {
  GtkSnapshot *snapshot = gtk_snapshot_new();
  graphene_rect_t bounds = ms_box(0, 0, width, height);
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
  g_autoptr(PangoLayout) layout = ms_draw_layout_new(GTK_WIDGET(self), PANGO_SCALE_SMALL);
  ms_chart_picture_draw(&self->picture, cr, layout, width, height);
  cairo_destroy(cr);
  g_clear_pointer(&self->node, gsk_render_node_unref);
  self->node = gtk_snapshot_free_to_node(snapshot);
  self->node_width = width;
  self->node_height = height;
  self->node_theme = *ms_theme_get();
}

static void draw_hovered(MsChart *self, GtkSnapshot *snapshot) {
  const MsScale *x = &self->picture.x, *y = &self->picture.y;
  const MsSeries *series = series_at(self, self->hovered.series);
  const MsChartPoint *point = &series->points[self->hovered.point];
  GdkRGBA color = ms_theme_get()->text;
  if (series->style == MS_SERIES_BARS) {
    double left = round(ms_scale_pixel(x, point->x - series->bar_width / 2)) + 1;
    double right = round(ms_scale_pixel(x, MIN(point->x + series->bar_width / 2, x->high)));
    graphene_rect_t box = ms_box(left, y->to, right - left, y->from - y->to);
    color.alpha = 0.12F;
    gtk_snapshot_append_color(snapshot, &color, &box);
    return;
  }
  graphene_rect_t box =
      ms_box(ms_scale_pixel(x, point->x) - 4, ms_scale_pixel(y, point->y) - 4, 8, 8);
  GskRoundedRect dot;
  gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&dot, &box, 4));
  gtk_snapshot_append_color(snapshot, &color, &box);
  gtk_snapshot_pop(snapshot);
}

static void draw_mark(MsChart *self, GtkSnapshot *snapshot) {
  graphene_rect_t bounds = ms_box(0, 0, self->node_width, self->node_height);
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
  g_autoptr(PangoLayout) layout = ms_draw_layout_new(GTK_WIDGET(self), PANGO_SCALE_SMALL);
  ms_chart_picture_draw_mark(&self->picture, cr, layout, &self->mark, self->mark_label);
  cairo_destroy(cr);
}

static void ms_chart_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  MsChart *self = MS_CHART(widget);
  const MsTheme *theme = ms_theme_get();
  int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  if (self->node == NULL || width != self->node_width || height != self->node_height ||
      !gdk_rgba_equal(&theme->accent, &self->node_theme.accent) ||
      !gdk_rgba_equal(&theme->dim_text, &self->node_theme.dim_text))
    draw_picture(self, width, height);
  if (self->node == NULL)
    return;
  gtk_snapshot_append_node(snapshot, self->node);
  if (!isnan(self->mark.x))
    draw_mark(self, snapshot);
  if (self->hovered.series >= 0)
    draw_hovered(self, snapshot);
  const MsScale *x = &self->picture.x, *y = &self->picture.y;
  if (self->cursor >= x->low && self->cursor <= x->high) {
    graphene_rect_t line =
        ms_box(round(ms_scale_pixel(x, self->cursor)), y->to, 1, y->from - y->to);
    gtk_snapshot_append_color(snapshot, &theme->text, &line);
  }
}

static void ms_chart_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                             int *minimum, int *natural, int *minimum_baseline,
                             int *natural_baseline) {
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? MIN_WIDTH : MIN_HEIGHT;
}

static void set_axis(MsAxis *axis, const MsAxis *from) {
  g_free((char *)axis->title);
  g_free((char *)axis->unit);
  *axis = from != NULL ? *from : (MsAxis){0};
  axis->title = g_strdup(axis->title);
  axis->unit = g_strdup(axis->unit);
}

static void ms_chart_finalize(GObject *object) {
  MsChart *self = MS_CHART(object);
  set_axis(&self->picture.x.axis, NULL);
  set_axis(&self->picture.y.axis, NULL);
  g_array_unref(self->picture.series);
  g_array_unref(self->picture.guides);
  g_free(self->mark_label);
  g_clear_pointer(&self->node, gsk_render_node_unref);
  G_OBJECT_CLASS(ms_chart_parent_class)->finalize(object);
}

static void ms_chart_class_init(MsChartClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ms_chart_finalize;
  widget_class->snapshot = ms_chart_snapshot;
  widget_class->measure = ms_chart_measure;
  widget_class->query_tooltip = ms_chart_query_tooltip;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  signals[DESCRIBE] =
      g_signal_new("describe", MS_TYPE_CHART, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_first_wins,
                   NULL, NULL, G_TYPE_STRING, 2, G_TYPE_UINT, G_TYPE_UINT);
  signals[PICKED] = g_signal_new("picked", MS_TYPE_CHART, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
  signals[DRAGGED] = g_signal_new("dragged", MS_TYPE_CHART, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_DOUBLE);
}

static void series_clear(gpointer series) {
  g_free((MsChartPoint *)((MsSeries *)series)->points);
}

static void guide_clear(gpointer guide) {
  g_free((char *)((MsGuide *)guide)->label);
}

static void ms_chart_init(MsChart *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  self->picture.series = g_array_new(false, false, sizeof(MsSeries));
  self->picture.guides = g_array_new(false, false, sizeof(MsGuide));
  g_array_set_clear_func(self->picture.series, series_clear);
  g_array_set_clear_func(self->picture.guides, guide_clear);
  self->cursor = self->mark.x = NAN;
  self->hovered.series = -1;
  gtk_widget_set_has_tooltip(widget, true);
  ms_theme_watch(widget);

  ms_widget_track_pointer(widget, G_CALLBACK(on_motion), G_CALLBACK(on_leave), NULL);
  GtkGesture *drag = gtk_gesture_drag_new();
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
}

GtkWidget *ms_chart_new(void) {
  return g_object_new(MS_TYPE_CHART, NULL);
}

void ms_chart_set_axes(MsChart *self, const MsAxis *x, const MsAxis *y) {
  set_axis(&self->picture.x.axis, x);
  set_axis(&self->picture.y.axis, y);
  invalidate(self);
}

void ms_chart_clear(MsChart *self) {
  g_array_set_size(self->picture.series, 0);
  g_array_set_size(self->picture.guides, 0);
  invalidate(self);
}

void ms_chart_add_series(MsChart *self, const MsSeries *series) {
  MsSeries copy = *series;
  copy.points = g_memdup2(series->points, series->n_points * sizeof(MsChartPoint));
  g_array_append_val(self->picture.series, copy);
  invalidate(self);
}

void ms_chart_add_guide(MsChart *self, const MsGuide *guide) {
  MsGuide copy = *guide;
  copy.label = g_strdup(guide->label);
  g_array_append_val(self->picture.guides, copy);
  invalidate(self);
}

void ms_chart_set_cursor(MsChart *self, double x) {
  self->cursor = x;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ms_chart_set_mark(MsChart *self, const MsChartPoint *point, const char *label) {
  self->mark = point != NULL ? *point : (MsChartPoint){NAN};
  g_free(self->mark_label);
  self->mark_label = g_strdup(label);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}
