/* What an MsChart holds, and how that is laid out and drawn. For chart.c alone. */
#pragma once

#include "ui/widgets/drawing.h"

typedef struct {
  MsAxis axis;            /* owns its texts */
  double low, high, step; /* as laid out */
  double from, to;        /* the pixels of `low` and `high` */
} MsScale;

typedef struct {
  MsScale x, y;
  GArray *series; /* MsSeries, owning their points */
  GArray *guides; /* MsGuide, owning their labels */
} MsChartPicture;

double ms_scale_pixel(const MsScale *scale, double value);
double ms_scale_value(const MsScale *scale, double pixel);

/* With the axis's unit. */
char *ms_scale_dup_text(const MsScale *scale, double value);

/* Lays the scales out for that size, and draws. */
void ms_chart_picture_draw(MsChartPicture *picture, cairo_t *cr, PangoLayout *layout, int width,
                           int height);

/* Over a picture that has been drawn. `label` may be NULL. */
void ms_chart_picture_draw_mark(const MsChartPicture *picture, cairo_t *cr, PangoLayout *layout,
                                const MsChartPoint *point, const char *label);
