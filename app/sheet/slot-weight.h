/* The weight that a new slot starts with, which is never 0. */
#pragma once

#include "model/edit.h"

/* A slot takes what the others leave of the total. If they share all of it evenly, they share it
 * with this one too. If nothing is left, or there is no total, it takes their mean; a total then
 * has a problem, whose fixes let the designer choose what gives way.
 *
 * Does nothing unless the row is a slot without a weight, in an encounter that draws one. That
 * encounter's other slots without a weight count as new too. */
void ms_edit_weigh_new_slot(MsEdit *edit, MsTable *table, MsRow row);
