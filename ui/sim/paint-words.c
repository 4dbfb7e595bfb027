/* Names, statuses and numbers in real time. None is put over another: one that finds no room is
 * left out. */
#include "ui/sim/free-space.h"
#include "ui/sim/paint.h"
#include "watch/scene-words.h"

#include <math.h>

enum {
  MAX_NAMES_IN_CROWD = 8,
  MAX_NUMBERS = 40,
  BEAT_TICKS = 15,
  ROOMY_SCALE = 30,
  BARS_HEIGHT = 11,
  NAMESAKE_REACH = 90, /* pixels, within which one name does for all of a breed */
  N_DIRECTIONS = 8,
  N_RINGS = 3,
  RING_SPACING = 20,
};

static const double body_width = 0.8; /* as a share of its height */
static const MsPixelBox status_room = {.width = 150, .height = 32};

/* A unit's name, with its pattern and its statuses under that. */
typedef struct {
  const MsCaption *name, *pattern;
  MsPoint statuses, size;
} Label;

static double line_height(const MsCaption *caption) {
  return caption->height - 3;
}

static Label measure_label(const MsPaint *paint, const MsUnitView *unit, bool whole) {
  const MsTheme *theme = paint->theme;
  Label label = {ms_canvas_caption(paint->canvas, ms_identity_title(unit->origin),
                                   unit->is_member ? MS_TEXT_SMALL_BOLD : MS_TEXT_SMALL,
                                   unit->dead ? theme->dim_text : theme->text)};
  label.size = (MsPoint){label.name->width, line_height(label.name)};
  if (whole && unit->pattern && !paint->preview) {
    label.pattern =
        ms_canvas_caption(paint->canvas, unit->pattern->name, MS_TEXT_SMALL_BOLD, theme->warning);
    label.size = (MsPoint){fmax(label.size.x, label.pattern->width),
                           label.size.y + line_height(label.pattern)};
  }
  if (whole && unit->n_statuses > 0) {
    label.statuses = ms_paint_measure_statuses(paint, unit, status_room);
    label.size =
        (MsPoint){fmax(label.size.x, label.statuses.x), label.size.y + label.statuses.y + 1};
  }
  return label;
}

