#include "ui/sim/paint.h"
#include "watch/scene-words.h"

#include <math.h>

enum { STRIKE_TICKS = 10, BEAM_TICKS = 20, BURST_TICKS = 24 };

static const double min_body_pixels = 3;

static bool is_side_view(const MsPaint *paint) {
  return ms_snapshot_arena(paint->scene->snapshot)->side_view;
}

static double footprint_radius(const MsPaint *paint, const MsUnitView *unit) {
  return CLAMP(ms_paint_pixels(paint, unit->radius), min_body_pixels, 4000);
}

/* A picture is a little wider than its body, and more so when small, so that it can be made out. */
MsBody ms_paint_body(const MsPaint *paint, const MsUnitView *unit) {
  MsPoint centre = ms_camera_to_pixels(paint->camera, ms_scene_centre(paint->scene, unit));
  double radius = footprint_radius(paint, unit);
  double side = 2.3 * radius + MIN(paint->camera->scale, 11);
  double lift = unit->lift * (radius + 10);
  MsPoint feet = {centre.x, centre.y + radius * (is_side_view(paint) ? 1 : 0.55) - lift};
  double top = feet.y - 0.86 * side, bottom = feet.y + radius * (is_side_view(paint) ? 0.26 : 0.45);
  return (MsBody){{centre.x, (top + bottom) / 2}, (bottom - top) / 2, feet, side};
}

const MsUnitView *ms_paint_find_unit(const MsPaint *paint, MsUnitId id) {
  const MsUnitView *unit = ms_scene_unit(paint->scene, id);
  const GArray *fallen = paint->motions->fallen;
  for (guint i = 0; !unit && i < fallen->len; i++)
    if (g_array_index(fallen, MsUnitView, i).id == id)
      unit = &g_array_index(fallen, MsUnitView, i);
  return unit;
}

bool ms_paint_faces_left(const MsPaint *paint, const MsUnitView *unit) {
  const GArray *fallen = paint->motions->fallen;
  if (unit->looks_at.x == unit->at.x && unit->side == MS_SIDE_PLAYERS && fallen->len > 0)
    return g_array_index(fallen, MsUnitView, fallen->len - 1).at.x < unit->at.x;
  return unit->looks_at.x < unit->at.x;
}

static void draw_rage(cairo_t *cr, const MsStamp *stamp) {
  enum { N_CORNERS = 20 };
  for (int i = 0; i < N_CORNERS; i++) {
    double reach = stamp->radius * (i % 2 ? 1 : stamp->reach);
    cairo_line_to(cr, reach * cos(2 * G_PI * i / N_CORNERS), reach * sin(2 * G_PI * i / N_CORNERS));
  }
  ms_draw_use(cr, stamp->color, 0.45);
  cairo_fill(cr);
}

/* From the side, it stays on the ground under a unit that jumps. */
static void paint_footprint(const MsPaint *paint, const MsUnitView *unit) {
  bool from_above = !is_side_view(paint);
  MsPoint at = ms_camera_to_pixels(
      paint->camera, (MsPoint){unit->at.x, from_above ? unit->at.y : MS_GROUND_LEVEL});
  ms_paint_footprint(paint, unit, at, footprint_radius(paint, unit), from_above);
}

/* A unit bobs by the way that it has walked, leans into a blow, and is knocked back by one. */
static MsPoint moved_feet(const MsPaint *paint, const MsUnitView *unit, const MsMotion *motion,
                          MsBody body) {
  MsPoint feet = body.feet;
  double reach = fmin(body.side * 0.28, 36);
  if (unit->state == MS_STATE_MOVE || unit->state == MS_STATE_DODGE ||
      unit->state == MS_STATE_RETREAT)
    feet.y -=
        fabs(sin((unit->at.x + 0.6 * unit->at.y) * 1.4 / fmax(unit->radius, 0.5))) * reach / 4;
  MsPoint way = {motion->aims_at.x - unit->at.x, unit->at.y - motion->aims_at.y};
  double distance = hypot(way.x, way.y);
  if (distance > 0) {
    feet.x += way.x / distance * reach * motion->lunge;
    feet.y += way.y / distance * reach * motion->lunge;
  } else {
    feet.y -= reach / 2 * motion->lunge;
  }
  feet.x +=
      (ms_paint_faces_left(paint, unit) ? 1 : -1) * reach / 2 * motion->flinch * motion->flinch;
  return feet;
}

