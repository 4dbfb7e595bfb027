/* A row's picture as a square widget, which follows the row's image and colour. */
#pragma once

#include "model/document.h"

#include <gtk/gtk.h>

#define MS_TYPE_PORTRAIT (ms_portrait_get_type())
G_DECLARE_FINAL_TYPE(MsPortrait, ms_portrait, MS, PORTRAIT, GtkWidget)

GtkWidget *ms_portrait_new(int side);

/* With `image`, shows what the row would look like with that. Without, it is blank for MS_NO_ROW
 * and for an abstract row that has no picture. */
void ms_portrait_set(MsPortrait *self, const MsTable *table, MsRow row, const char *image);
