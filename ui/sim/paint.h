/* The layers of the arena's picture. */
#pragma once

#include "model/document.h"
#include "ui/sim/canvas.h"
#include "watch/board-layout.h"
#include "watch/camera.h"
#include "watch/command-menu.h"
#include "watch/motions.h"

typedef struct {
  GtkWidget *widget;
  MsDocument *document;
  GHashTable *pictures; /* those found for this frame, by MsIdentity; its values are freed */
  MsCanvas *canvas;
  cairo_t *cr;
  const MsTheme *theme;
  const MsScene *scene;
  const MsMotions *motions; /* NULL in turns */
  const MsCamera *camera;   /* in turns, only its size counts */
  MsUnitId selected;        /* or MS_NO_UNIT */
  MsUnitId member;          /* that the keys drive, or would */
  bool steered;
  bool still;   /* the system asks for less motion */
  bool preview; /* nobody can die, so there are no bars and no result */
} MsPaint;

/* Under every clock */

/* How a unit's body is to look. */
typedef struct {
  const MsUnitView *unit;
  MsPoint feet;
  double side; /* of its picture's square */
  bool faces_left;
  double flash, fall, fade; /* from 0 to 1 */
} MsBodyLook;

/* The one place where a body is drawn. */
void ms_paint_unit_body(const MsPaint *paint, const MsBodyLook *look);

/* A shadow, ringed in the colour of the unit's side. It is a circle only `from_above`. */
void ms_paint_footprint(const MsPaint *paint, const MsUnitView *unit, MsPoint at, double radius,
                        bool from_above);
GdkRGBA ms_paint_unit_color(const MsPaint *paint, const MsUnitView *unit);

/* A ring round a body, dashed unless `dash` is 0. */
void ms_paint_ring(const MsPaint *paint, MsPoint at, double radius, GdkRGBA color, double dash);

/* Each has its figures written in it if it is tall enough. `fading` is hp that was just lost. */
void ms_paint_hp_bar(const MsPaint *paint, const MsUnitView *unit, double fading, MsPixelBox box);
void ms_paint_mana_bar(const MsPaint *paint, const MsUnitView *unit, MsPixelBox box);
void ms_paint_gauge(const MsPaint *paint, const MsUnitView *unit, MsPixelBox box);

/* A unit's statuses, in as many lines as `box` holds, or as dots if it holds none. `align` runs
 * from 0, left, to 1, right. Measuring gives the size that they take of such a box. */
void ms_paint_statuses(const MsPaint *paint, const MsUnitView *unit, MsPixelBox box, double align);
MsPoint ms_paint_measure_statuses(const MsPaint *paint, const MsUnitView *unit, MsPixelBox box);

/* The share of a caption's height that its letters and their halo cover. */
#define MS_INK_SHARE 0.85

/* An event's note, in the colour of what it means to the players. */
const MsCaption *ms_paint_note_caption(const MsPaint *paint, const MsEvent *event,
                                       MsTextStyle style);

/* A text on a plate. `align` runs from 0 at the view's left and top to 1 at its right and bottom.
 */
MsPixelBox ms_paint_chip(const MsPaint *paint, const char *text, MsTextStyle style, MsPoint align);

/* Once there is a result: that, on a plate in the strip at the top, which units keep out of. */
MsPixelBox ms_paint_result(const MsPaint *paint);

/* In turns */

/* The room that the order of turns and the headline leave for the units. */
MsPixelBox ms_board_field(double width, double height);

/* Sky and hills, with ground from `horizon` down. */
void ms_paint_backdrop(const MsPaint *paint, double horizon);

/* The whole picture. `menu` may be NULL. */
void ms_paint_board(const MsPaint *paint, const MsBoard *board, const MsCommandMenu *menu);
void ms_paint_turn_order(const MsPaint *paint, const MsBoard *board, const MsCommandMenu *menu);

/* `marked` frames it, as that of the unit whose turn it is. */
void ms_paint_card(const MsPaint *paint, const MsBoardFigure *figure, MsPixelBox room, bool marked);

/* In real time, from the bottom up */

void ms_paint_ground(const MsPaint *paint);
void ms_paint_auras(const MsPaint *paint);
void ms_paint_areas(const MsPaint *paint);
void ms_paint_units(const MsPaint *paint);
void ms_paint_shots(const MsPaint *paint);

/* Where each name was last put, by its unit's id, so that it stays there while it can. */
typedef struct {
  guint8 places[64];
} MsNameMemory;

/* Names, statuses and numbers, clear of `plate`. */
void ms_paint_words(const MsPaint *paint, MsNameMemory *memory, MsPixelBox plate);

/* The member's state, and the time or the result. At the bottom, the scale, or a `note` unless
 * that is NULL; returns its box. */
MsPixelBox ms_paint_status(const MsPaint *paint, const char *note);

enum { MS_STATUS_HEIGHT = 34 }; /* of the strip at the top that it covers */

/* Among more units than this, only the hurt have bars and only a few have names. */
enum { MS_CROWD = 24 };

/* Where and how large a unit is drawn, in pixels. */
typedef struct {
  MsPoint at; /* with `radius`, a circle round its picture and its footprint */
  double radius;
  MsPoint feet;
  double side; /* of its picture */
} MsBody;

MsBody ms_paint_body(const MsPaint *paint, const MsUnitView *unit);

/* A unit of the scene, or a monster that has just fallen; or NULL. */
const MsUnitView *ms_paint_find_unit(const MsPaint *paint, MsUnitId id);

/* A unit faces its nearest enemy, or else the last that fell. */
bool ms_paint_faces_left(const MsPaint *paint, const MsUnitView *unit);

/* A length in pixels, kept within what cairo's fixed-point coordinates can hold. */
static inline double ms_paint_pixels(const MsPaint *paint, double length) {
  return MIN(length * paint->camera->scale, 20000);
}

static inline bool ms_paint_sees(const MsPaint *paint, MsPoint pixel, double reach) {
  return pixel.x + reach >= 0 && pixel.x - reach <= paint->camera->width && pixel.y + reach >= 0 &&
         pixel.y - reach <= paint->camera->height;
}
