/* Everything that happens in the fight being watched, a line each. The line of the present moment
 * is selected, and choosing a line goes to its moment. */
#pragma once

#include "watch/playback.h"

#include <gtk/gtk.h>

#define MS_TYPE_EVENT_LOG (ms_event_log_get_type())
G_DECLARE_FINAL_TYPE(MsEventLog, ms_event_log, MS, EVENT_LOG, GtkBox)

GtkWidget *ms_event_log_new(MsPlayback *playback);
