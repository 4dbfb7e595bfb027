/* A step can be placed where another step fell, which it names by counting the pattern's rows. */
#pragma once

#include "model/edit.h"

/* Whether the step at `number` (from 0) of `steps`, one pattern's rows, counts to another step. If
 * so `target` gets that step's number, which may lie outside the pattern. */
bool ms_step_target(const MsTable *table, const MsRow *steps, guint number, gint64 *target);

/* Which step each step points to now, so that the numbers can be put right after rows move. */
GArray *ms_step_links_new(const MsTable *table);
void ms_step_links_restore(const GArray *links, MsEdit *edit);
