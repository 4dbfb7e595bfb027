#include "ui/sim/paint.h"

#include <math.h>

static const double min_grid_pixels = 22;
static const double wall_thickness = 0.3;

/* A box of the arena in whole pixels, cut to the view and a little more. */
static cairo_rectangle_t box_of(const MsPaint *paint, MsBounds bounds) {
  const MsCamera *camera = paint->camera;
  MsPoint low = ms_camera_to_pixels(camera, bounds.low);
  MsPoint high = ms_camera_to_pixels(camera, bounds.high);
  double left = round(CLAMP(low.x, -8, camera->width + 8));
  double top = round(CLAMP(high.y, -8, camera->height + 8));
  return (cairo_rectangle_t){left, top, round(CLAMP(high.x, -8, camera->width + 8)) - left,
                             round(CLAMP(low.y, -8, camera->height + 8)) - top};
}

static void fill_box(cairo_t *cr, cairo_rectangle_t box, GdkRGBA color) {
  ms_pen_fill(cr, box, color, 1);
}

static void paint_grid(const MsPaint *paint, cairo_rectangle_t box, GdkRGBA color) {
  const MsCamera *camera = paint->camera;
  double gap = camera->scale * exp2(ceil(log2(min_grid_pixels / camera->scale)));
  gap = fmax(gap, 2 * camera->scale);
  MsPoint origin = ms_camera_to_pixels(camera, (MsPoint){0, 0});
  double left = origin.x + ceil((box.x - origin.x) / gap) * gap;
  double top = origin.y + ceil((box.y - origin.y) / gap) * gap;
  for (int i = 0; i * gap < box.x + box.width - left; i++)
    fill_box(paint->cr, (cairo_rectangle_t){floor(left + i * gap), box.y, 1, box.height}, color);
  for (int i = 0; i * gap < box.y + box.height - top; i++)
    fill_box(paint->cr, (cairo_rectangle_t){box.x, floor(top + i * gap), box.width, 1}, color);
}

static void paint_earth(const MsPaint *paint, const MsArena *arena) {
  const MsTheme *theme = paint->theme;
  GdkRGBA earth = ms_rgba_mix(theme->background, theme->text, 0.17F);
  GdkRGBA edge = ms_rgba_mix(theme->background, theme->text, 0.5F);
  cairo_rectangle_t ground =
      box_of(paint, (MsBounds){{-INFINITY, -INFINITY}, {INFINITY, MS_GROUND_LEVEL}});
  fill_box(paint->cr, ground, earth);
  ground.height = 2;
  fill_box(paint->cr, ground, edge);
  for (guint i = 0; i < arena->n_walls; i++) {
    const MsWall *wall = &arena->walls[i];
    cairo_rectangle_t box =
        box_of(paint, (MsBounds){{wall->x - wall_thickness / 2, MS_GROUND_LEVEL},
                                 {wall->x + wall_thickness / 2, wall->height + MS_GROUND_LEVEL}});
    box.width = fmax(box.width, 3);
    fill_box(paint->cr, box, edge);
  }
}

void ms_paint_ground(const MsPaint *paint) {
  const MsTheme *theme = paint->theme;
  const MsArena *arena = ms_snapshot_arena(paint->scene->snapshot);
  double bottom = arena->side_view ? MS_GROUND_LEVEL : -arena->height / 2;
  cairo_rectangle_t box = box_of(
      paint, (MsBounds){{-arena->width / 2, bottom}, {arena->width / 2, bottom + arena->height}});
  GdkRGBA inside = ms_rgba_mix(theme->background, theme->accent_fill, 0.05F);

  if (box.x > 0 || box.y > 0 || box.x + box.width < paint->camera->width ||
      box.y + box.height < paint->camera->height) {
    ms_draw_use(paint->cr, ms_rgba_mix(theme->background, theme->text, 0.08F), 1);
    cairo_paint(paint->cr);
    fill_box(paint->cr, (cairo_rectangle_t){box.x - 1, box.y - 1, box.width + 2, box.height + 2},
             theme->strong_line);
  }
  fill_box(paint->cr, box, inside);
  paint_grid(paint, box, ms_rgba_mix(inside, theme->text, theme->high_contrast ? 0.2F : 0.055F));
  if (arena->side_view)
    paint_earth(paint, arena);
}
