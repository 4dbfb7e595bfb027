/* Which cell Solve starts on when the designer has pointed at none. A slot's scale changes only its
 * own encounter, whereas a breed's column changes every fight that has the breed. */
#pragma once

#include "balance/solve.h"

/* Whether the column says what a fight is to achieve, and against whom. Pointing at such a cell
 * chooses the row, since changing it would move the goal. */
bool ms_column_sets_goal(const MsColumn *column);

/* Sorts a match-up's MsTunableCell: an encounter's `hp_scale` and `damage_scale`, then the
 * monsters' hp, then the rest. */
void ms_solve_sort_cells(GArray *tunables, const MsMatchup *matchup);

/* Among MsCellId in that order, the slot's scale that seems, on few fights, to reach the plan's aim
 * by the least factor. A drastic one gives way to a milder change of a monster's hp. If none will
 * do, the first other cell. There must be a cell. Trial edits are made and taken back. */
MsCellId ms_solve_choose_cell(MsDocument *document, const MsSolvePlan *plan, const GArray *cells,
                              MsWork *work);
