#include "ui/report/heat-map.h"

#include "ui/widgets/drawing.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

enum {
  LINE = 26,
  HEADER = 44,
  LEGEND = 34, /* the height of the colour key, under the cells */
  GAP = 10,
  MIN_CELL_WIDTH = 70,
  MAX_CELL_WIDTH = 130,
  NAME_WIDTH = 180,
  METHOD_WIDTH = 110,
};

/* A row of the sweep, or the heading of the area that the row starts. */
typedef struct {
  guint row;
  bool heading;
} Line;

/* Either may be -1. */
typedef struct {
  int line, column;
} Spot;

struct _MsHeatMap {
  GtkWidget parent_instance;
  const MsSweep *sweep;
  MsMeasure measure;
  double least, most;
  double bests[MS_MAX_SWEEP_OPPONENTS]; /* in each column; NAN unless the measure is an income */
  GArray *lines;
  int left, cell_width; /* where the cells start, and how wide each is */
  Spot hovered;
  GtkAdjustment *adjustments[2]; /* by GtkOrientation */
};

G_DEFINE_FINAL_TYPE_WITH_CODE(MsHeatMap, ms_heat_map, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };
static guint picked_signal;

static int scrolled(MsHeatMap *self, GtkOrientation orientation) {
  GtkAdjustment *adjustment = self->adjustments[orientation];
  return adjustment != NULL ? (int)gtk_adjustment_get_value(adjustment) : 0;
}

static int cells_bottom(MsHeatMap *self) {
  return gtk_widget_get_height(GTK_WIDGET(self)) - LEGEND;
}

static double value_of(MsHeatMap *self, const MsSweepCell *cell) {
  return cell->summary != NULL ? cell->summary->measures[self->measure].value : NAN;
}

/* The sheet's heat colours, for a share from 0 to 1, on a tile that shows in the middle too. They
 * are stronger here, where no text is dim. */
static GdkRGBA heat(double share) {
  const MsTheme *theme = ms_theme_get();
  GdkRGBA wash = ms_theme_heat(2 * share - 1);
  return ms_rgba_mix(ms_rgba_mix(theme->background, theme->text, 0.05F),
                     ms_rgba_with_alpha(wash, 1), 1.5F * wash.alpha);
}

static void draw_cell(MsHeatMap *self, cairo_t *cr, PangoLayout *layout, const MsSweepCell *cell,
                      double best, graphene_rect_t box) {
  double value = value_of(self, cell), span = self->most - self->least;
  if (!isnan(value)) {
    ms_draw_use(cr, heat(span > 0 ? (value - self->least) / span : 0.5), 1);
    ms_draw_rounded(cr, box, 3);
    cairo_fill(cr);
  }
  if (value == best) {
    ms_draw_use(cr, ms_theme_get()->text, 1);
    ms_draw_rounded(cr, box, 3);
    cairo_stroke(cr);
  }
  g_autofree char *text = ms_measure_dup_text(self->measure, self->sweep->timing, value);
  ms_draw_use(cr, isnan(value) ? ms_theme_get()->dim_text : ms_theme_get()->text, 1);
  ms_draw_text(cr, layout, text, box, 0.5);
}

static void draw_heading(const MsSweepColumn *column, cairo_t *cr, PangoLayout *layout,
                         graphene_rect_t box) {
  bool levelled = column->matchup.has_player_level;
  g_autofree char *level =
      g_strdup_printf(_("level %lld"), (long long)column->matchup.player_level);
  /* Without a level, a long name takes both lines. */
  const char *space = strrchr(column->player, ' ');
  bool wraps =
      !levelled && space && ms_draw_measure(layout, column->player).width > box.size.width - 8;
  g_autofree char *start = g_strndup(column->player, wraps ? space - column->player : 0);
  box.size.height = HEADER / 2.0F - 3;
  ms_draw_use(cr, levelled ? ms_theme_get()->dim_text : ms_theme_get()->text, 1);
  ms_draw_text(cr, layout, levelled ? column->player : start, box, 0.5);
  box.origin.y += box.size.height;
  ms_draw_use(cr, ms_theme_get()->text, 1);
  ms_draw_text(cr, layout, levelled ? level : wraps ? space + 1 : column->player, box, 0.5);
}

