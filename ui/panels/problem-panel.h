/* Every problem in the project, each with the ways to mend it. */
#pragma once

#include "ui/widgets/panel.h"

#define MS_TYPE_PROBLEM_PANEL (ms_problem_panel_get_type())
G_DECLARE_FINAL_TYPE(MsProblemPanel, ms_problem_panel, MS, PROBLEM_PANEL, MsPanel)

GtkWidget *ms_problem_panel_new(MsWorkspace *workspace);

/* Moves the cursor to the next problem (1) or the previous one (-1), round and round. */
void ms_problem_panel_step(MsProblemPanel *self, int step);

/* Applies the first fix of the problem under the cursor. */
void ms_fix_cursor(MsWorkspace *workspace);
