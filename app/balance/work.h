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
  atomic_llong done, expected;  /* in fights */
  gint64 stretch, half_stretch; /* see ms_work_begin_stretch() */
  atomic_llong stretch_fights;
} MsWork;

guint ms_work_threads(const MsWork *work);

/* Safe in a signal handler. */
void ms_work_cancel(MsWork *work);

/* Sets G_IO_ERROR_CANCELLED, if there is an `error` to set. */
bool ms_work_is_cancelled(MsWork *work, GError **error);

void ms_work_expect(MsWork *work, gint64 fights);
void ms_work_advance(MsWork *work, gint64 fights);

/* A part of the work that counts as `length`, however many fights it takes. Progress through it is
 * half after `half` fights, and ever slower. Call these two only while no fights are running. */
void ms_work_begin_stretch(MsWork *work, gint64 length, gint64 half);
void ms_work_end_stretch(MsWork *work);

double ms_work_fraction(MsWork *work);
