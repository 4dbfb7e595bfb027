/* A chart of named bars, one under the other, on an axis with a unit. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Signals: "picked" (guint bar), when one is clicked or chosen with the keyboard. */
#define MS_TYPE_RANKING (ms_ranking_get_type())
G_DECLARE_FINAL_TYPE(MsRanking, ms_ranking, MS, RANKING, GtkWidget)

/* All text is plain, and is copied. */
typedef struct {
  const char *name, *note, *tooltip; /* the note is written at the right */
  double solid;
  double hollow;      /* a second, outlined bar; 0 for none */
  const char *change; /* written small, after the note; may be NULL */
} MsRankedBar;

/* Removes every bar. `unit` follows each number on the axis. */
void ms_ranking_reset(MsRanking *self, const char *unit);
void ms_ranking_add(MsRanking *self, const MsRankedBar *bar);
