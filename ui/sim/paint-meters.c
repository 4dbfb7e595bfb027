/* A unit's bars and its statuses. */
#include "ui/sim/paint.h"
#include "watch/scene-words.h"

#include <math.h>

enum { LEAST_WRITTEN_HEIGHT = 10, PILL_GAP = 2, PILL_PADDING = 4, DOT_SIZE = 6 };

static void fill_share(const MsPaint *paint, MsPixelBox box, double share, GdkRGBA color) {
  if (!(share > 0))
    return;
  graphene_rect_t filled = ms_box(box.x, box.y, ceil(box.width * fmin(share, 1)), box.height);
  if (box.height >= LEAST_WRITTEN_HEIGHT)
    ms_draw_rounded(paint->cr, filled, fmin(3, filled.size.width / 2));
  else
    cairo_rectangle(paint->cr, box.x, box.y, filled.size.width, box.height);
  ms_draw_use(paint->cr, color, 1);
  cairo_fill(paint->cr);
}

static bool is_written_in(MsPixelBox box) {
  return box.height >= LEAST_WRITTEN_HEIGHT;
}

/* A bar that is written in is paler, for the sake of the text. */
static GdkRGBA bar_color(const MsPaint *paint, MsPixelBox box, GdkRGBA color) {
  float strength = paint->theme->dark ? 0.38F : 0.45F;
  return is_written_in(box) ? ms_rgba_mix(paint->theme->background, color, strength) : color;
}

static void paint_track(const MsPaint *paint, MsPixelBox box) {
  fill_share(paint, box, 1,
             ms_rgba_mix(paint->theme->background, paint->theme->text,
                         is_written_in(box) ? 0.09F : 0.22F));
}

static void write_in(const MsPaint *paint, MsPixelBox box, const char *text) {
  MsTextStyle style = box.height >= 16 ? MS_TEXT_SMALL : MS_TEXT_TINY;
  ms_canvas_put(paint->canvas,
                ms_canvas_text(paint->canvas, text, style, paint->theme->text, box.width),
                (MsPoint){box.x + box.width / 2, box.y + box.height / 2}, 1);
}

void ms_paint_hp_bar(const MsPaint *paint, const MsUnitView *unit, double fading, MsPixelBox box) {
  const MsTheme *theme = paint->theme;
  double whole = fmax(unit->max_hp, unit->hp + unit->shield);
  GdkRGBA own = unit->side == MS_SIDE_PLAYERS ? theme->success : theme->error;
  paint_track(paint, box);
  fill_share(paint, box, (unit->hp + fading) / whole,
             bar_color(paint, box, ms_rgba_from_rgb(0xf5c211)));
  if (unit->shield > 0)
    fill_share(paint, box, (unit->hp + unit->shield) / whole,
               bar_color(paint, box, ms_rgba_from_rgb(0x4fc3e8)));
  fill_share(paint, box, unit->hp / whole, bar_color(paint, box, own));
  if (!is_written_in(box))
    return;
  g_autofree char *text = ms_points_dup_share(unit->hp, unit->max_hp);
  write_in(paint, box, text);
}

void ms_paint_mana_bar(const MsPaint *paint, const MsUnitView *unit, MsPixelBox box) {
  paint_track(paint, box);
  fill_share(paint, box, unit->mana / unit->max_mana,
             bar_color(paint, box, ms_rgba_from_rgb(0x5b6ee8)));
  if (!is_written_in(box))
    return;
  g_autofree char *text = ms_points_dup_share(unit->mana, unit->max_mana);
  write_in(paint, box, text);
}

void ms_paint_gauge(const MsPaint *paint, const MsUnitView *unit, MsPixelBox box) {
  paint_track(paint, box);
  fill_share(paint, box, unit->gauge, ms_rgba_from_rgb(0xf08c00));
}

static GdkRGBA status_color(const MsPaint *paint, const MsIdentity *status) {
  return ms_pen_origin_color(status,
                             paint->theme->series[g_str_hash(status->name) % MS_N_SERIES_COLORS]);
}

typedef struct {
  const MsCaption *caption;
  GdkRGBA color;
  double x;
  guint line;
} Pill;

typedef struct {
  Pill items[MS_MOST_VIEWED_STATUSES + 1];
  guint count;
  double widths[MS_MOST_VIEWED_STATUSES + 1]; /* of each line */
  MsPoint size;
  double line_height;
} Pills;

static double pill_width(const MsCaption *caption) {
  return caption->width + PILL_PADDING;
}

