/* Spreads independent pieces of one job over the processors. */
#pragma once

#include <glib.h>

typedef void (*MsPieceFunc)(guint piece, gpointer data);

/* Calls `work` for each piece from 0 up to `count`, and returns when all are done. The pieces may
 * read a resolved document, but must not change it or anything else that they share. */
void ms_parallel_for(guint count, MsPieceFunc work, gpointer data);
