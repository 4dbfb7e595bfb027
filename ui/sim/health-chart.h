/* The player's hit points over the fight being watched. Dragging on it goes to that moment. */
#pragma once

#include "watch/playback.h"

#include <gtk/gtk.h>

/* An MsChart that keeps itself up to date while it is mapped. */
GtkWidget *ms_health_chart_new(MsPlayback *playback);
