/* Merging as git asks for it: three paths, with the result written over the second. */
#pragma once

#include "exchange/team/merge.h"

typedef struct {
  const char *base, *ours, *theirs;
  const char *name; /* the path that the result will have; may be NULL */
} MsMergePaths;

/* The paths are three projects, or three versions of one CSV file of a source folder, which `name`
 * tells. An empty base file means that both sides added it. Returns the MsProblem of each conflict
 * and new error, which `merge` keeps alive. */
GArray *ms_merge_files(const MsMergePaths *paths, MsMerge *merge, GError **error);
