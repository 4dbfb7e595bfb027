/* A unit's state diagram and, where there is room, its transitions in the order they are tried. */
#pragma once

#include "watch/playback.h"

#include <gtk/gtk.h>

/* Signals:
 *   "opened" (guint row)   the designer asks for that row of `transitions` */
#define MS_TYPE_STATES_PAGE (ms_states_page_get_type())
G_DECLARE_FINAL_TYPE(MsStatesPage, ms_states_page, MS, STATES_PAGE, GtkBox)

GtkWidget *ms_states_page_new(MsPlayback *playback);

/* The player is shown whenever this unit is not in the fight. */
void ms_states_page_set_unit(MsStatesPage *self, MsUnitId unit);
