/* The picture of a fight in turns. */
#include "ui/sim/free-space.h"
#include "ui/sim/paint.h"
#include "watch/scene-words.h"

#include <math.h>

enum { MARGIN = 8, TOP = 34, HEADLINE = 24, DETAIL = 16, TALL = 300, LARGE_BODY = 24 };

static double footer_height(double height) {
  return height >= TALL ? HEADLINE + DETAIL : HEADLINE;
}

MsPixelBox ms_board_field(double width, double height) {
  double top = TOP + round(fmax(height - TALL, 0) * 0.25); /* a tall view shows some sky */
  return (MsPixelBox){MARGIN, top, width - 2 * MARGIN, height - top - footer_height(height) - 2};
}

typedef struct {
  const MsPaint *paint;
  const MsBoard *board;
  const GArray *seats;
  const MsCommandMenu *menu;
} Picture;

static const MsSeat *seat_of(const Picture *picture, const MsBoardFigure *figure) {
  return &g_array_index(picture->seats, MsSeat,
                        figure - (const MsBoardFigure *)picture->board->figures->data);
}

static double forward(const MsBoardFigure *figure) {
  return figure->unit.side == MS_SIDE_PLAYERS ? 1 : -1;
}

/* A unit lunges at an enemy, and hops for its own side. One that is hit is knocked back. Returns
 * where its body would be without `hop`. */
static MsPoint body_place(const Picture *picture, const MsBoardFigure *figure, double *hop) {
  const MsSeat *seat = seat_of(picture, figure);
  const MsBoardFigure *target = ms_board_figure(picture->board, figure->aims_at);
  MsPoint at = seat->at;
  if (target && target->unit.side != figure->unit.side) {
    const MsSeat *goal = seat_of(picture, target);
    double share = figure->lunge * figure->lunge;
    at.x += (goal->at.x - forward(figure) * (goal->radius + seat->radius) - at.x) * share;
    at.y += (goal->at.y - at.y) * share;
  } else {
    *hop = sin(figure->lunge * G_PI / 2) * seat->radius * 0.6;
  }
  at.x -= forward(figure) * figure->flinch * cos((1 - figure->flinch) * 3 * G_PI) * 6;
  return at;
}

static void paint_figure(const Picture *picture, const MsBoardFigure *figure) {
  const MsPaint *paint = picture->paint;
  const MsUnitView *unit = &figure->unit;
  const MsSeat *seat = seat_of(picture, figure);
  double hop = 0;
  MsPoint at = paint->still ? seat->at : body_place(picture, figure, &hop);
  double radius = fmax(seat->radius * (paint->still ? 1 : figure->entrance), 1);
  MsPoint feet = {at.x, at.y + seat->radius};
  ms_paint_footprint(paint, unit, feet, radius, false);
  at.y -= hop;
  ms_paint_unit_body(paint, &(MsBodyLook){unit,
                                          {feet.x, feet.y - hop},
                                          radius * 2.6,
                                          forward(figure) < 0,
                                          figure->flinch,
                                          figure->fall});
  if (unit->shield > 0)
    ms_paint_ring(paint, at, radius * 1.25, ms_rgba_with_alpha(paint->theme->accent, 0.55F), 0);
  if (unit->id == paint->selected && !picture->menu)
    ms_paint_ring(paint, at, radius * 1.25 + 3, paint->theme->accent, 4);
  if (seat->card.width > 0 || unit->dead)
    return;
  MsPixelBox bar = {round(at.x - radius), round(at.y - radius * 1.35 - 3), round(2 * radius), 3};
  ms_paint_hp_bar(paint, unit, figure->fading_hp, bar);
  ms_paint_statuses(paint, unit, (MsPixelBox){bar.x, at.y + radius - 4, bar.width, 6}, 0.5);
}

/* From whoever acts to each enemy that it has reached, so that a still picture tells who hit whom.
 */
static void paint_trails(const Picture *picture) {
  const MsPaint *paint = picture->paint;
  const MsBoardFigure *last = NULL;
  for (guint i = 0; i < picture->board->notes->len; i++) {
    const MsEvent *event = &g_array_index(picture->board->notes, MsBoardNote, i).event;
    const MsBoardFigure *from = ms_board_figure(picture->board, event->other);
    const MsBoardFigure *to = ms_board_figure(picture->board, event->unit);
    if (!from || !from->acts || from->unit.side == to->unit.side || to == last)
      continue;
    last = to;
    const MsSeat *start = seat_of(picture, from), *end = seat_of(picture, to);
    double angle = atan2(end->at.y - start->at.y, end->at.x - start->at.x);
    cairo_arc(paint->cr, start->at.x, start->at.y, start->radius, angle - 0.25, angle + 0.25);
    cairo_line_to(paint->cr, end->at.x - cos(angle) * end->radius,
                  end->at.y - sin(angle) * end->radius);
    ms_draw_use(paint->cr, ms_paint_unit_color(paint, &from->unit), 0.2);
    cairo_fill(paint->cr);
  }
}

