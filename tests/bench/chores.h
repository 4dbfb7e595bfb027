/* What a designer does to a sheet of breeds, for timing at any size. */
#pragma once

#include "sheet/range.h"

typedef struct {
  MsView *view;
  MsRange *range; /* a tenth of the rows, from the second on, and the ten columns from hp on */
  char *copied;   /* that range as text */
} MsDesk;

/* A chore either reads, or changes the sheet in `edit`. */
typedef struct {
  const char *name;
  void (*read)(const MsDesk *desk);
  void (*change)(const MsDesk *desk, MsEdit *edit);
} MsChore;

/* Ends with a NULL name. */
extern const MsChore ms_chores[];

MsDesk *ms_desk_new(MsDocument *document);
void ms_desk_free(MsDesk *desk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsDesk, ms_desk_free)

/* Ends any sort or filter, and selects the desk's range. */
void ms_desk_tidy(const MsDesk *desk);
