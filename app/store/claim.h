/* One window a project, across programs too. A claim ends with its program, however that ends. */
#pragma once

#include <glib.h>

typedef struct MsClaim MsClaim;

/* Fails with G_IO_ERROR_BUSY if the project at this resolved path is claimed already. */
MsClaim *ms_claim_new(const char *path, GError **error);
void ms_claim_free(MsClaim *claim);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsClaim, ms_claim_free)
