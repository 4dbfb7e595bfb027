/* A few quick fights that show whether imported stats make sense, before they are accepted. */
#pragma once

#include "model/document.h"

enum { MS_N_FIRST_FIGHTS = 3 };

typedef struct {
  char *breed;
  char *outcome;  /* in a few words */
  char *obstacle; /* why there was no fight, or NULL */
} MsFirstFight;

/* The first player against a weak, a middling and a strong one of these breeds, as MsFirstFight;
 * fewer when there are fewer. */
GArray *ms_first_fights_run(MsDocument *document, const MsRow *among, guint count);
