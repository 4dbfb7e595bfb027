/* A text to look for in other texts, in any script. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
  MS_FIND_MATCH_CASE = 1 << 0,
  MS_FIND_WHOLE_CELL = 1 << 1,
} MsFindFlags;

typedef struct MsNeedle MsNeedle;

/* `text` is taken literally, and is not empty. */
MsNeedle *ms_needle_new(const char *text, MsFindFlags flags);
void ms_needle_free(MsNeedle *needle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsNeedle, ms_needle_free)

bool ms_needle_is_in(const MsNeedle *needle, const char *text);

/* `text` with `replacement` in place of every match. */
char *ms_needle_dup_replaced(const MsNeedle *needle, const char *text, const char *replacement);