/* The cells of a line that are in view, or the headings if `line` is NULL. */
static void draw_columns(MsHeatMap *self, cairo_t *cr, PangoLayout *layout, const Line *line,
                         int top) {
  int width = gtk_widget_get_width(GTK_WIDGET(self));
  int offset = scrolled(self, GTK_ORIENTATION_HORIZONTAL);
  cairo_save(cr);
  cairo_rectangle(cr, self->left, top, width - self->left, HEADER);
  cairo_clip(cr);
  for (guint column = offset / self->cell_width; column < self->sweep->n_columns; column++) {
    int left = self->left + (int)column * self->cell_width - offset;
    graphene_rect_t box = ms_box(left + 1, top + 1, self->cell_width - 2, LINE - 2);
    if (left >= width)
      break;
    if (line != NULL)
      draw_cell(self, cr, layout, ms_sweep_cell(self->sweep, line->row, column),
                self->bests[column], box);
    else
      draw_heading(&self->sweep->columns[column], cr, layout, box);
  }
  cairo_restore(cr);
}

static void draw_line(MsHeatMap *self, cairo_t *cr, PangoLayout *layout, PangoLayout *bold,
                      int index) {
  const MsTheme *theme = ms_theme_get();
  const Line *line = &g_array_index(self->lines, Line, index);
  const MsSweepRow *row = &self->sweep->rows[line->row];
  int top = HEADER + index * LINE - scrolled(self, GTK_ORIENTATION_VERTICAL);
  int width = gtk_widget_get_width(GTK_WIDGET(self)), left = GAP;
  ms_draw_use(cr, theme->text, 1);
  if (line->heading) {
    ms_draw_text(cr, bold, *row->area != '\0' ? row->area : _("No area"),
                 ms_box(GAP, top + 2, width - 2 * GAP, LINE), 0);
    return;
  }
  if (index == self->hovered.line) {
    ms_draw_use(cr, theme->text, 0.08);
    cairo_rectangle(cr, 0, top, width, LINE);
    cairo_fill(cr);
  }
  if (row->method != NULL) {
    ms_draw_use(cr, theme->dim_text, 1);
    ms_draw_text(cr, layout, row->method, ms_box(2 * GAP, top, METHOD_WIDTH - 2 * GAP, LINE), 0);
    left += METHOD_WIDTH;
  }
  ms_draw_use(cr, theme->text, 1);
  ms_draw_text(cr, layout, row->title, ms_box(left, top, self->left - left - GAP, LINE), 0);
  draw_columns(self, cr, layout, line, top);
}

static void draw_legend(MsHeatMap *self, cairo_t *cr, PangoLayout *layout) {
  enum { STEPS = 10, STEP_WIDTH = 14, LABEL_WIDTH = 70 };
  if (!(self->most > self->least))
    return;
  int top = cells_bottom(self);
  int right = gtk_widget_get_width(GTK_WIDGET(self)) - LABEL_WIDTH,
      left = right - STEPS * STEP_WIDTH;
  for (int i = 0; i < STEPS; i++) {
    ms_draw_use(cr, heat((double)i / (STEPS - 1)), 1);
    cairo_rectangle(cr, left + i * STEP_WIDTH, top + 11, STEP_WIDTH, LEGEND - 22);
    cairo_fill(cr);
  }
  g_autofree char *least = ms_measure_dup_text(self->measure, self->sweep->timing, self->least);
  g_autofree char *most = ms_measure_dup_text(self->measure, self->sweep->timing, self->most);
  g_autofree char *start = g_strdup_printf(
      "%s   %s",
      ms_measure_title_of(self->measure, self->sweep->timing, ms_sweep_is_of_runs(self->sweep)),
      least);
  ms_draw_use(cr, ms_theme_get()->dim_text, 1);
  ms_draw_text(cr, layout, start, ms_box(0, top, left - 6, LEGEND), 1);
  ms_draw_text(cr, layout, most, ms_box(right + 6, top, LABEL_WIDTH - 6, LEGEND), 0);
}

