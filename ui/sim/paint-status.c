#include "ui/sim/paint.h"
#include "watch/scene-words.h"

#include <glib/gi18n.h>
#include <math.h>

static const double margin = 8;

static void paint_plate(const MsPaint *paint, cairo_rectangle_t box, double radius) {
  ms_draw_rounded(paint->cr, ms_box(box.x + 0.5, box.y + 0.5, box.width, box.height), radius);
  ms_draw_use(paint->cr, paint->theme->background, 0.9);
  cairo_fill_preserve(paint->cr);
  ms_draw_use(paint->cr, paint->theme->strong_line, 1);
  cairo_set_line_width(paint->cr, 1);
  cairo_stroke(paint->cr);
}

MsPixelBox ms_paint_chip(const MsPaint *paint, const char *text, MsTextStyle style, MsPoint align) {
  const MsCaption *caption = ms_canvas_text(paint->canvas, text, style, paint->theme->text,
                                            paint->camera->width - 2 * margin - 12);
  cairo_rectangle_t box = {.width = caption->width + 12, .height = caption->height + 4};
  box.x = (int)(margin + align.x * (paint->camera->width - 2 * margin - box.width));
  box.y = (int)(margin + align.y * (paint->camera->height - 2 * margin - box.height));
  paint_plate(paint, box, box.height / 2);
  ms_canvas_put(paint->canvas, caption, (MsPoint){box.x + box.width / 2, box.y + box.height / 2},
                1);
  return (MsPixelBox){box.x, box.y, box.width, box.height};
}

static bool fits_chip(const MsPaint *paint, const char *text, double room) {
  return ms_canvas_caption(paint->canvas, text, MS_TEXT_SMALL_BOLD, paint->theme->text)->width <=
         room - 2 * margin - 12;
}

/* A member is named if it has company. With less room it says less, or nothing. */
static void paint_member(const MsPaint *paint, double room) {
  const MsUnitView *member = ms_scene_unit(paint->scene, paint->member);
  g_autofree char *hp = ms_points_dup_share(member->hp, member->max_hp);
  g_autoptr(GString) text = g_string_new(NULL);
  if (ms_scene_has_party(paint->scene))
    g_string_printf(text, "%s · ", member->origin->name);
  gsize named = text->len;
  g_string_append_printf(text, member->slowed ? _("%s hp · %s, slowed") : _("%s hp · %s"), hp,
                         ms_state_title(member->state));
  char points[MS_NUMBER_TEXT_SIZE];
  if (!fits_chip(paint, text->str, room))
    g_string_append_printf(g_string_truncate(text, named), _("%s hp"),
                           ms_points_text(member->hp, points));
  if (fits_chip(paint, text->str, room))
    ms_paint_chip(paint, text->str, MS_TEXT_SMALL_BOLD, (MsPoint){0, 0});
}

MsPixelBox ms_paint_result(const MsPaint *paint) {
  const MsTheme *theme = paint->theme;
  const MsOutcome *outcome = ms_scene_outcome(paint->scene);
  g_autofree char *text = ms_scene_dup_result(paint->scene);
  if (!text)
    return (MsPixelBox){0};
  GdkRGBA color = outcome->result == MS_RESULT_WIN || paint->scene->progress.between
                      ? theme->success
                  : outcome->result == MS_RESULT_LOSS ? theme->error
                                                      : theme->warning;
  const MsCaption *caption =
      ms_canvas_text(paint->canvas, text, MS_TEXT_LARGE, color, paint->camera->width - 44);
  cairo_rectangle_t box = {.y = 3, .width = caption->width + 28, .height = caption->height + 2};
  box.x = (int)((paint->camera->width - box.width) / 2);
  paint_plate(paint, box, 10);
  ms_canvas_put(paint->canvas, caption, (MsPoint){box.x + box.width / 2, box.y + box.height / 2},
                1);
  return (MsPixelBox){box.x, box.y, box.width, box.height};
}

/* A ruler of a round length, in the bottom left corner. */
static MsPixelBox paint_scale(const MsPaint *paint) {
  double most = fmin(paint->camera->width / 5, 140) / paint->camera->scale;
  double power = pow(10, floor(log10(most)));
  double length = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
  double width = round(length * paint->camera->scale), y = paint->camera->height - margin - 2;
  GdkRGBA color = paint->theme->dim_text;
  ms_pen_fill(paint->cr, (cairo_rectangle_t){margin, y, width, 1}, color, 1);
  ms_pen_fill(paint->cr, (cairo_rectangle_t){margin, y - 4, 1, 4}, color, 1);
  ms_pen_fill(paint->cr, (cairo_rectangle_t){margin + width - 1, y - 4, 1, 4}, color, 1);
  char text[MS_NUMBER_TEXT_SIZE];
  const MsCaption *caption =
      ms_canvas_text(paint->canvas, ms_points_text(length, text), MS_TEXT_TINY, color, 200);
  ms_canvas_put(paint->canvas, caption, (MsPoint){margin + width + 2 + caption->width / 2.0, y - 2},
                1);
  return (MsPixelBox){margin, y - 8, width + 2 + caption->width, 12};
}

MsPixelBox ms_paint_status(const MsPaint *paint, const char *note) {
  MsPixelBox plate = paint->preview ? (MsPixelBox){0} : ms_paint_result(paint);
  if (plate.width == 0) {
    g_autofree char *moment = ms_scene_dup_moment(paint->scene, false);
    plate = ms_paint_chip(paint, moment, MS_TEXT_SMALL_BOLD, (MsPoint){1, 0});
  }
  if (!paint->preview)
    paint_member(paint, plate.x + 4);
  return note ? ms_paint_chip(paint, note, MS_TEXT_SMALL, (MsPoint){0.5, 1}) : paint_scale(paint);
}
