/* Where everything lies on the timeline, and its picture. */
#pragma once

#include "watch/timeline-edits.h"

#include <gtk/gtk.h>

enum { MS_RULER_HEIGHT = 26, MS_TRACK_HEIGHT = 24 };

typedef struct {
  const MsPatternTiming *timing;
  guint n_tracks; /* one more than the steps, if there is a recovery */
  double width;
  double left, right; /* of the part that shows time */
  double span;        /* the seconds between those */
  double top, height; /* of what is scrolled into view; the ruler stays at its top */
} MsTrackLayout;

double ms_track_x(const MsTrackLayout *layout, double seconds);
double ms_track_seconds(const MsTrackLayout *layout, double x);
double ms_track_top(guint track);

/* What the pointer would take hold of. */
typedef struct {
  enum { MS_GRIP_NONE, MS_GRIP_RULER, MS_GRIP_TRACK, MS_GRIP_HANDLE } kind;
  guint track;
  MsHandleKind handle;
} MsGrip;

MsGrip ms_track_grip(const MsTrackLayout *layout, double x, double y);

/* `selected` is a track, or any larger number. `player` is named above the margins. */
void ms_track_paint(GtkWidget *widget, cairo_t *cr, const MsTrackLayout *layout, guint selected,
                    const char *player);
