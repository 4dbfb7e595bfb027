#include "exchange/compare/alignment.h"

#include <string.h>

guint *ms_unpaired_new(guint count) {
  return memset(g_new(guint, count + 1), 0xff, (count + 1) * sizeof(guint));
}

MsAlignment *ms_alignment_new(guint old_limit, guint new_limit) {
  MsAlignment self = {ms_unpaired_new(new_limit), ms_unpaired_new(old_limit),
                      memset(g_new(bool, old_limit + 1), true, old_limit),
                      ms_unpaired_new(old_limit)};
  return g_memdup2(&self, sizeof self);
}

void ms_alignment_free(MsAlignment *self) {
  g_free(self->old_rows);
  g_free(self->new_rows);
  g_free(self->doubtful);
  g_free(self->rivals);
  g_free(self);
}

void ms_alignment_set(MsAlignment *self, MsRow old, MsRow row) {
  if (row != MS_NO_ROW && self->old_rows[row] != MS_NO_ROW) {
    self->new_rows[self->old_rows[row]] = MS_NO_ROW;
    self->doubtful[self->old_rows[row]] = true;
  }
  if (old != MS_NO_ROW && self->new_rows[old] != MS_NO_ROW)
    self->old_rows[self->new_rows[old]] = MS_NO_ROW;
  if (row != MS_NO_ROW)
    self->old_rows[row] = old;
  if (old != MS_NO_ROW) {
    self->new_rows[old] = row;
    self->doubtful[old] = false;
  }
}