/* A unit's notes stand in a column before it. */
static void paint_notes(const Picture *picture, MsPixelBox field) {
  const MsPaint *paint = picture->paint;
  MsFreeSpace space = {field};
  for (guint i = 0; i < picture->board->notes->len; i++) {
    const MsBoardNote *note = &g_array_index(picture->board->notes, MsBoardNote, i);
    const MsBoardFigure *figure = ms_board_figure(picture->board, note->event.unit);
    const MsSeat *seat = seat_of(picture, figure);
    bool large = seat->radius >= (note->n_slots == 1 ? LARGE_BODY / 1.5 : LARGE_BODY);
    MsTextStyle style = large ? MS_TEXT_LARGE : MS_TEXT_BOLD;
    double line =
        MS_INK_SHARE * ms_canvas_caption(paint->canvas, "0", style, paint->theme->text)->height;
    double gap = 2 * (fabs(field.x + field.width / 2 - seat->at.x) - seat->radius);
    const MsCaption *caption = ms_paint_note_caption(paint, &note->event, style);
    while (caption->width > gap && style > MS_TEXT_SMALL_BOLD)
      caption = ms_paint_note_caption(paint, &note->event, --style);
    MsPoint at = {seat->at.x + forward(figure) * (seat->radius * 1.2 + caption->width / 2.0),
                  seat->at.y + (note->slot - (note->n_slots - 1) / 2.0) * line};
    if (ms_free_space_take_near(&space, &at, (MsPoint){caption->width, line}, 8))
      ms_canvas_put(paint->canvas, caption, at, fmin(1, 0.3 + note->age * 8));
  }
}

/* Each target has the number of its key. */
static void paint_targets(const Picture *picture) {
  const MsPaint *paint = picture->paint;
  const MsCommandMenu *menu = picture->menu;
  for (guint i = 0; menu->aimed && i < menu->lines->len; i++) {
    const MsBoardFigure *figure =
        ms_board_figure(picture->board, g_array_index(menu->lines, MsMenuLine, i).target);
    if (!figure)
      continue;
    const MsSeat *seat = seat_of(picture, figure);
    ms_paint_ring(paint, seat->at, seat->radius * 1.25 + 2, paint->theme->accent,
                  i == menu->cursor ? 0 : 3);
    char key[] = {(char)('1' + i), 0};
    if (i < 9 && seat->card.width > 0)
      ms_canvas_put(
          paint->canvas, ms_canvas_caption(paint->canvas, key, MS_TEXT_BOLD, paint->theme->accent),
          (MsPoint){seat->at.x + forward(figure) * (seat->radius * 1.25 + 12), seat->at.y}, 1);
  }
}

static void paint_footer(const MsPaint *paint, const MsBoard *board) {
  const MsTheme *theme = paint->theme;
  double width = paint->camera->width, height = footer_height(paint->camera->height);
  double top = paint->camera->height - height;
  ms_pen_fill(paint->cr, (cairo_rectangle_t){0, top, width, height}, theme->background, 0.75);
  bool detailed = height > HEADLINE && board->detail;
  ms_canvas_put(
      paint->canvas,
      ms_canvas_text(paint->canvas, board->headline, MS_TEXT_BOLD, theme->text, width - 2 * MARGIN),
      (MsPoint){width / 2, top + HEADLINE / 2.0}, 1);
  if (detailed)
    ms_canvas_put(paint->canvas,
                  ms_canvas_text(paint->canvas, board->detail, MS_TEXT_SMALL, theme->dim_text,
                                 width - 2 * MARGIN),
                  (MsPoint){width / 2, top + HEADLINE + DETAIL / 2.0 - 3}, 1);
}

void ms_paint_board(const MsPaint *paint, const MsBoard *board, const MsCommandMenu *menu) {
  MsPixelBox field = ms_board_field(paint->camera->width, paint->camera->height);
  g_autoptr(GArray) seats = ms_board_dup_seats(board, field);
  const Picture picture = {paint, board, seats, menu};
  const MsBoardFigure *first = (const MsBoardFigure *)board->figures->data,
                      *end = first + seats->len;
  bool aiming = menu && menu->aimed;
  ms_paint_backdrop(paint, field.y + field.height * 0.08);
  if (!aiming)
    paint_trails(&picture);
  for (const MsBoardFigure *figure = first; figure < end; figure++)
    if (seat_of(&picture, figure)->card.width > 0)
      ms_paint_card(paint, figure, seat_of(&picture, figure)->card,
                    menu ? menu->choices->member == figure->unit.id : figure->acts);
  for (int moving = 0; moving <= 1; moving++)
    for (const MsBoardFigure *figure = first; figure < end; figure++)
      if ((figure->lunge > 0) == moving)
        paint_figure(&picture, figure);
  if (aiming)
    paint_targets(&picture);
  else
    paint_notes(&picture, field);
  paint_footer(paint, board);
  if (board->is_done && (ms_scene_is_over(paint->scene) || paint->scene->progress.between))
    ms_paint_result(paint);
  else
    ms_paint_turn_order(paint, board, menu);
}