static void paint_unit(const MsPaint *paint, const MsUnitView *unit, const MsMotion *motion) {
  const MsTheme *theme = paint->theme;
  MsBody body = ms_paint_body(paint, unit);
  if (unit->enraged)
    ms_canvas_stamp(paint->canvas, (MsStamp){draw_rage, theme->error, body.radius * 0.9, 0, 1.35},
                    body.at);
  ms_paint_unit_body(
      paint, &(MsBodyLook){unit, paint->still ? body.feet : moved_feet(paint, unit, motion, body),
                           body.side, ms_paint_faces_left(paint, unit), pow(motion->flinch, 3),
                           motion->fall, motion->fade});
  if (unit->shield > 0)
    ms_paint_ring(paint, body.at, body.radius + 1, ms_rgba_with_alpha(theme->accent, 0.55F), 0);
  if (unit->state == MS_STATE_PARRY)
    ms_paint_ring(paint, body.at, body.radius + 4, theme->warning, 0);
  if (unit->id == (paint->steered ? paint->member : paint->selected))
    ms_paint_ring(paint, body.at, body.radius + 4, theme->accent, 4);
}

static bool is_behind_member(const MsPaint *paint, MsPixelBox box) {
  for (guint i = 0; i < paint->scene->units->len; i++) {
    const MsUnitView *unit = &g_array_index(paint->scene->units, MsUnitView, i);
    MsBody body = ms_paint_body(paint, unit);
    if (unit->is_member && !unit->dead && fabs(body.at.y - box.y) < body.radius &&
        fabs(body.at.x - box.x - box.width / 2) < box.width / 2)
      return true;
  }
  return false;
}

/* Where a member would hide a monster's bars, they go to its feet. */
static void paint_bars(const MsPaint *paint, const MsUnitView *unit, double fading_hp) {
  MsBody body = ms_paint_body(paint, unit);
  MsPixelBox box = {.width = round(CLAMP(body.radius * 1.6, 14, 90)),
                    .height = body.radius > 22 ? 5 : 3};
  box.x = round(body.at.x - box.width / 2);
  box.y = round(body.at.y - body.radius - 4 - box.height - (unit->max_mana > 0 ? 2 : 0));
  if (!unit->is_member && paint->scene->units->len <= MS_CROWD && is_behind_member(paint, box))
    box.y = round(body.at.y + body.radius - box.height - 2);
  ms_paint_hp_bar(paint, unit, fading_hp, box);
  if (unit->max_mana > 0)
    ms_paint_mana_bar(paint, unit, (MsPixelBox){box.x, box.y + box.height + 1, box.width, 2});
}

/* A basic attack is a stroke from the attacker. */
static void paint_strike(const MsPaint *paint, const MsUnitView *attacker, MsPoint at,
                         double left) {
  MsBody from = ms_paint_body(paint, attacker);
  double angle = atan2(at.y - from.at.y, at.x - from.at.x);
  MsPoint side = {-sin(angle) * from.radius * 0.2, cos(angle) * from.radius * 0.2};
  cairo_move_to(paint->cr, from.at.x + side.x, from.at.y + side.y);
  cairo_line_to(paint->cr, at.x, at.y);
  cairo_line_to(paint->cr, from.at.x - side.x, from.at.y - side.y);
  ms_draw_use(paint->cr, ms_paint_unit_color(paint, attacker), 0.7 * left);
  cairo_fill(paint->cr);
}

/* A direct skill is an arc from its user. */
static void paint_beam(const MsPaint *paint, const MsUnitView *user, const MsEvent *event,
                       MsPoint to, double left) {
  MsPoint from = ms_paint_body(paint, user).at;
  MsPoint bend = {(from.x + to.x) / 2 + (to.y - from.y) * 0.25,
                  (from.y + to.y) / 2 - (to.x - from.x) * 0.25};
  GdkRGBA usual =
      user->side == event->side ? paint->theme->success : ms_paint_unit_color(paint, user);
  cairo_move_to(paint->cr, from.x, from.y);
  cairo_curve_to(paint->cr, bend.x, bend.y, bend.x, bend.y, to.x, to.y);
  ms_draw_use(paint->cr, ms_pen_origin_color(event->what, usual), 0.85 * left);
  cairo_set_line_width(paint->cr, 1 + 3 * left);
  cairo_stroke(paint->cr);
}

