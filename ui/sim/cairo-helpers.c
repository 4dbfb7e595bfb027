#include "ui/sim/cairo-helpers.h"

#include <math.h>

void ms_pen_fill(cairo_t *cr, cairo_rectangle_t box, GdkRGBA color, double alpha) {
  cairo_rectangle(cr, box.x, box.y, box.width, box.height);
  ms_draw_use(cr, color, alpha);
  cairo_fill(cr);
}

GdkRGBA ms_pen_origin_color(const MsIdentity *origin, GdkRGBA otherwise) {
  return origin && origin->rgb != MS_NO_COLOR ? ms_rgba_from_rgb(ms_theme_visible_rgb(origin->rgb))
                                              : otherwise;
}

void ms_pen_circle(cairo_t *cr, MsPoint centre, double radius) {
  cairo_new_sub_path(cr);
  cairo_arc(cr, centre.x, centre.y, radius, 0, 2 * G_PI);
  cairo_close_path(cr);
}

void ms_pen_oval(cairo_t *cr, MsPoint centre, double across, double up) {
  cairo_save(cr);
  cairo_translate(cr, centre.x, centre.y);
  cairo_scale(cr, across, up);
  ms_pen_circle(cr, (MsPoint){0, 0}, 1);
  cairo_restore(cr);
}

PangoLayout *ms_pen_layout(GtkWidget *widget, const char *text, MsTextStyle style,
                           double max_width) {
  static const struct {
    double scale;
    PangoWeight weight;
  } styles[] = {
      [MS_TEXT_TINY] = {0.68, PANGO_WEIGHT_NORMAL},
      [MS_TEXT_SMALL] = {0.82, PANGO_WEIGHT_NORMAL},
      [MS_TEXT_SMALL_BOLD] = {0.82, PANGO_WEIGHT_BOLD},
      [MS_TEXT_BOLD] = {0.95, PANGO_WEIGHT_BOLD},
      [MS_TEXT_LARGE] = {1.35, PANGO_WEIGHT_ULTRABOLD},
  };
  PangoLayout *layout = ms_draw_layout_new(widget, styles[style].scale);
  pango_attr_list_insert(pango_layout_get_attributes(layout),
                         pango_attr_weight_new(styles[style].weight));
  pango_layout_set_text(layout, text, -1);
  pango_layout_set_auto_dir(layout, FALSE);
  pango_layout_set_width(layout, (int)(fmax(max_width, 1) * PANGO_SCALE));
  return layout;
}

double ms_pen_show(cairo_t *cr, PangoLayout *layout, MsPoint at, double align) {
  PangoRectangle extents;
  pango_layout_get_pixel_extents(layout, NULL, &extents);
  cairo_move_to(cr, round(at.x - align * extents.width) - extents.x,
                round(at.y - extents.height / 2.0));
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
  return extents.width;
}
