#include "ui/widgets/chart-picture.h"

#include "balance/statistics.h"

#include <math.h>

enum { GAP = 5, PIXELS_PER_X_TICK = 52, PIXELS_PER_Y_TICK = 26, MAX_TICKS = 60, PATCH = 2 };

static const double DASHES[] = {3, 3};

double ms_scale_pixel(const MsScale *scale, double value) {
  double share = (value - scale->low) / (scale->high - scale->low);
  /* Cairo's coordinates wrap around when they are huge. */
  return scale->from + CLAMP(share, -100, 100) * (scale->to - scale->from);
}

double ms_scale_value(const MsScale *scale, double pixel) {
  double share = (pixel - scale->from) / (scale->to - scale->from);
  return scale->low + CLAMP(share, 0, 1) * (scale->high - scale->low);
}

char *ms_scale_dup_text(const MsScale *scale, double value) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(text, sizeof text, fabs(value) < 1e4 ? "%.5g" : "%.10g", value + 0.0);
  return g_strconcat(text, scale->axis.unit, NULL);
}

static void include(MsScale *scale, double value) {
  if (!isfinite(value))
    return;
  /* Both ends start as NAN. */
  if (!(scale->low <= value))
    scale->low = value;
  if (!(scale->high >= value))
    scale->high = value;
}

static void include_data(MsChartPicture *picture) {
  for (guint i = 0; i < picture->series->len; i++) {
    const MsSeries *series = &g_array_index(picture->series, MsSeries, i);
    for (const MsChartPoint *p = series->points; p < series->points + series->n_points; p++) {
      include(&picture->x, p->x - series->bar_width / 2);
      include(&picture->x, p->x + series->bar_width / 2);
      include(&picture->y, p->y);
      include(&picture->y, p->high > p->low ? p->low : NAN);
      include(&picture->y, p->high > p->low ? p->high : NAN);
    }
    if (series->style == MS_SERIES_BARS)
      include(&picture->y, 0);
  }
  for (guint i = 0; i < picture->guides->len; i++) {
    const MsGuide *guide = &g_array_index(picture->guides, MsGuide, i);
    include(guide->on_y ? &picture->y : &picture->x, guide->from);
    include(guide->on_y ? &picture->y : &picture->x, MAX(guide->from, guide->to));
  }
}

static void choose_ticks(MsScale *scale, double ticks) {
  const MsAxis *axis = &scale->axis;
  bool fixed = axis->high > axis->low;
  if (fixed) {
    scale->low = axis->low;
    scale->high = axis->high;
  } else if (axis->tight && !isnan(scale->low)) {
    scale->low -= 0.5;
    scale->high += 0.5;
  } else if (axis->from_zero || isnan(scale->low)) {
    include(scale, 0);
  }
  if (scale->high == scale->low) {
    double room = MAX(fabs(scale->low) / 10, 1);
    scale->low -= scale->low != 0 ? room : 0;
    scale->high += room;
  }
  scale->step = ms_round_step(scale->high - scale->low, CLAMP(ticks, 2, 12));
  scale->step = axis->whole ? MAX(scale->step, 1) : scale->step;
  if (!fixed && !axis->tight) {
    scale->low = floor(scale->low / scale->step + 1e-9) * scale->step;
    scale->high = ceil(scale->high / scale->step - 1e-9) * scale->step;
  }
}

/* NAN past the last. */
static double tick(const MsScale *scale, int index) {
  double value = (ceil(scale->low / scale->step - 1e-9) + index) * scale->step;
  return index < MAX_TICKS && value <= scale->high + scale->step * 1e-9 ? value : NAN;
}

static double widest_label(const MsScale *scale, PangoLayout *layout) {
  double widest = 0;
  for (int i = 0; !isnan(tick(scale, i)); i++) {
    g_autofree char *text = ms_scale_dup_text(scale, tick(scale, i));
    widest = fmax(widest, ms_draw_measure(layout, text).width);
  }
  return widest;
}

static void lay_out(MsChartPicture *picture, PangoLayout *layout, int width, int height,
                    double line) {
  MsScale *x = &picture->x, *y = &picture->y;
  x->low = x->high = y->low = y->high = NAN;
  include_data(picture);
  y->from = height - line * (x->axis.title != NULL ? 2 : 1) - GAP;
  y->to = ceil(line / 2) + (y->axis.title != NULL ? line + 2 : 0);
  choose_ticks(y, (y->from - y->to) / PIXELS_PER_Y_TICK + 1);
  x->from = widest_label(y, layout) + GAP;
  choose_ticks(x, (width - x->from) / PIXELS_PER_X_TICK);
  double overhang = ceil(widest_label(x, layout) / 2);
  x->from = MAX(x->from, overhang);
  x->to = width - overhang - 1;
}