/* Healing is a green ring that closes in. */
static void paint_effect(const MsPaint *paint, const MsLogEntry *entry) {
  const MsEvent *event = &entry->event;
  double age = paint->scene->tick - entry->shown;
  if (age >= BURST_TICKS || event->kind == MS_EVENT_STATE)
    return;
  const MsUnitView *unit = ms_paint_find_unit(paint, event->unit);
  const MsUnitView *other = ms_scene_unit(paint->scene, event->other);
  MsBody body = unit ? ms_paint_body(paint, unit)
                     : (MsBody){ms_camera_to_pixels(paint->camera, event->at), min_body_pixels};
  float left = (float)(1 - age / BURST_TICKS);
  if (event->kind == MS_EVENT_HEAL || event->kind == MS_EVENT_REVIVE)
    ms_paint_ring(paint, body.at, body.radius + 2 + (paint->still ? 0 : 9 * left),
                  ms_rgba_with_alpha(paint->theme->success, left), 0);
  if (!other || other == unit || ms_event_note_kind(event) == MS_NOTE_NONE)
    return;
  if (!event->what && age < STRIKE_TICKS)
    paint_strike(paint, other, body.at, 1 - age / STRIKE_TICKS);
  else if (event->what && age < BEAM_TICKS && ms_scene_is_direct_skill(paint->scene, event->what))
    paint_beam(paint, other, event, body.at, 1 - age / BEAM_TICKS);
}

/* The dead lie under the living, the members are never hidden, and else the nearer are in front. */
static int compare_depths(gconstpointer a, gconstpointer b) {
  const MsUnitView *first = *(const MsUnitView *const *)a, *second = *(const MsUnitView *const *)b;
  if (first->dead != second->dead)
    return first->dead ? -1 : 1;
  if (first->is_member != second->is_member)
    return first->is_member ? 1 : -1;
  return (first->at.y < second->at.y) - (first->at.y > second->at.y);
}

static void add_seen(const MsPaint *paint, const GArray *units, GPtrArray *seen) {
  for (guint i = 0; i < units->len; i++) {
    MsUnitView *unit = &g_array_index(units, MsUnitView, i);
    MsBody body = ms_paint_body(paint, unit);
    if (ms_paint_sees(paint, body.at, 2 * body.radius))
      g_ptr_array_add(seen, unit);
  }
}

/* In a crowd, only the monsters that are hurt have a bar. */
static bool has_bars(const MsPaint *paint, const MsUnitView *unit) {
  return !paint->preview && !unit->dead &&
         (unit->side == MS_SIDE_PLAYERS || paint->scene->units->len <= MS_CROWD ||
          unit->hp < unit->max_hp);
}

static void paint_layer(const MsPaint *paint, const MsUnitView *const *units, guint first,
                        guint end) {
  for (guint i = first; i < end; i++) {
    MsMotion motion = ms_motions_of(paint->motions, units[i]);
    paint_unit(paint, units[i], &motion);
  }
  for (guint i = first; i < end; i++)
    if (has_bars(paint, units[i]))
      paint_bars(paint, units[i], ms_motions_of(paint->motions, units[i]).fading_hp);
}

void ms_paint_units(const MsPaint *paint) {
  g_autoptr(GPtrArray) seen = g_ptr_array_sized_new(paint->scene->units->len);
  add_seen(paint, paint->motions->fallen, seen);
  add_seen(paint, paint->scene->units, seen);
  g_ptr_array_sort(seen, compare_depths);
  for (guint i = 0; i < seen->len; i++)
    paint_footprint(paint, seen->pdata[i]);
  guint count = 0;
  const MsLogEntry *recent = ms_scene_recent(paint->scene, &count);
  for (guint i = count - MIN(count, MS_MOST_SHOWN_EVENTS); i < count; i++)
    paint_effect(paint, &recent[i]);
  /* The living members come last, so that no monster's bar crosses them. */
  const MsUnitView *const *units = (const MsUnitView *const *)seen->pdata;
  guint n_behind = seen->len;
  while (n_behind > 0 && units[n_behind - 1]->is_member && !units[n_behind - 1]->dead)
    n_behind--;
  paint_layer(paint, units, 0, n_behind);
  paint_layer(paint, units, n_behind, seen->len);
}
