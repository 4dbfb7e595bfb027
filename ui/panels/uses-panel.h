/* Every cell that names the row at the cursor. */
#pragma once

#include "ui/panels/panel.h"

#define MS_TYPE_USES_PANEL (ms_uses_panel_get_type())
G_DECLARE_FINAL_TYPE(MsUsesPanel, ms_uses_panel, MS, USES_PANEL, MsPanel)

GtkWidget *ms_uses_panel_new(MsWorkspace *workspace);

/* The row that holds a use, and its table and column: "marsh, row 3" and "Slots · breed". */
char *ms_use_dup_title(const MsPlace *use);
char *ms_use_dup_detail(const MsPlace *use);