static void draw_axes(const MsChartPicture *picture, cairo_t *cr, PangoLayout *layout,
                      double line) {
  const MsScale *x = &picture->x, *y = &picture->y;
  const MsTheme *theme = ms_theme_get();
  for (int i = 0; !isnan(tick(y, i)); i++) {
    double pixel = round(ms_scale_pixel(y, tick(y, i)));
    g_autofree char *text = ms_scale_dup_text(y, tick(y, i));
    ms_draw_use(cr, theme->text, theme->high_contrast ? 0.4 : 0.1);
    cairo_rectangle(cr, x->from, pixel, x->to - x->from, 1);
    cairo_fill(cr);
    ms_draw_use(cr, theme->dim_text, 1);
    ms_draw_text(cr, layout, text, ms_box(0, pixel - line / 2, x->from - GAP, line), 1);
  }
  double free_from = -INFINITY;
  for (int i = 0; !isnan(tick(x, i)); i++) {
    double pixel = round(ms_scale_pixel(x, tick(x, i)));
    g_autofree char *text = ms_scale_dup_text(x, tick(x, i));
    double size = ms_draw_measure(layout, text).width;
    cairo_rectangle(cr, pixel, y->from, 1, 4);
    cairo_fill(cr);
    if (pixel - size / 2 < free_from)
      continue;
    ms_draw_text(cr, layout, text, ms_box(pixel - size / 2, y->from + GAP, size, line), 0);
    free_from = pixel + size / 2 + GAP;
  }
  cairo_rectangle(cr, x->from, y->from, x->to - x->from + 1, 1);
  cairo_fill(cr);
  if (x->axis.title != NULL)
    ms_draw_text(cr, layout, x->axis.title,
                 ms_box(x->from, y->from + GAP + line, x->to - x->from, line), 0.5);
  if (y->axis.title != NULL)
    ms_draw_text(cr, layout, y->axis.title, ms_box(0, 0, x->to, line), 0);
}

static void line_to(const MsChartPicture *picture, cairo_t *cr, double x, double y) {
  if (isfinite(x) && isfinite(y))
    cairo_line_to(cr, ms_scale_pixel(&picture->x, x), ms_scale_pixel(&picture->y, y));
}

static void draw_line(const MsChartPicture *picture, const MsSeries *series, cairo_t *cr) {
  const MsChartPoint *points = series->points;
  for (guint i = 0; i < series->n_points; i++)
    line_to(picture, cr, points[i].x,
            points[i].high > points[i].low ? points[i].high : points[i].y);
  for (guint i = series->n_points; i-- > 0;)
    line_to(picture, cr, points[i].x, points[i].high > points[i].low ? points[i].low : points[i].y);
  ms_draw_use(cr, ms_ink_fill(series->ink), 0.2);
  cairo_fill(cr);
  for (guint i = 0; i < series->n_points; i++)
    line_to(picture, cr, points[i].x, points[i].y);
  ms_draw_use(cr, ms_ink_line(series->ink), 1);
  cairo_stroke(cr);
}

static void draw_steps(const MsChartPicture *picture, const MsSeries *series, cairo_t *cr) {
  const MsChartPoint *points = series->points;
  for (guint i = 0; i < series->n_points; i++) {
    line_to(picture, cr, points[i].x, points[i > 0 ? i - 1 : 0].y);
    line_to(picture, cr, points[i].x, points[i].y);
  }
  ms_draw_use(cr, ms_ink_line(series->ink), 1);
  cairo_stroke_preserve(cr);
  line_to(picture, cr, points[series->n_points - 1].x, picture->y.low);
  line_to(picture, cr, points[0].x, picture->y.low);
  ms_draw_use(cr, ms_ink_fill(series->ink), 0.15);
  cairo_fill(cr);
}

