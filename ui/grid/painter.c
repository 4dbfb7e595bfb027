#include "ui/grid/painter.h"

#include "ui/grid/grid-private.h"

graphene_rect_t ms_rect(GdkRectangle area) {
  return GRAPHENE_RECT_INIT((float)area.x, (float)area.y, (float)area.width, (float)area.height);
}

GdkRectangle ms_inset(GdkRectangle area, int left, int right) {
  return (GdkRectangle){area.x + left, area.y, area.width - left - right, area.height};
}

GdkRectangle ms_centred(GdkRectangle area, int width, int height) {
  return (GdkRectangle){area.x + (area.width - width) / 2, area.y + (area.height - height) / 2,
                        width, height};
}

static GskRoundedRect rounded(GdkRectangle area, float radius) {
  GskRoundedRect shape;
  graphene_rect_t bounds = ms_rect(area);

  gsk_rounded_rect_init_from_rect(&shape, &bounds, radius);
  return shape;
}

void ms_paint_fill(MsPainter *painter, GdkRectangle area, GdkRGBA color) {
  graphene_rect_t bounds = ms_rect(area);

  if (area.width > 0 && area.height > 0)
    gtk_snapshot_append_color(painter->snapshot, &color, &bounds);
}

void ms_paint_rounded(MsPainter *painter, GdkRectangle area, float radius, GdkRGBA color) {
  GskRoundedRect shape = rounded(area, radius);

  gtk_snapshot_push_rounded_clip(painter->snapshot, &shape);
  ms_paint_fill(painter, area, color);
  gtk_snapshot_pop(painter->snapshot);
}

void ms_paint_outline(MsPainter *painter, GdkRectangle area, float radius, float width,
                      GdkRGBA color) {
  GskRoundedRect shape = rounded(area, radius);

  gtk_snapshot_append_border(painter->snapshot, &shape, (float[]){width, width, width, width},
                             (GdkRGBA[]){color, color, color, color});
}

void ms_paint_icon(MsPainter *painter, const char *name, GdkRectangle area, GdkRGBA color) {
  GtkWidget *widget = painter->widget;
  GdkRectangle place = ms_centred(area, MS_ICON_SIZE, MS_ICON_SIZE);
  g_autoptr(GtkIconPaintable) icon = gtk_icon_theme_lookup_icon(
      gtk_icon_theme_get_for_display(gtk_widget_get_display(widget)), name, NULL, MS_ICON_SIZE,
      gtk_widget_get_scale_factor(widget), GTK_TEXT_DIR_LTR, 0);

  gtk_snapshot_save(painter->snapshot);
  gtk_snapshot_translate(painter->snapshot, &GRAPHENE_POINT_INIT((float)place.x, (float)place.y));
  gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(icon), painter->snapshot,
                                           MS_ICON_SIZE, MS_ICON_SIZE, &color, 1);
  gtk_snapshot_restore(painter->snapshot);
}

int ms_paint_text(MsPainter *painter, const char *text, MsTextInk ink, GdkRectangle area) {
  return ms_text_cache_draw(painter->text_cache, painter->snapshot, text, ink, area);
}
