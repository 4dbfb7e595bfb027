#include "ui/sim/track-layout.h"

#include "balance/statistics.h"
#include "ui/sim/cairo-helpers.h"

#include <glib/gi18n.h>
#include <math.h>

enum { BAR_HEIGHT = 18, GRIP_REACH = 5, MARK_RADIUS = 6, MIN_TICK_GAP = 44, PADDING = 12 };

double ms_track_x(const MsTrackLayout *layout, double seconds) {
  return layout->left + fmin(seconds / layout->span, 2) * (layout->right - layout->left);
}

double ms_track_seconds(const MsTrackLayout *layout, double x) {
  return (x - layout->left) / (layout->right - layout->left) * layout->span;
}

double ms_track_top(guint track) {
  return MS_RULER_HEIGHT + (double)track * MS_TRACK_HEIGHT;
}

/* In pixels: where a step fires, first hits and last hits. */
typedef struct {
  double fires, hits, ends;
} Bar;

static Bar bar_of(const MsTrackLayout *layout, const MsStepTiming *step) {
  return (Bar){ms_track_x(layout, step->fires), ms_track_x(layout, step->fires + step->warning),
               ms_track_x(layout, step->fires + step->warning + step->duration)};
}

static bool grip_step(const MsTrackLayout *layout, const MsStepTiming *step, double x,
                      MsHandleKind *handle) {
  Bar bar = bar_of(layout, step);
  bool alone = step->row == MS_NO_ROW;
  /* A bar too short for three grips is moved as a whole. */
  if (bar.ends - bar.hits > 2 * GRIP_REACH && fabs(x - bar.ends) <= GRIP_REACH)
    *handle = MS_HANDLE_DURATION;
  else if ((alone || bar.hits - bar.fires > 2 * GRIP_REACH) && fabs(x - bar.hits) <= GRIP_REACH)
    *handle = MS_HANDLE_WARNING;
  else if (!alone && x >= ms_track_x(layout, step->time) - MARK_RADIUS &&
           x <= bar.ends + MARK_RADIUS)
    *handle = MS_HANDLE_TIME;
  else
    return false;
  return true;
}

MsGrip ms_track_grip(const MsTrackLayout *layout, double x, double y) {
  const MsPatternTiming *timing = layout->timing;
  if (y - layout->top < MS_RULER_HEIGHT)
    return (MsGrip){MS_GRIP_RULER};
  MsGrip grip = {MS_GRIP_TRACK, (guint)((y - MS_RULER_HEIGHT) / MS_TRACK_HEIGHT),
                 MS_HANDLE_RECOVERY};
  if (grip.track >= layout->n_tracks)
    return (MsGrip){MS_GRIP_NONE};
  bool held = grip.track < timing->n_steps
                  ? grip_step(layout, &timing->steps[grip.track], x, &grip.handle)
                  : x >= ms_track_x(layout, timing->end - timing->recovery) - GRIP_REACH &&
                        x <= ms_track_x(layout, timing->end) + GRIP_REACH;
  if (held)
    grip.kind = MS_GRIP_HANDLE;
  return grip;
}

typedef struct {
  GtkWidget *widget;
  cairo_t *cr;
  const MsTheme *theme;
  const MsTrackLayout *layout;
} Painter;

static void write_text(const Painter *painter, const char *text, GdkRGBA color, MsPoint at,
                       double room) {
  g_autoptr(PangoLayout) layout = ms_pen_layout(painter->widget, text, MS_TEXT_SMALL, room);
  ms_draw_use(painter->cr, color, 1);
  ms_pen_show(painter->cr, layout, at, 0);
}

static void paint_bar(const Painter *painter, double from, double to, double y, GdkRGBA color,
                      bool solid) {
  cairo_t *cr = painter->cr;
  if (to <= from)
    return;
  ms_draw_rounded(cr,
                  ms_box(round(from) + 0.5, y - BAR_HEIGHT / 2.0 + 0.5, round(to) - round(from),
                         BAR_HEIGHT - 1),
                  3);
  ms_draw_use(cr, color, !solid ? 0.2 : painter->theme->dark ? 0.4 : 0.55);
  cairo_fill_preserve(cr);
  ms_draw_use(cr, ms_rgba_mix(color, painter->theme->text, 0.25F), 1);
  cairo_stroke(cr);
}

/* Writes a word in a bar, if it fits. */
static void label_bar(const Painter *painter, const char *text, double from, double to, double y) {
  g_autoptr(PangoLayout) layout = ms_pen_layout(painter->widget, text, MS_TEXT_TINY, 1000);
  int width = 0;
  pango_layout_get_pixel_size(layout, &width, NULL);
  ms_draw_use(painter->cr, painter->theme->text, 1);
  if (width + 2 * MARK_RADIUS < to - from)
    ms_pen_show(painter->cr, layout, (MsPoint){(from + to) / 2, y}, 0.5);
}

static void paint_margin(const Painter *painter, const MsStepTiming *step, double y) {
  const MsTheme *theme = painter->theme;
  const GdkRGBA colors[] = {
      [MS_MARGIN_NONE] = theme->dim_text,
      [MS_MARGIN_SAFE] = theme->success,
      [MS_MARGIN_TIGHT] = theme->warning,
      [MS_MARGIN_LACKING] = theme->error,
  };
  g_autofree char *text = ms_step_dup_margin_text(step);
  double x = painter->layout->right + PADDING;
  write_text(painter, text, colors[ms_step_margin(step)], (MsPoint){x, y},
             painter->layout->width - x);
}