static void ms_heat_map_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  MsHeatMap *self = MS_HEAT_MAP(widget);
  int width = gtk_widget_get_width(widget), bottom = cells_bottom(self);
  if (self->sweep == NULL)
    return;
  graphene_rect_t bounds = ms_box(0, 0, width, gtk_widget_get_height(widget));
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
  g_autoptr(PangoLayout) layout = ms_draw_layout_new(widget, 1);
  g_autoptr(PangoLayout) bold = ms_draw_layout_new(widget, 1);
  pango_attr_list_insert(pango_layout_get_attributes(bold),
                         pango_attr_weight_new(PANGO_WEIGHT_BOLD));
  draw_columns(self, cr, layout, NULL, 0);
  draw_legend(self, cr, layout);
  cairo_rectangle(cr, 0, HEADER, width, MAX(bottom - HEADER, 0));
  cairo_clip(cr);
  int offset = scrolled(self, GTK_ORIENTATION_VERTICAL);
  for (int i = offset / LINE; i < (int)self->lines->len && HEADER + i * LINE - offset < bottom; i++)
    draw_line(self, cr, layout, bold, i);
  cairo_destroy(cr);
}

static void configure(MsHeatMap *self, GtkOrientation orientation, int size, int page) {
  page = MAX(page, 1);
  if (self->adjustments[orientation] != NULL)
    gtk_adjustment_configure(self->adjustments[orientation],
                             CLAMP(scrolled(self, orientation), 0, MAX(size - page, 0)), 0,
                             MAX(size, page), LINE, page * 0.9, page);
}

static void ms_heat_map_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  MsHeatMap *self = MS_HEAT_MAP(widget);
  if (self->sweep == NULL)
    return;
  int n_columns = (int)self->sweep->n_columns;
  int names = NAME_WIDTH + (self->lines->len > self->sweep->n_rows ? METHOD_WIDTH : 0);
  self->cell_width = CLAMP((width - names - GAP) / n_columns, MIN_CELL_WIDTH, MAX_CELL_WIDTH);
  self->left = CLAMP(width - GAP - n_columns * self->cell_width, names, names + NAME_WIDTH / 2);
  configure(self, GTK_ORIENTATION_HORIZONTAL, n_columns * self->cell_width, width - self->left);
  configure(self, GTK_ORIENTATION_VERTICAL, (int)self->lines->len * LINE, height - HEADER - LEGEND);
}

static Spot spot_at(MsHeatMap *self, double x, double y) {
  int line = ((int)y - HEADER + scrolled(self, GTK_ORIENTATION_VERTICAL)) / LINE;
  if (self->sweep == NULL || y < HEADER || y >= cells_bottom(self) ||
      line >= (int)self->lines->len || g_array_index(self->lines, Line, line).heading)
    return (Spot){-1, -1};
  int column =
      ((int)x - self->left + scrolled(self, GTK_ORIENTATION_HORIZONTAL)) / self->cell_width;
  return (Spot){line, x >= self->left && column < (int)self->sweep->n_columns ? column : -1};
}

static gboolean ms_heat_map_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                                          GtkTooltip *tooltip) {
  MsHeatMap *self = MS_HEAT_MAP(widget);
  Spot spot = spot_at(self, x, y);
  if (spot.column < 0)
    return false;
  guint row = g_array_index(self->lines, Line, spot.line).row;
  const MsSweepCell *cell = ms_sweep_cell(self->sweep, row, spot.column);
  g_autofree char *figures = cell->summary != NULL
                                 ? ms_summary_dup_text(cell->summary, self->measure)
                                 : g_strdup(cell->failure);
  g_autofree char *text = g_strdup_printf(_("%s against %s\n%s"), self->sweep->rows[row].title,
                                          self->sweep->columns[spot.column].title, figures);
  gtk_tooltip_set_text(tooltip, text);
  return true;
}

