#include "balance/work.h"

#include <glib/gi18n.h>

guint ms_work_threads(const MsWork *work) {
  return MIN(work->threads > 0 ? work->threads : g_get_num_processors(), MS_MAX_THREADS);
}

void ms_work_cancel(MsWork *work) {
  work->cancelled = true;
}

bool ms_work_is_cancelled(MsWork *work, GError **error) {
  if (!work->cancelled)
    return false;
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _("Cancelled."));
  return true;
}

void ms_work_expect(MsWork *work, gint64 fights) {
  work->expected += fights;
}

void ms_work_advance(MsWork *work, gint64 fights) {
  work->done += fights;
}

double ms_work_fraction(MsWork *work) {
  double expected = (double)work->expected;
  return expected > 0 ? MIN((double)work->done / expected, 1) : 0;
}
