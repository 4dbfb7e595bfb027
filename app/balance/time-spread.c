#include "balance/time-spread.h"

#include "balance/target-band.h"

#include <glib/gi18n.h>

GArray *ms_batch_dup_win_times(const MsBatch *batch) {
  GArray *times = g_array_new(false, false, sizeof(double));
  for (guint i = 0; i < batch->n_fights; i++)
    if (batch->records[i].result == MS_RESULT_WIN)
      g_array_append_vals(times, &(double){ms_seconds(batch->records[i].ticks)}, 1);
  return times;
}

MsTimeSpread ms_time_spread(const GArray *win_times, MsBand band) {
  guint shorter = 0, longer = 0;
  for (guint i = 0; i < win_times->len; i++) {
    shorter += g_array_index(win_times, double, i) < band.low;
    longer += g_array_index(win_times, double, i) > band.high;
  }
  double wins = MAX(win_times->len, 1);
  return (MsTimeSpread){shorter / wins, longer / wins};
}

char *ms_time_spread_dup_note(MsTimeSpread spread, MsBand band, const MsSummary *summary) {
  if (spread.shorter + spread.longer <= 0.5 ||
      ms_band_is_missed(band, MS_MEASURE_SECONDS, summary->measures[MS_MEASURE_SECONDS].value))
    return NULL;
  g_autofree char *target = ms_value_dup_text((MsValue){.kind = MS_VALUE_BAND, .band = &band});
  if (spread.shorter > 0.5)
    return g_strdup_printf(
        _("The mean meets the target of %s, but %.0f%% of the wins come sooner."), target,
        spread.shorter * 100);
  if (spread.longer > 0.5)
    return g_strdup_printf(_("The mean meets the target of %s, but %.0f%% of the wins come later."),
                           target, spread.longer * 100);
  return g_strdup_printf(
      _("The mean meets the target of %s, but %.0f%% of the wins come sooner or later than that."),
      target, (spread.shorter + spread.longer) * 100);
}
