/* The small fights that these tests share. */
#pragma once

#include "balance/batch.h"
#include "balance/matchup.h"
#include "support/sheets.h"

/* Breed "m" against player "p" in encounter "e", toe to toe. The player needs 5 hits and lands 70%;
 * the monster needs 4 and lands 60%; they swing once a second, the player first. */
MsDocument *ms_test_duel(void);

/* The exact chance that the player of such a duel wins. */
double ms_test_duel_odds(int player_needs, int monster_needs);

/* Breeds "post" (hp 80, speed 0), its child "pole", and "stump" (hp 30), against player "p", who
 * hits for 10 every 2 seconds from anywhere. Chance changes no outcome. */
MsDocument *ms_test_posts(void);

MsMatchup *ms_test_matchup(MsDocument *document, const char *table, const char *row);

/* Of encounter "e", with itemised damage. */
MsBatch *ms_test_batch(MsDocument *document, guint64 seed, guint fights);
