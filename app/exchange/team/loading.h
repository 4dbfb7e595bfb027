/* Reads the versions of a project side by side. */
#pragma once

#include "store/project.h"

typedef struct {
  const char *path;
  bool optional; /* an empty file, which is how git gives a missing one, is then a new project */
  bool resolve;  /* also works out its values while it has a thread */
  MsDocument *document;
  MsOrigin *origin; /* NULL for an empty file */
  GError *error;
} MsLoading;

void ms_loading_clear(MsLoading *loading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsLoading, ms_loading_clear)

/* The error is that of the first that fails. */
bool ms_load_together(MsLoading *const *loadings, guint count, GError **error);

bool ms_is_empty_file(const char *path);
