/* A popover that finds a row of one table by a few letters. Abstract rows are left out. */
#pragma once

#include "model/document.h"

#include <gtk/gtk.h>

/* Signals:
 *   "chosen" (guint row)   after which it closes; MS_NO_ROW stands for the `none` line */
#define MS_TYPE_ROW_PICKER (ms_row_picker_get_type())
G_DECLARE_FINAL_TYPE(MsRowPicker, ms_row_picker, MS, ROW_PICKER, GtkPopover)

/* `prompt` is shown in the search field. `none` may be NULL; it is static text for a first line
 * that chooses no row. */
GtkWidget *ms_row_picker_new(MsTable *table, const char *prompt, const char *none);

/* Ticks that row, or the `none` line, from the next time that it opens. */
void ms_row_picker_set_current(MsRowPicker *self, MsRow row);
