/* The rows of two versions of a table, in pairs. */
#pragma once

#include "model/cell.h"

#define MS_UNPAIRED MS_NO_ROW

typedef enum { MS_OLD, MS_NEW, MS_N_AGES } MsAge;

typedef struct {
  MsRow *old_rows; /* by new row; MS_NO_ROW for one that was added */
  MsRow *new_rows; /* by old row; MS_NO_ROW for one that was removed */
  bool *doubtful;  /* by old row: its partner, or its having none, is only a guess */
  MsRow *rivals;   /* by old row: the added row that it may be instead of its namesake, if any */
} MsAlignment;

/* For rows below these limits, with nothing known of them. */
MsAlignment *ms_alignment_new(guint old_limit, guint new_limit);
void ms_alignment_free(MsAlignment *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsAlignment, ms_alignment_free)

/* Notes a fact, in place of any pair that either row was in. One of the two may be MS_NO_ROW. */
void ms_alignment_set(MsAlignment *self, MsRow old, MsRow row);

static inline MsRow ms_alignment_partner(const MsAlignment *self, MsAge age, MsRow row) {
  return (age == MS_OLD ? self->new_rows : self->old_rows)[row];
}

/* An array of `count` times MS_UNPAIRED. */
guint *ms_unpaired_new(guint count);
