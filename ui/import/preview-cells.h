/* One column of the import preview. Its lines are placed by baseline at a fixed pitch, which a
 * label does not do once a script falls back to another font. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

#define MS_TYPE_PREVIEW_CELLS (ms_preview_cells_get_type())
G_DECLARE_FINAL_TYPE(MsPreviewCells, ms_preview_cells, MS, PREVIEW_CELLS, GtkWidget)

/* Each line of `markup` is a cell. */
GtkWidget *ms_preview_cells_new(const char *markup, bool at_right);
