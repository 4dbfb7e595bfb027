/* Which row the designer's mind is on. Enter commits a cell and steps to the next row, but what
 * they want to see then is the row that they changed. */
#pragma once

#include "sheet/view.h"

/* Starts as {0}. */
typedef struct {
  MsColumn *column; /* the cursor's cell at the last update, and what it held */
  MsRow row;
  const char *text;
  guint row_hash; /* of all the row's cells */
  MsRow attended;
  guint64 newest_state; /* of the document, which undo and redo never pass */
} MsFollowedRow;

/* The cursor's row; or the row just edited, from when the cursor steps off it until the cursor
 * moves again or its own row is changed. On the blank line it is the last row, which is the one
 * just added. */
MsRow ms_followed_row_update(MsFollowedRow *attention, MsView *view);