static void paint_step(const Painter *painter, guint index, double y) {
  static const double dots[] = {1, 2};
  cairo_t *cr = painter->cr;
  const MsTrackLayout *layout = painter->layout;
  const MsStepTiming *step = &layout->timing->steps[index];
  GdkRGBA color = ms_pen_origin_color(step->skill, painter->theme->error);
  Bar bar = bar_of(layout, step);
  g_autofree char *name = g_strdup_printf("%u  %s", index + 1, step->skill->name);
  write_text(painter, step->row == MS_NO_ROW ? step->skill->name : name, painter->theme->text,
             (MsPoint){PADDING, y}, layout->left - PADDING - MARK_RADIUS);
  paint_margin(painter, step, y);

  cairo_save(cr);
  cairo_rectangle(cr, 0, y - MS_TRACK_HEIGHT, layout->right + MARK_RADIUS, 2 * MS_TRACK_HEIGHT);
  cairo_clip(cr);
  cairo_set_dash(cr, dots, G_N_ELEMENTS(dots), 0);
  cairo_move_to(cr, ms_track_x(layout, step->time), y + 0.5);
  cairo_line_to(cr, bar.fires, y + 0.5);
  ms_draw_use(cr, painter->theme->text, 1);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
  paint_bar(painter, bar.fires, bar.hits, y, color, false);
  label_bar(painter, C_("before a skill hits", "warning"), bar.fires - MARK_RADIUS / 2.0,
            bar.hits - MARK_RADIUS / 2.0, y);
  paint_bar(painter, bar.hits, bar.ends, y, color, true);
  label_bar(painter, _("active"), bar.hits, bar.ends, y);
  cairo_move_to(cr, bar.hits - MARK_RADIUS, y);
  cairo_line_to(cr, bar.hits, y - MARK_RADIUS - 1);
  cairo_line_to(cr, bar.hits + MARK_RADIUS, y);
  cairo_line_to(cr, bar.hits, y + MARK_RADIUS + 1);
  ms_draw_use(cr, ms_rgba_mix(color, painter->theme->text, 0.3F), 1);
  cairo_fill(cr);
  cairo_restore(cr);
}

static void paint_recovery(const Painter *painter, double y) {
  const MsTrackLayout *layout = painter->layout;
  double from =
      fmin(ms_track_x(layout, layout->timing->end - layout->timing->recovery), layout->right);
  double to = fmin(ms_track_x(layout, layout->timing->end), layout->right);
  write_text(painter, _("recovery"), painter->theme->dim_text, (MsPoint){PADDING, y},
             layout->left - PADDING);
  paint_bar(painter, from, fmax(to, from + 3), y, painter->theme->dim_text, false);
}

static double tick_seconds(const MsTrackLayout *layout) {
  return ms_round_step(layout->span, (layout->right - layout->left) / MIN_TICK_GAP);
}

static void paint_ruler(const Painter *painter, const char *player) {
  const MsTrackLayout *layout = painter->layout;
  const MsTheme *theme = painter->theme;
  double y = layout->top + MS_RULER_HEIGHT / 2.0;
  ms_pen_fill(painter->cr, (cairo_rectangle_t){0, layout->top, layout->width, MS_RULER_HEIGHT},
              theme->header_background, 1);
  ms_pen_fill(painter->cr,
              (cairo_rectangle_t){0, layout->top + MS_RULER_HEIGHT - 1, layout->width, 1},
              theme->line, 1);
  double tick = tick_seconds(layout);
  for (int i = 0; ms_track_x(layout, i * tick) < layout->right - MIN_TICK_GAP / 2.0; i++) {
    g_autofree char *text = g_strdup_printf(_("%g s"), i * tick);
    write_text(painter, text, theme->dim_text, (MsPoint){ms_track_x(layout, i * tick) + 3, y},
               MIN_TICK_GAP);
  }
  g_autofree char *heading = g_strdup_printf(_("for %s"), player);
  write_text(painter, heading, theme->dim_text, (MsPoint){layout->right + PADDING, y},
             layout->width - layout->right - PADDING);
}

void ms_track_paint(GtkWidget *widget, cairo_t *cr, const MsTrackLayout *layout, guint selected,
                    const char *player) {
  Painter painter = {widget, cr, ms_theme_get(), layout};
  cairo_set_line_width(cr, 1);
  double tick = tick_seconds(layout);
  for (int i = 0; i * tick <= layout->span; i++)
    ms_pen_fill(
        cr,
        (cairo_rectangle_t){round(ms_track_x(layout, i * tick)), layout->top, 1, layout->height},
        painter.theme->line, 1);
  for (guint track = (guint)(layout->top / MS_TRACK_HEIGHT);
       track < layout->n_tracks && ms_track_top(track) < layout->top + layout->height; track++) {
    double top = ms_track_top(track);
    if (track == selected)
      ms_pen_fill(cr, (cairo_rectangle_t){0, top, layout->width, MS_TRACK_HEIGHT},
                  painter.theme->accent_fill, 0.14);
    if (track < layout->timing->n_steps)
      paint_step(&painter, track, top + MS_TRACK_HEIGHT / 2.0);
    else
      paint_recovery(&painter, top + MS_TRACK_HEIGHT / 2.0);
  }
  paint_ruler(&painter, player);
}
