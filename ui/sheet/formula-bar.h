/* The cursor's cell as typed, its value and where that comes from. It can be edited here too. */
#pragma once

#include "ui/grid/grid.h"

#include <adwaita.h>

#define MS_TYPE_FORMULA_BAR (ms_formula_bar_get_type())
G_DECLARE_FINAL_TYPE(MsFormulaBar, ms_formula_bar, MS, FORMULA_BAR, GtkBox)

/* Borrows both, which must outlive it. */
void ms_formula_bar_follow(MsFormulaBar *self, MsWorkspace *workspace, MsGrid *grid);
void ms_formula_bar_start_typing(MsFormulaBar *self);
