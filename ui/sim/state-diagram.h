/* One unit's state machine, drawn from its transitions, with the present state lit and the
 * transitions that just fired glowing. Pointing at a state lists the ways out of it. */
#pragma once

#include "watch/playback.h"

#include <gtk/gtk.h>

/* Signals:
 *   "opened" (guint row)   a click asks for that row of `transitions` */
#define MS_TYPE_STATE_DIAGRAM (ms_state_diagram_get_type())
G_DECLARE_FINAL_TYPE(MsStateDiagram, ms_state_diagram, MS, STATE_DIAGRAM, GtkWidget)

GtkWidget *ms_state_diagram_new(MsPlayback *playback);

/* Draws the diagram anew, for the present moment. */
void ms_state_diagram_set_unit(MsStateDiagram *self, MsUnitId unit);
