/* A popover for choosing a cell's value: one reference, choice or colour, or a list's items. */
#pragma once

#include "ui/workspace/workspace.h"

#include <gtk/gtk.h>

/* Signals:
 *   "picked" (text)  what to type into the cell; for a list, once, as the popover closes. For
 *                    a picture's file it comes later, so leave the closed popover on its parent */
#define MS_TYPE_PICKER (ms_picker_get_type())
G_DECLARE_FINAL_TYPE(MsPicker, ms_picker, MS, PICKER, GtkPopover)

bool ms_picker_suits(const MsColumn *column);

/* `row` may be MS_NO_ROW. */
GtkWidget *ms_picker_new(MsWorkspace *workspace, const MsColumn *column, MsRow row);
