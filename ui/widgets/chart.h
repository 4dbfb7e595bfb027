/* A chart of numbers against numbers, with axes, units and tooltips, in the theme's colours. It
 * copies all that it is given. Give it a height with gtk_widget_set_size_request(). */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Signals:
 *   char *"describe" (guint series, guint point)  plain text for a point's tooltip; without a
 *                                                 handler it shows both coordinates
 *   "picked" (guint series, guint point)          a point was clicked
 *   "dragged" (gdouble x)                         the pointer was pressed or dragged at x */
#define MS_TYPE_CHART (ms_chart_get_type())
G_DECLARE_FINAL_TYPE(MsChart, ms_chart, MS, CHART, GtkWidget)

GtkWidget *ms_chart_new(void);

/* Zero is each field's default. */
typedef struct {
  const char *title; /* "Time to kill" */
  const char *unit;  /* written right after each number: "%", " s" */
  double low, high;  /* the range, if high > low; else one that fits the data */
  bool from_zero;    /* a fitted range includes 0 */
  bool whole;        /* ticks only at whole numbers */
  bool tight;        /* and none beyond the data, as for the numbers of rows */
} MsAxis;

void ms_chart_set_axes(MsChart *self, const MsAxis *x, const MsAxis *y);

typedef enum { MS_INK_ACCENT, MS_INK_MUTED, MS_INK_GOOD, MS_INK_WARNING, MS_INK_BAD } MsInk;

typedef enum {
  MS_SERIES_LINE,   /* points in order of x */
  MS_SERIES_STEPS,  /* likewise, each y lasting until the next x, and shaded below */
  MS_SERIES_DOTS,   /* may be very many */
  MS_SERIES_RINGS,  /* larger and hollow, to single points out */
  MS_SERIES_BARS,   /* from 0, evenly spaced, each `bar_width` wide around its x */
  MS_SERIES_LEVELS, /* the dashed outline of such bars, to compare with them */
  MS_SERIES_RANGES, /* shaded from each point's `low` to its `high`, as a band along the chart */
} MsSeriesStyle;

typedef struct {
  double x, y;
  double low, high; /* a line is shaded over this range of y, where high > low */
} MsChartPoint;

typedef struct {
  MsSeriesStyle style;
  MsInk ink;
  const MsChartPoint *points;
  guint n_points;
  double bar_width;
} MsSeries;

/* Removes every series and guide. */
void ms_chart_clear(MsChart *self);

/* Series are numbered from 0 as they are added, and later ones are drawn on top. */
void ms_chart_add_series(MsChart *self, const MsSeries *series);

/* A dashed line across the chart where x (or y) is `from`; a shaded band if `to` is greater. */
typedef struct {
  bool on_y;
  double from, to;
  MsInk ink;
  const char *label; /* may be NULL */
} MsGuide;

void ms_chart_add_guide(MsChart *self, const MsGuide *guide);

/* A solid upright line, such as the present moment, which is cheap to move. NAN hides it. */
void ms_chart_set_cursor(MsChart *self, double x);

/* Singles one place out with a ring and a named line, and is as cheap to move. NULL hides it. */
void ms_chart_set_mark(MsChart *self, const MsChartPoint *point, const char *label);
