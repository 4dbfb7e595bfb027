/* The arena with its transport, or the reason why there is no fight. It opens a unit's card, and
 * lets breeds be dropped in. */
#pragma once

#include "ui/sim/arena-view.h"
#include "ui/workspace.h"

/* Signals:
 *   "leaving" ()   it is about to move the workspace's cursor */
#define MS_TYPE_RINGSIDE (ms_ringside_get_type())
G_DECLARE_FINAL_TYPE(MsRingside, ms_ringside, MS, RINGSIDE, GtkWidget)

GtkWidget *ms_ringside_new(MsWorkspace *workspace, MsPlayback *playback);
MsArenaView *ms_ringside_arena(MsRingside *self);

/* Shows a place in the sheet, if it still exists. */
void ms_ringside_open(MsRingside *self, MsPlace place);
