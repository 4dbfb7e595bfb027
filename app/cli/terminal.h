/* Progress and aligned tables for people at a terminal. */
#pragma once

#include "balance/work.h"

/* While one exists and standard error is a terminal, a run that lasts shows how far it is, and
 * Ctrl+C cancels the work. Freeing it wipes the line and, after Ctrl+C, ends the program. */
typedef struct MsProgress MsProgress;

MsProgress *ms_progress_new(MsWork *work);
void ms_progress_free(MsProgress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsProgress, ms_progress_free)

/* Lines of cells, printed in columns that allow for wide characters. */
typedef struct MsListing MsListing;

/* A column is aligned right where `alignment` has an 'r'. Its last letter goes on for the rest. */
MsListing *ms_listing_new(const char *alignment);
void ms_listing_free(MsListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsListing, ms_listing_free)

/* Starts a line with its first cell. */
void ms_listing_line(MsListing *listing, const char *text);

/* Adds a cell to the line, and frees `text`. */
void ms_listing_take(MsListing *listing, char *text);
void ms_listing_print(const MsListing *listing);
