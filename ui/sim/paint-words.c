#include "ui/sim/paint.h"

#include <glib/gi18n.h>
#include <math.h>

enum { MAX_NAMES = 30, MAX_NUMBERS = 40 };

typedef struct {
  GdkRectangle taken[MAX_NAMES];
  guint count;
} Names;

static bool place_name(const MsPaint *paint, Names *names, const MsCaption *caption, MsPoint at) {
  at.x = fmax(caption->width / 2.0, fmin(at.x, paint->camera->width - caption->width / 2.0));
  GdkRectangle box = {(int)at.x - caption->width / 2, (int)at.y - caption->height / 2 + 2,
                      caption->width, caption->height - 4};
  for (guint i = 0; i < names->count; i++)
    if (gdk_rectangle_intersect(&box, &names->taken[i], NULL))
      return false;
  names->taken[names->count++] = box;
  ms_canvas_put(paint->canvas, caption, at, 1);
  return true;
}

static void paint_name(const MsPaint *paint, Names *names, const MsUnitView *unit) {
  MsBody body = ms_paint_body(paint, unit);
  if (names->count + 2 > MAX_NAMES || !ms_paint_sees(paint, body.at, body.radius))
    return;
  MsTextStyle style = unit->id == MS_PLAYER_ID ? MS_TEXT_SMALL_BOLD : MS_TEXT_SMALL;
  const MsCaption *name =
      ms_canvas_caption(paint->canvas, unit->origin->name, style, paint->theme->text);
  MsPoint below = {body.at.x, body.at.y + body.radius + 2 + name->height / 2.0};
  MsPoint above = {body.at.x, body.at.y - body.radius - 9 - name->height / 2.0};
  /* Of two units that stand together, the upper one has its name above. */
  const MsUnitView *player = &g_array_index(paint->scene->units, MsUnitView, 0);
  bool upper =
      unit == player ? sin(ms_paint_facing(paint->scene, unit)) > 0.2 : unit->at.y > player->at.y;
  MsPoint at = upper ? above : below;
  if (!place_name(paint, names, name, at)) {
    upper = !upper;
    at = upper ? above : below;
    if (paint->scene->units->len > MS_CROWD || !place_name(paint, names, name, at))
      return;
  }
  if (unit->pattern && !paint->preview && paint->scene->units->len <= MS_CROWD)
    place_name(paint, names,
               ms_canvas_caption(paint->canvas, unit->pattern->name, MS_TEXT_SMALL_BOLD,
                                 paint->theme->warning),
               (MsPoint){at.x, at.y + (upper ? -1 : 1) * (name->height - 3)});
}

void ms_paint_names(const MsPaint *paint) {
  Names names = {0};
  g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
  const GArray *units = paint->scene->units;
  for (guint i = 0; i < units->len; i++) {
    const MsUnitView *unit = &g_array_index(units, MsUnitView, i);
    /* In a crowd, one of each breed wears its name. */
    if (units->len <= MS_CROWD || g_hash_table_add(named, (gpointer)unit->origin))
      paint_name(paint, &names, unit);
  }
}

static char *dup_number(const MsEvent *event) {
  switch (event->kind) {
  case MS_EVENT_HIT:
    return g_strdup_printf(event->unit == MS_PLAYER_ID ? "−%" G_GINT64_FORMAT : "%" G_GINT64_FORMAT,
                           event->amount);
  case MS_EVENT_HEAL:
    return g_strdup_printf("+%" G_GINT64_FORMAT, event->amount);
  case MS_EVENT_MISS:
    return g_strdup(_("miss"));
  case MS_EVENT_AVOID:
    return g_strdup(event->state == MS_STATE_PARRY ? _("parried") : _("jumped"));
  default:
    return NULL;
  }
}

static GdkRGBA number_color(const MsTheme *theme, const MsEvent *event) {
  if (event->kind == MS_EVENT_HIT)
    return event->unit == MS_PLAYER_ID ? theme->error : theme->text;
  return event->kind == MS_EVENT_MISS ? theme->dim_text : theme->success;
}

void ms_paint_numbers(const MsPaint *paint) {
  guint count = 0;
  const MsEntry *recent = ms_scene_recent(paint->scene, &count);
  for (guint i = count, painted = 0; i-- > 0 && painted < MAX_NUMBERS;) {
    const MsEvent *event = &recent[i].event;
    g_autofree char *text = dup_number(event);
    if (!text)
      continue;
    double age = (double)(paint->scene->tick - recent[i].shown) / MS_RECENT_TICKS;
    /* Numbers fly away from whoever struck, and fan out so that a flurry stays legible. */
    const MsUnitView *attacker = ms_scene_unit(paint->scene, event->other);
    double side = attacker && attacker->at.x > event->at.x ? -1 : 1;
    double fan = (double)((event->other * 5 + (guint)event->tick * 3 + !!event->what * 3) % 7) / 6;
    double flown = sqrt(age);
    MsPoint at = ms_camera_to_pixels(paint->camera, event->at);
    at.x += side * (ms_paint_pixels(paint, 0.6) + 10 + (8 + 22 * fan) * flown);
    at.y -= (34 - 26 * fan) * flown;
    ms_canvas_put(
        paint->canvas,
        ms_canvas_caption(paint->canvas, text, MS_TEXT_BOLD, number_color(paint->theme, event)), at,
        fmin(1, 3 * (1 - age)));
    painted++;
  }
}
