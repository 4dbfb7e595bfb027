/* The picture of a playback's scene. While it has the focus, its keys steer the player or work the
 * playback. */
#pragma once

#include "watch/playback.h"

#include <gtk/gtk.h>

/* Signals, each with the pointer's x and y as doubles:
 *   "picked"    a click chose a unit, or none
 *   "pointed"   a secondary click asks to put something there */
#define MS_TYPE_ARENA_VIEW (ms_arena_view_get_type())
G_DECLARE_FINAL_TYPE(MsArenaView, ms_arena_view, MS, ARENA_VIEW, GtkWidget)

GtkWidget *ms_arena_view_new(MsPlayback *playback);

/* The unit that was last clicked in this fight, or MS_NO_UNIT. */
MsUnitId ms_arena_view_selected(MsArenaView *self);

/* The place in the arena that is shown at a pixel. */
MsPoint ms_arena_view_locate(MsArenaView *self, MsPoint pixel);
