/* A report's sections on members, waves, damage, statuses and skills. Each shows only while it has
 * something to say, and a click on a bar goes to its row. */
#pragma once

#include "balance/report.h"
#include "ui/workspace/workspace.h"

#include <gtk/gtk.h>

typedef struct MsBreakdownSections MsBreakdownSections;

/* Adds them around what `box` holds. Both arguments are borrowed. Free them once the box is
 * gone. */
MsBreakdownSections *ms_breakdown_sections_new(GtkFlowBox *box, MsWorkspace *workspace);
void ms_breakdown_sections_free(MsBreakdownSections *self);

void ms_breakdown_sections_show(MsBreakdownSections *self, const MsReport *report);
