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

static gint64 stretch_covered(const MsWork *work, gint64 fights) {
  return (gint64)((double)work->stretch * (double)fights / (double)(fights + work->half_stretch));
}

void ms_work_advance(MsWork *work, gint64 fights) {
  if (work->stretch == 0) {
    work->done += fights;
    return;
  }
  gint64 before = atomic_fetch_add(&work->stretch_fights, fights);
  work->done += stretch_covered(work, before + fights) - stretch_covered(work, before);
}

void ms_work_begin_stretch(MsWork *work, gint64 length, gint64 half) {
  work->stretch = length;
  work->half_stretch = MAX(half, 1);
  work->stretch_fights = 0;
}

void ms_work_end_stretch(MsWork *work) {
  if (work->stretch > 0)
    work->done += work->stretch - stretch_covered(work, work->stretch_fights);
  work->stretch = 0;
}

double ms_work_fraction(MsWork *work) {
  double expected = (double)work->expected;
  return expected > 0 ? MIN((double)work->done / expected, 1) : 0;
}
