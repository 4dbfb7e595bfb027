/* Three-way merge by cell. Nothing that either side typed is lost: where they disagree, the cell
 * holds both texts and is reported as a `conflict` until someone chooses. */
#pragma once

#include "model/problem.h"

typedef struct {
  MsDocument *document; /* ours, with their changes */
  guint n_conflicts;    /* that this merge made */
} MsMerge;

/* The three documents stay as they are. Fails only past a limit. */
bool ms_merge(MsDocument *base, MsDocument *ours, MsDocument *theirs, MsMerge *merge,
              GError **error);

/* Each MsProblem of `merged` that is an error which neither side had: changes that merge cleanly
 * may still clash, as when one side deletes a breed that the other has just given a slot. */
GArray *ms_merge_dup_new_errors(MsDocument *merged, MsDocument *ours, MsDocument *theirs);
