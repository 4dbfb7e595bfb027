/* The projects that come with the application. */
#pragma once

#include "model/document.h"

typedef struct {
  const char *folder;
  const char *title;  /* in the example's own language */
  const char *detail; /* untranslated */
} MsExample;

enum { MS_N_EXAMPLES = 3 };
extern const MsExample MS_EXAMPLES[MS_N_EXAMPLES];

MsDocument *ms_example_load(const MsExample *example, GError **error);