/* A crowd is drawn with smaller dots, and only one to each patch of pixels. */
static void draw_dots(const MsChartPicture *picture, const MsSeries *series, cairo_t *cr) {
  bool rings = series->style == MS_SERIES_RINGS, crowd = series->n_points > 2000;
  double radius = rings ? 5 : crowd ? 1.5 : 3;
  int across = (int)(picture->x.to / PATCH) + 2, down = (int)(picture->y.from / PATCH) + 2;
  g_autofree bool *taken = g_new0(bool, (gsize)across *down);
  ms_draw_use(cr, ms_ink_line(series->ink), rings ? 1 : 0.65);
  for (guint i = 0; i < series->n_points; i++) {
    double x = ms_scale_pixel(&picture->x, series->points[i].x);
    double y = ms_scale_pixel(&picture->y, series->points[i].y);
    if (!(x >= 0 && x < across * PATCH && y >= 0 && y < down * PATCH))
      continue;
    bool *patch = &taken[(int)(y / PATCH) * across + (int)(x / PATCH)];
    if (*patch)
      continue;
    *patch = true;
    if (crowd && !rings)
      cairo_rectangle(cr, round(x - radius), round(y - radius), 2 * radius, 2 * radius);
    else
      cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
    (rings ? cairo_stroke : cairo_fill)(cr);
  }
}

/* A bar ends with the axis at the latest. */
static double bar_right(const MsChartPicture *picture, const MsSeries *series,
                        const MsChartPoint *point) {
  return round(ms_scale_pixel(&picture->x, MIN(point->x + series->bar_width / 2, picture->x.high)));
}

static void draw_bars(const MsChartPicture *picture, const MsSeries *series, cairo_t *cr) {
  double base = round(ms_scale_pixel(&picture->y, 0));
  for (const MsChartPoint *p = series->points; p < series->points + series->n_points; p++) {
    double left = round(ms_scale_pixel(&picture->x, p->x - series->bar_width / 2)) + 1;
    double right = bar_right(picture, series, p);
    double top = round(ms_scale_pixel(&picture->y, p->y));
    if (p->y != 0)
      cairo_rectangle(cr, left, base, MAX(right - left, 1), top == base ? -1 : top - base);
  }
  ms_draw_use(cr, ms_ink_fill(series->ink), 0.9);
  cairo_fill(cr);
}

static void draw_levels(const MsChartPicture *picture, const MsSeries *series, cairo_t *cr) {
  double base = round(ms_scale_pixel(&picture->y, 0)) + 0.5, right = NAN;
  for (const MsChartPoint *p = series->points; p < series->points + series->n_points; p++) {
    double left = round(ms_scale_pixel(&picture->x, p->x - series->bar_width / 2)) + 0.5;
    double top = round(ms_scale_pixel(&picture->y, p->y)) + 0.5;
    if (isnan(right))
      cairo_move_to(cr, left, base);
    right = bar_right(picture, series, p) + 0.5;
    cairo_line_to(cr, left, top);
    (p->y != 0 ? cairo_line_to : cairo_move_to)(cr, right, top);
  }
  cairo_line_to(cr, right, base);
  cairo_set_line_width(cr, 1);
  cairo_set_dash(cr, DASHES, 2, 0);
  ms_draw_use(cr, series->ink == MS_INK_MUTED ? ms_theme_get()->text : ms_ink_line(series->ink),
              0.8);
  cairo_stroke(cr);
}

/* Each is as wide as a step of the x axis, if those are whole, so that neighbours join up. */
static void draw_ranges(const MsChartPicture *picture, const MsSeries *series, cairo_t *cr) {
  double step = ms_scale_pixel(&picture->x, 1) - ms_scale_pixel(&picture->x, 0);
  double width = CLAMP(step, 8, 60) + 0.5;
  for (const MsChartPoint *p = series->points; p < series->points + series->n_points; p++) {
    double top = ms_scale_pixel(&picture->y, p->high), bottom = ms_scale_pixel(&picture->y, p->low);
    cairo_rectangle(cr, ms_scale_pixel(&picture->x, p->x) - width / 2, top, width,
                    MAX(bottom - top, 1));
  }
  ms_draw_use(cr, ms_ink_fill(series->ink), 0.2);
  cairo_fill(cr);
}

static void (*const draw_series[])(const MsChartPicture *, const MsSeries *, cairo_t *) = {
    [MS_SERIES_LINE] = draw_line,     [MS_SERIES_STEPS] = draw_steps,
    [MS_SERIES_DOTS] = draw_dots,     [MS_SERIES_RINGS] = draw_dots,
    [MS_SERIES_BARS] = draw_bars,     [MS_SERIES_LEVELS] = draw_levels,
    [MS_SERIES_RANGES] = draw_ranges,
};

