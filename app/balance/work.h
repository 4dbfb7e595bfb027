/* What a long computation and whoever waits for it share: threads, progress and cancelling. */
#pragma once

#include <gio/gio.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { MS_MAX_THREADS = 256 };

/* Starts as {0}. Any thread may call the functions on it. */
typedef struct {
  guint threads; /* 0 for one on each processor */
  atomic_bool cancelled;
  atomic_llong done, expected; /* in fights */
} MsWork;

guint ms_work_threads(const MsWork *work);

/* Safe in a signal handler. */
void ms_work_cancel(MsWork *work);

/* Sets G_IO_ERROR_CANCELLED, if there is an `error` to set. */
bool ms_work_is_cancelled(MsWork *work, GError **error);

void ms_work_expect(MsWork *work, gint64 fights);
void ms_work_advance(MsWork *work, gint64 fights);
double ms_work_fraction(MsWork *work);
