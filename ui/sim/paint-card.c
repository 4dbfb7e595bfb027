/* A unit's card on the board, which says less the less room it has. */
#include "ui/sim/paint.h"
#include "watch/scene-words.h"

#include <math.h>

enum { PADDING = 4, GAUGE_HEIGHT = 3, THIN_BAR = 3, STATUS_LINE = 16, WIDE_CARD = 150 };
enum { SLIM_ROOM = 30 }; /* below this, a card may be only a name and a thin bar */

/* The height of each line, or 0 for one that is left out. */
typedef struct {
  double padding, name, hp, mana, gauge, statuses;
} CardLines;

static double card_height(const CardLines *lines) {
  return 2 * lines->padding + lines->name + lines->hp + (lines->mana > 0 ? lines->mana + 2 : 0) +
         (lines->gauge > 0 ? lines->gauge + 2 : 0) + lines->statuses;
}

/* Statuses come before the figure for mana, and have their room whether or not there are any, so
 * that nothing moves when one begins. */
static CardLines fit_lines(const MsPaint *paint, const MsUnitView *unit, MsPixelBox room) {
  bool gauges = ms_snapshot_timing(paint->scene->snapshot) == MS_TIMING_GAUGE;
  bool large = room.width >= WIDE_CARD && room.height >= 90;
  CardLines lines = {0, 14, 11, unit->max_mana > 0 ? THIN_BAR : 0, gauges ? GAUGE_HEIGHT : 0};
  if (large)
    lines = (CardLines){PADDING, 22, 17, lines.mana > 0 ? 13 : 0, gauges ? 5 : 0};
  double spare = room.height - 2 - card_height(&lines);
  if (spare < 0 && room.height < SLIM_ROOM)
    return (CardLines){.name = fmin(floor(room.height) - THIN_BAR - 2, 16), .hp = THIN_BAR};
  if (spare >= STATUS_LINE) {
    lines.statuses = STATUS_LINE;
    spare -= STATUS_LINE;
  }
  if (!large && spare >= 2 * PADDING + 4) {
    lines = (CardLines){PADDING - 1, 17, 13, lines.mana, lines.gauge, lines.statuses};
  } else if (!large && spare >= PADDING) {
    lines.padding = PADDING / 2.0;
  }
  spare = room.height - 2 - card_height(&lines);
  if (lines.mana == THIN_BAR && lines.statuses > 0 && spare >= 11 - THIN_BAR) {
    spare -= 11 - THIN_BAR;
    lines.mana = 11;
  }
  if (lines.statuses > 0 && spare >= STATUS_LINE)
    lines.statuses += STATUS_LINE;
  return lines;
}

static void paint_frame(const MsPaint *paint, MsPixelBox box, bool marked, bool dead) {
  const MsTheme *theme = paint->theme;
  ms_draw_rounded(paint->cr, ms_box(box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1), 6);
  ms_draw_use(paint->cr, theme->background, dead ? 0.4 : 1);
  cairo_fill_preserve(paint->cr);
  ms_draw_use(paint->cr, marked ? theme->accent_fill : theme->strong_line, dead ? 0.4 : 1);
  cairo_set_line_width(paint->cr, marked ? 2 : 1);
  cairo_stroke(paint->cr);
}

static void paint_name(const MsPaint *paint, const MsBoardFigure *figure, MsPixelBox box) {
  const MsUnitView *unit = &figure->unit;
  g_autofree char *name = ms_board_dup_name(figure);
  GdkRGBA color = unit->dead ? paint->theme->dim_text : paint->theme->text;
  MsTextStyle style = box.height > 20    ? MS_TEXT_BOLD
                      : box.height >= 13 ? MS_TEXT_SMALL_BOLD
                                         : MS_TEXT_TINY;
  while (style > MS_TEXT_TINY &&
         ms_canvas_caption(paint->canvas, name, style, color)->width > box.width + 4)
    style--;
  const MsCaption *caption = ms_canvas_text(paint->canvas, name, style, color, box.width + 4);
  ms_canvas_put(
      paint->canvas, caption,
      (MsPoint){box.x - 2 + caption->width / 2.0, box.y + box.height / 2 - (box.height > 14)}, 1);
}

void ms_paint_card(const MsPaint *paint, const MsBoardFigure *figure, MsPixelBox room,
                   bool marked) {
  const MsUnitView *unit = &figure->unit;
  CardLines lines = fit_lines(paint, unit, room);
  double statuses = lines.statuses;
  lines.statuses = 0;
  double height = card_height(&lines) + (lines.padding > 0 ? 1 : 2);
  /* The card is level with the body, as far as that leaves room for the statuses under it. */
  double top = room.y + fmin((room.height - height) / 2, room.height - height - statuses - 1);
  MsPixelBox frame = {room.x, round(fmax(top, room.y)), room.width, height};
  paint_frame(paint, frame, marked, unit->dead);

  MsPixelBox box = {frame.x + PADDING + 1, frame.y + lines.padding, frame.width - 2 * PADDING - 2,
                    lines.name};
  double dots = statuses > 0 ? 0 : MIN(unit->n_statuses, 4) * 7;
  paint_name(paint, figure,
             (MsPixelBox){box.x, box.y, box.width - dots,
                          unit->max_hp > 0 ? box.height : height - 2 * lines.padding});
  if (dots > 0)
    ms_paint_statuses(paint, unit, (MsPixelBox){box.x + box.width - dots, box.y + 4, dots, 6}, 1);
  /* Nothing more is known of a monster that fell in an earlier turn. */
  if (unit->max_hp <= 0)
    return;
  box = (MsPixelBox){box.x, box.y + box.height, box.width, lines.hp};
  ms_paint_hp_bar(paint, unit, figure->fading_hp, box);
  if (lines.mana > 0) {
    box = (MsPixelBox){box.x, box.y + box.height + 2, box.width, lines.mana};
    ms_paint_mana_bar(paint, unit, box);
  }
  if (lines.gauge > 0)
    ms_paint_gauge(paint, unit,
                   (MsPixelBox){box.x, box.y + box.height + 2, box.width, lines.gauge});
  box = (MsPixelBox){frame.x, frame.y + height + 1, frame.width,
                     room.y + room.height - frame.y - height};
  if (statuses > 0)
    ms_paint_statuses(paint, unit, box, unit->side == MS_SIDE_MONSTERS);
}