static void on_motion(MsHeatMap *self, double x, double y) {
  Spot spot = spot_at(self, x, y);
  if (spot.line != self->hovered.line)
    gtk_widget_queue_draw(GTK_WIDGET(self));
  self->hovered = spot;
}

static void on_leave(MsHeatMap *self) {
  on_motion(self, 0, 0);
}

static void on_click(MsHeatMap *self, int presses, double x, double y) {
  Spot spot = spot_at(self, x, y);
  if (spot.line >= 0)
    g_signal_emit(self, picked_signal, 0, g_array_index(self->lines, Line, spot.line).row);
}

static void ms_heat_map_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object(value, MS_HEAT_MAP(object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void ms_heat_map_set_property(GObject *object, guint id, const GValue *value,
                                     GParamSpec *spec) {
  if (id > PROP_VADJUSTMENT)
    return;
  GtkAdjustment **adjustment = &MS_HEAT_MAP(object)->adjustments[id - PROP_HADJUSTMENT];
  if (g_set_object(adjustment, g_value_get_object(value)) && *adjustment != NULL)
    g_signal_connect_object(*adjustment, "value-changed", G_CALLBACK(gtk_widget_queue_draw), object,
                            G_CONNECT_SWAPPED);
}

static void ms_heat_map_finalize(GObject *object) {
  MsHeatMap *self = MS_HEAT_MAP(object);
  g_array_unref(self->lines);
  g_clear_object(&self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_clear_object(&self->adjustments[GTK_ORIENTATION_VERTICAL]);
  G_OBJECT_CLASS(ms_heat_map_parent_class)->finalize(object);
}

static void ms_heat_map_class_init(MsHeatMapClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  object_class->get_property = ms_heat_map_get_property;
  object_class->set_property = ms_heat_map_set_property;
  object_class->finalize = ms_heat_map_finalize;
  widget_class->snapshot = ms_heat_map_snapshot;
  widget_class->size_allocate = ms_heat_map_size_allocate;
  widget_class->query_tooltip = ms_heat_map_query_tooltip;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  picked_signal = g_signal_new("picked", MS_TYPE_HEAT_MAP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void ms_heat_map_init(MsHeatMap *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  self->lines = g_array_new(false, false, sizeof(Line));
  self->hovered = (Spot){-1, -1};
  self->cell_width = MIN_CELL_WIDTH;
  gtk_widget_set_has_tooltip(widget, true);
  ms_theme_watch(widget);
  ms_widget_track_pointer(widget, G_CALLBACK(on_motion), G_CALLBACK(on_leave),
                          G_CALLBACK(on_click));
}

void ms_heat_map_show(MsHeatMap *self, const MsSweep *sweep, MsMeasure measure) {
  for (guint i = 0; i < sweep->n_columns; i++)
    self->bests[i] = ms_measure_is_income(measure) && !sweep->is_matrix
                         ? ms_sweep_figure(sweep, ms_sweep_best_row(sweep, i, measure), i, measure)
                         : NAN;
  self->sweep = sweep;
  self->measure = measure;
  self->least = measure == MS_MEASURE_WIN_RATE ? 0 : NAN;
  self->most = measure == MS_MEASURE_WIN_RATE ? 1 : NAN;
  for (guint i = 0; i < sweep->n_rows * sweep->n_columns; i++) {
    self->least = fmin(self->least, value_of(self, &sweep->cells[i]));
    self->most = fmax(self->most, value_of(self, &sweep->cells[i]));
  }
  g_array_set_size(self->lines, 0);
  for (guint i = 0; i < sweep->n_rows; i++) {
    if (sweep->rows[i].starts_area)
      g_array_append_vals(self->lines, &(Line){i, true}, 1);
    g_array_append_vals(self->lines, &(Line){i, false}, 1);
  }
  gtk_widget_queue_resize(GTK_WIDGET(self));
}
