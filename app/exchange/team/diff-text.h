/* A diff in words, as patch notes and as JSON. */
#pragma once

#include "exchange/team/diff.h"

/* The row or column that a change is about, and what happened to it: "slime", "hp 80 → 90". */
char *ms_difference_dup_subject(const MsDifference *change);
char *ms_difference_dup_description(const MsDifference *change);

/* The first few of `count` effects from `first` on, and how many more there are. */
char *ms_diff_dup_effects(const MsDiff *diff, guint first, guint count);

/* "71.3% → 64.0% (-7.3 ±0.6)" */
char *ms_win_change_dup_description(const MsWinChange *change);

typedef enum { MS_DIFF_TEXT, MS_DIFF_MARKDOWN } MsDiffStyle;

char *ms_diff_dup_text(const MsDiff *diff, MsDiffStyle style);
char *ms_diff_dup_json(const MsDiff *diff);
