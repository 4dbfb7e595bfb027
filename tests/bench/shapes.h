/* Sheets of breeds that are hard in different ways. Each has the columns of ms_bench_breeds(). */
#pragma once

#include "model/document.h"

typedef struct {
  const char *name, *description;
  MsDocument *(*make)(guint n_rows);
} MsShape;

/* Ends with a NULL name. */
extern const MsShape ms_shapes[];
