/* The values that follow a change by formula or inheritance, though nothing is typed into them. */
#pragma once

#include "balance/tunable-cell.h"

/* One row's value, before and after, as it is shown. */
typedef struct {
  MsRow row;
  char *name, *before, *after;
} MsMove;

/* An empty array of MsMove. */
GArray *ms_moves_new(void);

/* Adds the row if its value differs from that in `original`, unless it is abstract. */
void ms_moves_add(GArray *moves, const MsColumn *column, const MsColumn *original, MsRow row);

/* "lich 180 → 182, bat 9 → 10, … (+3)"; NULL if there are none. */
char *ms_moves_dup_text(const GArray *moves);

/* A number to four decimals, and a dash where there is no value. */
char *ms_move_dup_value(MsValue value);

/* The row or its nearest ancestor whose text differs from that in `original`, or MS_NO_ROW. */
MsRow ms_cell_find_retyped(const MsColumn *column, const MsColumn *original, MsRow row);

/* A column in which values follow. */
typedef struct {
  MsCellId first; /* of those cells */
  char *table, *column;
  GArray *moves;
} MsFollower;

/* An empty array of MsFollower. */
GArray *ms_followers_new(void);

/* `after` is a copy of `before` in which only cells were typed. Without `with_heirs`, it leaves out
 * the descendants of those cells. */
void ms_followers_find(GArray *followers, MsDocument *before, MsDocument *after, bool with_heirs);

/* "variance in breeds follows" */
char *ms_follower_dup_title(const MsFollower *follower);

json_t *ms_followers_to_json(const GArray *followers);
