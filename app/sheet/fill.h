/* Filling a range from its first cells. */
#pragma once

#include "sheet/range.h"

/* Copies the first row's cells, as typed, into the other rows; or the first column's into the other
 * columns. An inherited cell gives its value to each cell that would not inherit the same. */
void ms_edit_fill_down(MsEdit *edit, const MsRange *range);
void ms_edit_fill_right(MsEdit *edit, const MsRange *range);

/* Continues each column from its first cell. The step is the difference between the first two; or,
 * when only the first and the last are typed, what spreads the numbers evenly; or else 1. In text,
 * the last number counts up: "bat 08", "bat 09", "bat 10". A column that starts with a formula
 * is left alone, and so is one of several that starts blank. Returns how many columns it filled. */
guint ms_edit_fill_series(MsEdit *edit, const MsRange *range);

/* Continues the first `n_seeds` rows, which stay as they are, into the others. Typed numbers, and
 * texts that differ only in a number, go on by their last step; names never clash; anything else
 * repeats as typed. */
void ms_edit_fill_onward(MsEdit *edit, const MsRange *range, guint n_seeds);
