#include "ui/report/histogram.h"

#include <glib/gi18n.h>

enum { MIN_BINS_ACROSS = 10 };

const MsHistogram *ms_report_histogram(const MsReport *report, MsMeasure measure) {
  return measure == MS_MEASURE_SECONDS ? &report->seconds : &report->hp_left;
}

static void add_bins(MsChart *chart, const MsHistogram *histogram, const double *shares,
                     MsSeries series) {
  MsChartPoint points[MS_MAX_BINS];
  double middle = histogram->start + (histogram->width - histogram->whole) / 2;
  for (guint i = 0; i < histogram->n_bins; i++)
    points[i] = (MsChartPoint){middle + i * histogram->width, shares[i] * 100};
  series.points = points;
  series.n_points = histogram->n_bins;
  series.bar_width = histogram->width;
  ms_chart_add_series(chart, &series);
}

void ms_chart_show_histogram(MsChart *chart, const MsReport *report, MsMeasure measure,
                             const MsBand *target) {
  const MsHistogram *histogram = ms_report_histogram(report, measure);
  MsAxis across = {.unit = ms_measure_unit(measure, report->summary->timing),
                   .whole = measure == MS_MEASURE_HP_LEFT || histogram->whole};
  /* Room on both sides keeps a lone bar from filling the chart. */
  int spare = MAX(MIN_BINS_ACROSS - (int)histogram->n_bins, 0) / 2 + 1;
  double high = histogram->start + (histogram->n_bins + spare) * histogram->width;
  across.high = MIN(high, histogram->limit);
  across.low = MAX(histogram->start - spare * histogram->width - (high - across.high), 0);
  ms_chart_clear(chart);
  ms_chart_set_axes(chart, &across, &(MsAxis){.unit = "%"});
  if (target != NULL && target->low < across.high && target->high > across.low)
    ms_chart_add_guide(chart, &(MsGuide){false, MAX(target->low, across.low),
                                         MIN(target->high, across.high), MS_INK_GOOD, _("aim")});
  add_bins(chart, histogram, histogram->shares, (MsSeries){MS_SERIES_BARS, MS_INK_ACCENT});
  if (report->compared && !report->identical)
    add_bins(chart, histogram, histogram->before, (MsSeries){MS_SERIES_LEVELS, MS_INK_MUTED});
}

static char *dup_range(const MsReport *report, MsMeasure measure, guint bin) {
  const MsHistogram *histogram = ms_report_histogram(report, measure);
  double start = histogram->start + bin * histogram->width;
  double end = MIN(start + histogram->width, histogram->limit);
  if (!histogram->whole)
    return ms_measure_dup_interval(measure, report->summary->timing,
                                   (MsEstimate){start, start, end});
  return histogram->width == 1 ? g_strdup_printf(_("Round %.0f"), start)
                               : g_strdup_printf(_("Rounds %.0f to %.0f"), start, end - 1);
}

char *ms_histogram_dup_tooltip(const MsReport *report, MsMeasure measure, guint bin) {
  const MsHistogram *histogram = ms_report_histogram(report, measure);
  g_autofree char *range = dup_range(report, measure, bin);
  g_autofree char *share = ms_percent_dup_text(histogram->shares[bin]);
  g_autofree char *before = ms_percent_dup_text(histogram->before[bin]);
  if (report->compared)
    return g_strdup_printf(_("%s: %s of all fights\nBefore (dashed): %s\nClick to watch one"),
                           range, share, before);
  return g_strdup_printf(_("%s: %s of all fights\nClick to watch one"), range, share);
}