/* Returns false if the box has no room for it and `spare` more pixels on its last line. */
static bool add_pill(Pills *pills, Pill pill, MsPixelBox box, double spare) {
  guint n_lines = (guint)(box.height / pills->line_height);
  pill.line = pills->count > 0 ? pills->items[pills->count - 1].line : 0;
  pill.x = pills->widths[pill.line];
  if (pill.x > 0 &&
      pill.x + pill_width(pill.caption) + (pill.line + 1 < n_lines ? 0 : spare) > box.width) {
    pill.line++;
    pill.x = 0;
  }
  if (pill.line >= n_lines)
    return false;
  pills->widths[pill.line] = pill.x + pill_width(pill.caption) + PILL_GAP;
  pills->size = (MsPoint){fmax(pills->size.x, pills->widths[pill.line] - PILL_GAP),
                          (pill.line + 1) * pills->line_height};
  pills->items[pills->count++] = pill;
  return true;
}

/* Those that find no room are counted in a last pill. */
static Pills lay_out_pills(const MsPaint *paint, const MsUnitView *unit, MsPixelBox box) {
  const MsTheme *theme = paint->theme;
  const MsCaption *sample = ms_canvas_text(paint->canvas, "+9", MS_TEXT_TINY, theme->text, 99);
  Pills pills = {.line_height = sample->height + 3};
  while (pills.count < MIN(unit->n_statuses, MS_MOST_VIEWED_STATUSES)) {
    const MsStatusView *status = &unit->statuses[pills.count];
    double spare = pills.count + 1 < unit->n_statuses ? pill_width(sample) + PILL_GAP : 0;
    double room = box.width - PILL_PADDING - (box.height < 2 * pills.line_height ? spare : 0);
    g_autofree char *text = ms_scene_dup_status(paint->scene, status);
    Pill pill = {ms_canvas_text(paint->canvas, text, MS_TEXT_TINY, theme->text, room),
                 status_color(paint, status->origin)};
    if (!add_pill(&pills, pill, box, spare))
      break;
  }
  g_autofree char *more = g_strdup_printf("+%u", unit->n_statuses - pills.count);
  if (pills.count > 0 && pills.count < unit->n_statuses)
    add_pill(
        &pills,
        (Pill){ms_canvas_text(paint->canvas, more, MS_TEXT_TINY, theme->text, 99), theme->dim_text},
        box, 0);
  return pills;
}

MsPoint ms_paint_measure_statuses(const MsPaint *paint, const MsUnitView *unit, MsPixelBox box) {
  return lay_out_pills(paint, unit, box).size;
}

static void paint_dots(const MsPaint *paint, const MsUnitView *unit, MsPixelBox box, double align) {
  guint count =
      MIN(MIN(unit->n_statuses, MS_MOST_VIEWED_STATUSES), (guint)(box.width / (DOT_SIZE + 1)));
  double left = box.x + align * (box.width - count * (DOT_SIZE + 1));
  for (guint i = 0; i < count; i++) {
    ms_pen_circle(paint->cr, (MsPoint){left + (i + 0.5) * (DOT_SIZE + 1), box.y + box.height / 2},
                  DOT_SIZE / 2.0);
    ms_draw_use(paint->cr, status_color(paint, unit->statuses[i].origin), 1);
    cairo_fill(paint->cr);
  }
}

void ms_paint_statuses(const MsPaint *paint, const MsUnitView *unit, MsPixelBox box, double align) {
  if (unit->n_statuses == 0)
    return;
  Pills pills = box.height > DOT_SIZE ? lay_out_pills(paint, unit, box) : (Pills){0};
  if (pills.count == 0)
    paint_dots(paint, unit, box, align);
  for (const Pill *pill = pills.items; pill < pills.items + pills.count; pill++) {
    double x = round(box.x + pill->x + align * (box.width - pills.widths[pill->line] + PILL_GAP));
    double y = round(box.y + pill->line * pills.line_height), height = pills.line_height - 1;
    double width = pill_width(pill->caption);
    ms_draw_rounded(paint->cr, ms_box(x + 0.5, y + 0.5, width - 1, height - 1), 4);
    ms_draw_use(paint->cr, ms_rgba_mix(paint->theme->background, pill->color, 0.25F), 1);
    cairo_fill_preserve(paint->cr);
    ms_draw_use(paint->cr, pill->color, 0.8);
    cairo_set_line_width(paint->cr, 1);
    cairo_stroke(paint->cr);
    ms_canvas_put(paint->canvas, pill->caption, (MsPoint){x + width / 2, y + height / 2}, 1);
  }
}