/* Places go round the body, from below, and then round it again further out. */
static MsPoint label_centre(MsBody body, MsPoint size, guint place) {
  static const MsPoint directions[N_DIRECTIONS] = {{0, 1}, {0, -1}, {1, 0},  {-1, 0},
                                                   {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
  MsPoint direction = directions[place % N_DIRECTIONS];
  guint ring = place / N_DIRECTIONS;
  double gap = body.radius + 2 + RING_SPACING * ring;
  return (MsPoint){body.at.x + direction.x * (gap - body.radius * (1 - body_width) + size.x / 2),
                   body.at.y + direction.y * (gap + size.y / 2) -
                       (direction.y < 0 ? BARS_HEIGHT : 0)};
}

static bool place_label(MsFreeSpace *space, MsBody body, MsPoint size, guint8 *last,
                        MsPoint *centre) {
  guint n_places = N_RINGS * N_DIRECTIONS;
  /* It keeps its last place, unless there is one in a nearer ring. */
  guint nearer = *last / N_DIRECTIONS * N_DIRECTIONS;
  for (guint i = 0; i <= n_places; i++) {
    guint place = i < nearer ? i : i == nearer ? *last : i - 1;
    *centre = label_centre(body, size, place);
    if (ms_free_space_take(space, centre, size)) {
      *last = (guint8)place;
      return true;
    }
  }
  return false;
}

static void paint_leader(const MsPaint *paint, MsBody body, MsPoint centre, MsPoint size) {
  MsPoint end = {CLAMP(body.at.x, centre.x - size.x / 2, centre.x + size.x / 2),
                 CLAMP(body.at.y, centre.y - size.y / 2, centre.y + size.y / 2)};
  double angle = atan2(end.y - body.at.y, end.x - body.at.x);
  cairo_move_to(paint->cr, body.at.x + cos(angle) * body.radius,
                body.at.y + sin(angle) * body.radius);
  cairo_line_to(paint->cr, end.x, end.y);
  ms_draw_use(paint->cr, paint->theme->text, 0.45);
  cairo_set_line_width(paint->cr, 1);
  cairo_stroke(paint->cr);
}

static void paint_status_dots(const MsPaint *paint, const MsUnitView *unit, MsBody body) {
  ms_paint_statuses(paint, unit, (MsPixelBox){body.at.x - 14, body.at.y + body.radius - 4, 28, 6},
                    0.5);
}

static void paint_label(const MsPaint *paint, MsFreeSpace *space, const MsUnitView *unit,
                        MsNameMemory *memory) {
  MsBody body = ms_paint_body(paint, unit);
  guint8 *last = &memory->places[unit->id % G_N_ELEMENTS(memory->places)];
  MsPoint centre;
  Label label = measure_label(paint, unit, true);
  if (!place_label(space, body, label.size, last, &centre)) {
    paint_status_dots(paint, unit, body);
    label = measure_label(paint, unit, false);
    if (!place_label(space, body, label.size, last, &centre))
      return;
  }
  if (*last >= N_DIRECTIONS / 2)
    paint_leader(paint, body, centre, label.size);
  double y = centre.y - label.size.y / 2;
  /* In a crowd it lies over bodies, where a halo would not do. */
  if (paint->scene->units->len > MS_CROWD) {
    ms_draw_rounded(
        paint->cr, ms_box(round(centre.x - label.size.x / 2), round(y), label.size.x, label.size.y),
        4);
    ms_draw_use(paint->cr, paint->theme->background, 0.92);
    cairo_fill(paint->cr);
  }
  const MsCaption *lines[] = {label.name, label.pattern};
  for (guint i = 0; i < G_N_ELEMENTS(lines) && lines[i]; i++) {
    ms_canvas_put(paint->canvas, lines[i], (MsPoint){centre.x, y + line_height(lines[i]) / 2}, 1);
    y += line_height(lines[i]);
  }
  MsPixelBox box = {centre.x - status_room.width / 2, y + 1, status_room.width, status_room.height};
  if (label.statuses.x > 0)
    ms_paint_statuses(paint, unit, box, 0.5);
}

static bool has_namesake_near(const MsPaint *paint, const GPtrArray *named,
                              const MsUnitView *unit) {
  for (guint i = 0; i < named->len; i++) {
    const MsUnitView *other = named->pdata[i];
    double distance = hypot(other->at.x - unit->at.x, other->at.y - unit->at.y);
    if (other->origin == unit->origin &&
        (paint->scene->units->len > MS_CROWD || ms_paint_pixels(paint, distance) < NAMESAKE_REACH))
      return true;
  }
  return false;
}

static bool needs_label(const MsPaint *paint, const GPtrArray *named, const MsUnitView *unit) {
  bool crowded = paint->scene->units->len > MS_CROWD;
  if (unit->is_member || unit->id == paint->selected ||
      (!crowded && (unit->n_statuses > 0 || unit->pattern)))
    return true;
  return (!crowded || named->len < MAX_NAMES_IN_CROWD) && !has_namesake_near(paint, named, unit);
}

/* A unit without a label has dots for its statuses. */
static void paint_labels(const MsPaint *paint, MsFreeSpace *space, MsNameMemory *memory) {
  const GArray *units = paint->scene->units;
  const MsUnitView *first = (const MsUnitView *)units->data, *end = first + units->len;
  for (const MsUnitView *unit = first; unit < end; unit++) {
    MsBody body = ms_paint_body(paint, unit);
    if (units->len <= MS_CROWD || unit->is_member)
      ms_free_space_block(space, (MsPixelBox){body.at.x - body.radius * body_width,
                                              body.at.y - body.radius - BARS_HEIGHT,
                                              2 * body.radius * body_width,
                                              2 * body.radius + BARS_HEIGHT});
  }
  g_autoptr(GPtrArray) named = g_ptr_array_new();
  for (const MsUnitView *unit = first; unit < end; unit++) {
    MsBody body = ms_paint_body(paint, unit);
    if (!ms_paint_sees(paint, body.at, body.radius))
      continue;
    if (needs_label(paint, named, unit)) {
      g_ptr_array_add(named, (gpointer)unit);
      paint_label(paint, space, unit, memory);
    } else {
      paint_status_dots(paint, unit, body);
    }
  }
}

const MsCaption *ms_paint_note_caption(const MsPaint *paint, const MsEvent *event,
                                       MsTextStyle style) {
  const MsTheme *theme = paint->theme;
  const GdkRGBA colors[] = {
      [MS_NOTE_NONE] = theme->text,
      [MS_NOTE_HARM] = event->side == MS_SIDE_PLAYERS ? theme->error : theme->text,
      [MS_NOTE_HEALING] = theme->success,
      [MS_NOTE_MANA] = theme->accent,
      [MS_NOTE_STATUS] = theme->warning,
      [MS_NOTE_NO_EFFECT] = theme->dim_text,
  };
  MsNoteKind kind = ms_event_note_kind(event);
  g_autofree char *text = ms_event_dup_note(event);
  bool is_minor = kind == MS_NOTE_MANA || kind == MS_NOTE_STATUS;
  return ms_canvas_caption(paint->canvas, text, is_minor ? MS_TEXT_SMALL_BOLD : style,
                           colors[kind]);
}

/* Events of one kind that befall a unit within one beat share a number. */
typedef struct {
  MsEvent event; /* the first, with the amount of them all */
  int shown;
} Number;

/* A status has its pill, and a pattern its name under the unit's. */
static bool has_number(const MsScene *scene, const MsEvent *event) {
  if (event->kind == MS_EVENT_CAST)
    return scene->units->len <= MS_CROWD && ms_scene_is_direct_skill(scene, event->what);
  MsNoteKind kind = ms_event_note_kind(event);
  return kind != MS_NOTE_NONE && kind != MS_NOTE_STATUS && kind != MS_NOTE_MANA;
}

static guint gather_numbers(const MsScene *scene, Number numbers[MAX_NUMBERS]) {
  guint count = 0;
  guint n_recent = 0;
  const MsLogEntry *recent = ms_scene_recent(scene, &n_recent);
  for (guint i = n_recent; i-- > 0;) {
    const MsEvent *event = &recent[i].event;
    if (!has_number(scene, event))
      continue;
    guint at = 0;
    while (at < count &&
           (numbers[at].event.unit != event->unit || numbers[at].event.kind != event->kind ||
            numbers[at].shown / BEAT_TICKS != recent[i].shown / BEAT_TICKS))
      at++;
    if (at == MAX_NUMBERS)
      break;
    double later = at < count ? numbers[at].event.amount : 0;
    numbers[at] = (Number){*event, recent[i].shown};
    numbers[at].event.amount += later;
    /* A rule's name would be true of only a part of the sum. */
    if (at < count && numbers[at].event.amount > 0)
      numbers[at].event.hit.n_steps = 0;
    count = MAX(count, at + 1);
  }
  return count;
}

static void paint_number(const MsPaint *paint, MsFreeSpace *space, const Number *number) {
  const MsEvent *event = &number->event;
  bool roomy = paint->camera->scale > ROOMY_SCALE && paint->scene->units->len <= 4;
  const MsCaption *caption =
      event->kind == MS_EVENT_CAST
          ? ms_canvas_caption(paint->canvas, event->what->name, MS_TEXT_SMALL_BOLD,
                              paint->theme->accent)
          : ms_paint_note_caption(paint, event, roomy ? MS_TEXT_LARGE : MS_TEXT_BOLD);
  double age = (double)(paint->scene->tick - number->shown) / MS_RECENT_TICKS;
  const MsUnitView *unit = ms_paint_find_unit(paint, event->unit);
  MsBody body = unit ? ms_paint_body(paint, unit)
                     : (MsBody){ms_camera_to_pixels(paint->camera, event->at),
                                CLAMP(paint->camera->scale * 0.7, 8, 40)};
  /* Wounds rise at a unit's back, clear of whoever it faces; other news sinks there. */
  double side = unit && !ms_paint_faces_left(paint, unit) ? -1 : 1;
  double drift = paint->still ? 0.2 : age;
  double rise = ms_event_note_kind(event) == MS_NOTE_HARM ? 3.2 * drift : -1 - drift;
  MsPoint at = {body.at.x + side * (body.radius * body_width + caption->width / 2.0 + 8 * drift),
                body.at.y - rise * caption->height * 0.8};
  if (ms_free_space_take_near(space, &at, (MsPoint){caption->width, caption->height * MS_INK_SHARE},
                              10))
    ms_canvas_put(paint->canvas, caption, at, fmin(1, 3 * (1 - age)));
}

void ms_paint_words(const MsPaint *paint, MsNameMemory *memory, MsPixelBox plate) {
  double top = paint->preview ? 0 : MS_STATUS_HEIGHT;
  MsFreeSpace space = {{0, top, paint->camera->width, paint->camera->height - top}};
  ms_free_space_block(&space, plate);
  paint_labels(paint, &space, memory);
  Number numbers[MAX_NUMBERS];
  for (guint i = gather_numbers(paint->scene, numbers); i-- > 0;)
    paint_number(paint, &space, &numbers[i]);
}
