/* The time slider and the buttons that work a playback. Its button for adding a breed activates
 * "sim.add-breed". */
#pragma once

#include "watch/playback.h"

#include <gtk/gtk.h>

#define MS_TYPE_TRANSPORT (ms_transport_get_type())
G_DECLARE_FINAL_TYPE(MsTransport, ms_transport, MS, TRANSPORT, GtkBox)

GtkWidget *ms_transport_new(MsPlayback *playback);
