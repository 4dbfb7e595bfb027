#pragma once

#include "balance/work.h"
#include "exchange/team/diff.h"

enum { MS_DIFF_FIGHTS = 2000 };

/* Fills the diff's win_changes. Each breed and encounter that can fight in both versions, and whose
 * fight the changes reach, fights in both with the same luck. Fails only when cancelled. */
bool ms_diff_measure_wins(MsDiff *diff, guint fights, guint64 seed, MsWork *work, GError **error);