static graphene_rect_t guide_box(const MsChartPicture *picture, const MsGuide *guide) {
  const MsScale *x = &picture->x, *y = &picture->y, *scale = guide->on_y ? y : x;
  double from = round(ms_scale_pixel(scale, guide->from)) + 0.5;
  double to = round(ms_scale_pixel(scale, MAX(guide->to, guide->from))) + 0.5;
  return guide->on_y ? ms_box(x->from, to, x->to - x->from, from - to)
                     : ms_box(from, y->to, to - from, y->from - y->to);
}

static void draw_guide(const MsChartPicture *picture, const MsGuide *guide, cairo_t *cr) {
  graphene_rect_t box = guide_box(picture, guide);
  if (guide->to > guide->from) {
    cairo_rectangle(cr, box.origin.x, box.origin.y, box.size.width, box.size.height);
    ms_draw_use(cr, ms_ink_fill(guide->ink), 0.14);
    cairo_fill(cr);
    return;
  }
  cairo_save(cr);
  cairo_move_to(cr, box.origin.x, box.origin.y);
  cairo_rel_line_to(cr, box.size.width, box.size.height);
  cairo_set_line_width(cr, 1);
  cairo_set_dash(cr, DASHES, 2, 0);
  ms_draw_use(cr, ms_ink_line(guide->ink), 1);
  cairo_stroke(cr);
  cairo_restore(cr);
}

static void draw_guide_label(const MsChartPicture *picture, const MsGuide *guide, cairo_t *cr,
                             PangoLayout *layout) {
  graphene_rect_t box = guide_box(picture, guide);
  graphene_size_t size = ms_draw_measure(layout, guide->label);
  double x = guide->on_y ? picture->x.to - size.width - 3 : box.origin.x + 3;
  double y =
      guide->on_y && box.size.height < size.height ? box.origin.y - size.height : box.origin.y;
  if (x + size.width > picture->x.to)
    x = box.origin.x - size.width - 3;
  y = MAX(y, picture->y.to);
  /* It may lie over a bar. */
  ms_draw_rounded(cr, ms_box(x - 2, y + 1, size.width + 4, size.height - 2), 3);
  ms_draw_use(cr, ms_theme_get()->background, 0.85);
  cairo_fill(cr);
  ms_draw_use(cr, ms_ink_line(guide->ink), 1);
  ms_draw_text(cr, layout, guide->label, ms_box(x, y, size.width, size.height), 0);
}

static bool has_room(const MsChartPicture *picture) {
  return picture->x.to > picture->x.from && picture->y.from > picture->y.to;
}

void ms_chart_picture_draw(MsChartPicture *picture, cairo_t *cr, PangoLayout *layout, int width,
                           int height) {
  double line = ms_draw_measure(layout, "0").height;
  lay_out(picture, layout, width, height, line);
  const MsScale *x = &picture->x, *y = &picture->y;
  if (!has_room(picture))
    return;
  draw_axes(picture, cr, layout, line);
  cairo_rectangle(cr, x->from - 6, y->to - 6, x->to - x->from + 12, y->from - y->to + 12);
  cairo_clip(cr);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  const MsGuide *guides = (const MsGuide *)picture->guides->data;
  for (guint i = 0; i < picture->guides->len; i++)
    draw_guide(picture, &guides[i], cr);
  for (guint i = 0; i < picture->series->len; i++) {
    const MsSeries *series = &g_array_index(picture->series, MsSeries, i);
    cairo_save(cr);
    if (series->n_points > 0)
      draw_series[series->style](picture, series, cr);
    cairo_restore(cr);
  }
  for (guint i = 0; i < picture->guides->len; i++)
    if (guides[i].label != NULL)
      draw_guide_label(picture, &guides[i], cr, layout);
}

void ms_chart_picture_draw_mark(const MsChartPicture *picture, cairo_t *cr, PangoLayout *layout,
                                const MsChartPoint *point, const char *label) {
  if (!has_room(picture))
    return;
  MsGuide guide = {false, point->x, point->x, MS_INK_MUTED, label};
  draw_guide(picture, &guide, cr);
  draw_dots(picture, &(MsSeries){MS_SERIES_RINGS, MS_INK_ACCENT, point, 1}, cr);
  if (label != NULL)
    draw_guide_label(picture, &guide, cr, layout);
}
